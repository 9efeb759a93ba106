"""Which reader a file goes to. Its first bytes decide, whatever it is called."""

from pathlib import PurePath
from typing import IO, Any

from larp.exchange import grapevine
from larp.exchange.found import LARGEST_FILE, MEGABYTE, FileError, Reading, decoded
from larp.exchange.spreadsheets import grids, rows, workbooks
from rules.core.system import System

PICTURE = "That is a picture. Scarbook reads Grapevine files and spreadsheets."
FOREIGN = {
    b"%PDF": "That is a PDF. Scarbook reads Grapevine files and spreadsheets.",
    b"\x89PNG": PICTURE,
    b"\xff\xd8\xff": PICTURE,
    b"SQLite format 3": "That is a database. Load a backup with “scarbook restore”.",
    b"\x04\x00GVBM": "That is a Grapevine menu file, which holds no characters.",
    b"<-": "That is from Grapevine 2.3 or earlier. Open it in Grapevine 3, and save it again.",
}


def contents(file: IO[bytes]) -> bytes:
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise FileError(f"That file is over the limit of {LARGEST_FILE // MEGABYTE} MB.")
    if not data.strip():
        raise FileError("That file is empty.")
    for start, what in FOREIGN.items():
        if data.startswith(start):
            raise FileError(what)
    return data


def read(file: IO[bytes], file_name: str, system: System[Any, Any]) -> Reading:
    data, name = contents(file), PurePath(file_name).name
    if data.startswith(grapevine.BINARY):
        return grapevine.read_binary(data, name, system)
    if data.startswith((workbooks.ZIP, workbooks.OLD_OFFICE)):
        return rows.read(workbooks.grids(data), name, system)
    return read_text(decoded(data), name, system)


def read_text(text: str, name: str, system: System[Any, Any]) -> Reading:
    start = text[:200].lstrip()
    if not text or "\0" in text:
        raise FileError("That is not a Grapevine file or a spreadsheet, or it is damaged.")
    if start.startswith("<"):
        return grapevine.read_xml(text.strip(), name, system)
    if start.startswith("{"):
        raise FileError("That is not a roster. A whole chronicle is imported from the home page.")
    return rows.read(grids.of_text(text), name, system)
