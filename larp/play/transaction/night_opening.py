"""A night opens with its first scene or tick."""

from larp.models import Night
from larp.play.transaction.draft import Draft


def follow_scenes(draft: Draft) -> None:
    """Every running scene is in the open night, whether it was started or its end was undone."""
    begun = [scene for scene in draft.unit.changed_scenes if draft.unit.has_begun(scene)]
    if not begun or draft.chronicle.open_night:
        return
    last, day_of = draft.chronicle.nights.order_by("id").last(), draft.chronicle.day_of
    same_game = last and last.ended_at and day_of(last.ended_at) == day_of(draft.entry.made_at)
    if last and same_game and last.scenes.contains(begun[0]):
        # It was ended too soon.
        last.ended_at = last.last_entry = None
        _open(draft, last)
    else:
        ensure_open(draft)


def ensure_open(draft: Draft) -> None:
    """The draft's entry must have been saved."""
    chronicle, entry = draft.chronicle, draft.entry
    if not chronicle.open_night:
        day = chronicle.day_of(entry.made_at)
        _open(
            draft, Night(chronicle=chronicle, day=day, opened_at=entry.made_at, first_entry=entry)
        )


def _open(draft: Draft, night: Night) -> None:
    night.save()
    draft.chronicle.open_night = night
    draft.new_epoch()
