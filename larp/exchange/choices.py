"""What the person importing decides, where the file does not."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from larp.exchange.found import FileError, Reading

CONTENTS = {"roster": "A roster", "scars": "An old scar log"}


class EitherKind(FileError):
    def __init__(self) -> None:
        super().__init__("Its headings would do for a roster and for an old scar log.")


@dataclass(frozen=True)
class Suggestion:
    """A character or a scar in Scarbook that something in the file may be."""

    # A row's number, or for one of its scars "3.0".
    place: str
    uuid: str
    label: str
    taken: bool = False


@dataclass(frozen=True)
class Choices:
    dates: str = ""
    holds: str = ""
    # By a suggestion's place: the UUID that was taken, or "" for none.
    matches: Mapping[str, str] = field(default_factory=dict)
    # The file's values replace even those that were changed in Scarbook.
    overwrite: bool = False

    def chosen_reading(self, reading: Reading) -> Reading:
        """Raises EitherKind."""
        if reading.or_scar_log is None:
            return reading
        if not self.holds:
            raise EitherKind
        return reading.or_scar_log if self.holds == "scars" else reading
