"""What a write changed, for those who hear of it once it has committed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.dispatch import Signal

from larp.models import Character, Chronicle, Entry, EntryKind, Scene, Step
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import EntryBuilder
from larp.play.transaction.unit_of_work import STEPPED

# Sent with `change`.
committed = Signal()


def needs_new_epoch(draft: Draft) -> bool:
    """Whether it changes more than states, rounds and who is here, which screens can follow."""
    unit, kinds = draft.unit, (EntryKind.SHEET, EntryKind.NIGHT, EntryKind.UNDO)
    return (
        unit.new_epoch
        or draft.entry.kind in kinds
        or any(step.edit for step in draft.steps)
        or bool(unit.columns - {*STEPPED, "arrived_at"})
        or any(scene.ended_at or unit.has_begun(scene) for scene in unit.changed_scenes)
    )


@dataclass(frozen=True)
class CommittedChange:
    """The write is over, so nothing changes these rows again."""

    chronicle: Chronicle
    # The revision that it started from.
    since: int
    entries: tuple[tuple[Entry, tuple[Step, ...]], ...]
    characters: tuple[Character, ...]
    scenes: tuple[Scene, ...]
    requests_changed: bool
    scars_changed: bool

    @classmethod
    def by(cls, draft: Draft, builders: Sequence[EntryBuilder]) -> "CommittedChange":
        unit, saved = draft.unit, [each for each in builders if each.entry.pk]
        return cls(
            unit.chronicle,
            unit.since,
            tuple((each.entry, tuple(each.steps)) for each in saved),
            tuple(unit.touched.values()),
            tuple(unit.changed_scenes),
            draft.waiting_changed,
            unit.scars_changed,
        )
