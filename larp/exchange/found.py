"""What a file holds, before any of it is imported."""

from dataclasses import dataclass

from rules.records import Record


class FileError(Exception):
    """The file cannot be read. The message names the cause."""


@dataclass(frozen=True)
class Found:
    name: str
    record: Record
    player: str = ""
    pack: str = ""
    npc: bool = False
    notes: tuple[str, ...] = ()
    # Why this one cannot come in. The rest of the file still can.
    error: str = ""


@dataclass(frozen=True)
class Reading:
    file_name: str
    characters: tuple[Found, ...]
    notes: tuple[str, ...] = ()
