"""Battle Scars: one for each Rage-Heal, and at most one more for each fight."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.commands import Thrown
from rules.core.outcome import Scar
from rules.minds_eye import questions
from rules.minds_eye.state import Ask, CloseCall, Question, State, Work
from rules.parts import owed_scars

AFTERMATH_ROUNDS = 3

CHOP_GRADES = {"won": "superficial", "tied": "minor", "lost": "major"}
BY_CHOP = {grade: grade.title() for grade in CHOP_GRADES.values()}
# Under house rules that have no chop.
UNGRADED = "ungraded"
GRADES = {**BY_CHOP, UNGRADED: "Ungraded"}
CAUSES = {
    "rage_heal": "Rage-Heal",
    "mortally_wounded": "Survived Mortally Wounded",
    "incapacitated": "Left Incapacitated",
    "paper": "A fight on paper",
}


@dataclass(frozen=True)
class ScarChop(Thrown):
    verb = "scar_chop"
    chop: Literal["won", "tied", "lost"]
    # A Rage-Heal's scar and a fight's are separate questions, so a chop never changes sides.
    scar: Literal["rage_heal", "fight"] = "rage_heal"


def owe(work: Work, cause: str) -> None:
    if not work.state.can_scar:
        return
    # One stretch of time can bring two fights' scars due, and each needs an identity.
    origin, kind = work.command.origin, _kind_of(cause)
    taken = {each.origin for each in work.state.questions if each.kind is kind}
    taken |= {each.origin for each in work.scars if _kind_of(each.cause) is kind}
    while origin in taken:
        origin += "-2"
    if not work.house.scar_chops:
        work.scars.append(Scar(origin, cause, UNGRADED))
        work.note("scar_ungraded", cause=cause)
        return
    work.set(questions=(*work.state.questions, Question(kind, origin, cause)))
    work.scars.append(Scar(origin, cause))
    work.note("scar_owed", cause=cause)


def chop(work: Work, command: ScarChop) -> None:
    question = questions.answer(work, _kind_of(command.scar))
    grade = CHOP_GRADES[command.chop]
    work.scars.append(Scar(question.origin, question.about, grade, command.chop))
    work.note("scar_graded", chop=command.chop, grade=grade)


def follow_scar(work: Work, command: owed_scars.FollowScar) -> None:
    its = Question(_kind_of(command.cause), command.scar, command.cause)
    work.set(questions=owed_scars.follow(work, command, work.state.questions, its))


def _kind_of(cause: str) -> Ask:
    return Ask.RAGE_HEAL_SCAR if cause == "rage_heal" else Ask.FIGHT_SCAR


def note_fall(work: Work, *, newly_down: bool, mortal: bool) -> None:
    if not work.state.can_scar:
        return
    calls = list(work.state.close_calls)
    if work.state.in_fight:
        carries_on = bool(calls) and calls[-1].rounds is None
    else:
        # Falling outside a fight is a fight that has just ended; sinking further is the same one.
        carries_on = bool(calls) and not newly_down
    if not carries_on:
        rounds = None if work.state.in_fight else AFTERMATH_ROUNDS
        calls.append(CloseCall(rounds=rounds))
    calls[-1] = replace(calls[-1], mortal=calls[-1].mortal + mortal)
    work.set(close_calls=tuple(calls))


def avert(work: Work) -> None:
    """Supernatural healing cleared Incapacitated in time. Mortally Wounded scars all the same."""
    work.set(close_calls=tuple(call for call in work.state.close_calls if call.mortal))


def cover_mortal_wound(work: Work) -> None:
    if calls := work.state.close_calls:
        covered = replace(calls[-1], mortal=max(calls[-1].mortal - 1, 0))
        work.set(close_calls=(*calls[:-1], covered))


def start_aftermath(work: Work) -> None:
    work.set(
        close_calls=tuple(
            replace(call, rounds=AFTERMATH_ROUNDS) if call.rounds is None else call
            for call in work.state.close_calls
        )
    )


def mark_overdue(work: Work) -> None:
    calls = work.state.close_calls
    work.set(close_calls=tuple(replace(call, overdue=not call.mortal) for call in calls))


def count_down(work: Work) -> None:
    work.set(
        close_calls=tuple(
            replace(call, rounds=call.rounds - 1) if call.rounds else call
            for call in work.state.close_calls
        )
    )


def collect(work: Work) -> None:
    """Owe each scar whose time has come."""
    state = work.state
    if state.clocks_stopped or not state.close_calls:
        return
    undecided = state.dying is not None or state.asked(Ask.LAST_BOX)
    waiting = []
    for call in state.close_calls:
        fight_over, aftermath_over = call.rounds is not None, call.rounds == 0
        due = (fight_over and not undecided) if call.mortal else aftermath_over
        if due and not call.settled:
            owe(work, _cause(call))
        settled = due or call.settled
        if not (settled and aftermath_over):
            waiting.append(replace(call, settled=settled))
    work.set(close_calls=tuple(waiting))


def pending(state: State) -> list[CloseCall]:
    return [call for call in state.close_calls if not call.settled]


def waive(work: Work) -> None:
    """Each still goes on record, as waived."""
    grade = "" if work.house.scar_chops else UNGRADED
    for number, call in enumerate(pending(work.state)):
        work.scars.append(Scar(f"{work.command.origin}/{number}", _cause(call), grade, waived=True))
    work.set(close_calls=())
    work.note("scar_waived")


def _cause(call: CloseCall) -> str:
    return "mortally_wounded" if call.mortal else "incapacitated"
