"""What a file holds, before any of it is imported, and the limits on a file."""

from dataclasses import dataclass, field

import ftfy

from rules.core.records import Record

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
MOST_ROWS = 20_000
DEEPEST_NESTING = 20
# Stands for a file's name.
PASTED = "pasted cells"


class FileError(Exception):
    """The file, or one row of it, cannot be read. The message names the cause."""


@dataclass(frozen=True)
class Found:
    """One character, or in a scar log one scar of hers. All but the record is text as written."""

    name: str
    # Such as "Row 4".
    where: str
    record: Record | None = None
    # By heading. An empty cell says nothing, so it is left out.
    cells: dict[str, str] = field(default_factory=dict)
    scars: tuple[dict[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    error: str = ""


@dataclass(frozen=True)
class Reading:
    file_name: str
    # What tells a later version of this file from another file, whatever either is called:
    # "grapevine", or a spreadsheet's columns.
    source: str
    rows: tuple[Found, ...]
    notes: tuple[str, ...] = ()
    is_scar_log: bool = False
    # The same rows read the other way, where the headings would do for either.
    or_scar_log: "Reading | None" = None


def decoded(data: bytes) -> str:
    """Neither Grapevine nor Excel declares an encoding."""
    try:
        return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise FileError("That file is damaged or cut short.") from error


def check_count(count: int, what: str, most: int = MOST_ROWS) -> None:
    if count > most:
        raise FileError(f"That file is over the limit of {most:,} {what}. Send it in parts.")
