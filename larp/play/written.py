"""What a write changed, for those who hear of it once it has committed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.dispatch import Signal

from larp.models import Character, Chronicle, Entry, Scene, Step
from larp.play.draft import Draft
from larp.play.writing import Writing

# Sent with `written`.
committed = Signal()


@dataclass(frozen=True)
class Written:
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
    def by(cls, draft: Draft, writings: Sequence[Writing]) -> "Written":
        books, saved = draft.books, [each for each in writings if each.entry.pk]
        return cls(
            books.chronicle,
            books.since,
            tuple((each.entry, tuple(each.steps)) for each in saved),
            tuple(books.touched.values()),
            tuple(books.changed_scenes),
            draft.waiting_changed,
            books.scars_changed,
        )
