"""Ending a night."""

from larp.models import EntryKind
from larp.play.scenes import attendance, nights
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.commands import (
    EndNight,
)


def clear_answers(draft: Draft) -> None:
    """From the players' sheets, so that the next game does not open with them."""
    draft.waiting_changed |= bool(draft.chronicle.waiting.filter(unread=True).update(unread=False))


def end_night(draft: Draft) -> None:
    """After its scenes have ended. The recap reaches back from this entry."""
    if running := draft.chronicle.scenes.filter(ended_at=None).first():
        raise Refusal(
            f"“{running}” has just been started. Look over the night again.", code="stale"
        )
    draft.record(EntryKind.NIGHT, "The night ends.")
    attendance.clear(draft)
    nights.clear_answers(draft)
    if EndNight.verb in draft.system.commands:
        roster = draft.chronicle.characters.filter(retired=False).values_list("uuid", flat=True)
        for character in draft.characters(roster):
            if draft.system.apply(character.state, EndNight(), draft.chronicle.house).notes:
                draft.send(character, EndNight())
