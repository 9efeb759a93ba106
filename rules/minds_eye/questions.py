"""Opening, answering and withdrawing questions. None of them ever blocks another command."""

from rules.core.outcome import Refusal
from rules.core.questions import NO_LONGER_OPEN
from rules.minds_eye.state import Ask, Question, Work


def ask(work: Work, kind: Ask, about: str = "", rounds: int | None = None) -> None:
    if not work.state.sheet.minor:
        question = Question(kind, work.command.origin, about, rounds)
        work.set(questions=(*work.state.questions, question))


def answer(work: Work, kind: Ask) -> Question:
    """Close the question that the command names, or else the oldest of its kind."""
    questions = list(work.state.questions)
    of_kind = [question for question in questions if question.kind is kind]
    if not of_kind:
        raise Refusal(NO_LONGER_OPEN, code="question_closed")
    question = next((each for each in of_kind if each.id == work.command.question), of_kind[0])
    questions.remove(question)
    work.set(questions=tuple(questions))
    return question


def withdraw(work: Work, *kinds: Ask) -> None:
    work.set(questions=tuple(each for each in work.state.questions if each.kind not in kinds))


def lapse_tests(work: Work, *kinds: Ask) -> None:
    if any(map(work.state.asked, kinds)):
        withdraw(work, *kinds)
        work.note("test_lapses")
