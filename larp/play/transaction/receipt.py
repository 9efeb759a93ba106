"""What comes of an operation that is not refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from larp.models import Entry


@dataclass(frozen=True)
class Preview:
    """What an operation would change. It applies once the envelope carries the fingerprint."""

    differences: Sequence[Any]
    fingerprint: str
    # What kept it from applying, if it had been accepted.
    fault: str = ""

    @property
    def dropped(self) -> int:
        """How many later entries a correction would drop."""
        return sum(len(difference.dropped) for difference in self.differences)


class PreviewRequired(Exception):
    """It rolls the transaction back, and goes no further than `execute_or_preview`."""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview


@dataclass(frozen=True)
class Receipt:
    # None when the command left nothing in the journal.
    entry: Entry | None
    # It has changed nothing yet, and is before a storyteller.
    waits: bool = False
    # Why there was nothing left for it to do.
    already_done: str = ""
    # Its key had been used, and this is the result of that first time.
    repeat: bool = False

    @property
    def spent_key(self) -> bool:
        """Whether this very write saved a row with the envelope's key."""
        return not self.repeat and (self.waits or self.entry is not None)
