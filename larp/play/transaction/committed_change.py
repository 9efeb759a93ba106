"""What a write changed, for those who hear of it once it has committed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.dispatch import Signal

from larp.models import Character, Chronicle, Entry, Scene, Step
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import EntryBuilder

# Sent with `change`.
committed = Signal()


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
