"""Closing the requests that a change has made needless."""

from larp.models import WaitingCommand
from larp.play.transaction.draft import Draft


def close_overtaken(draft: Draft) -> None:
    """A request and its question are one thing, so it goes when that is settled some other way."""
    unit, questions = draft.unit, draft.system.questions.open
    gone = {
        (character.pk, question)
        for uuid, character in unit.touched.items()
        if uuid in unit.found
        for question in set(questions(unit.found[uuid])) - set(questions(character.state))
    }
    struck = {step.source_id for step in draft.steps if step.void}
    for request in draft.chronicle.waiting.undecided() if gone or struck else ():
        if (request.target_id, request.question) in gone or request.undoes_id in struck - {None}:
            request.status, request.unread = WaitingCommand.Status.OVERTAKEN, True
            request.save(update_fields=["status", "unread"])
            draft.waiting_changed = True
