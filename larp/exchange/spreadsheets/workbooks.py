"""The sheets of an Excel or OpenDocument file, as grids."""

import subprocess
import sys
from collections import defaultdict
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import msgspec

from larp.exchange.found import MEGABYTE, FileError
from larp.exchange.spreadsheets import cells, workbook_reader
from larp.exchange.spreadsheets.grids import Grid

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
LARGEST_UNPACKED = 30 * MEGABYTE
LONGEST_READ = 60
MAIN_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
LOCKED = "That spreadsheet is protected by a password. Save a copy without one."
DAMAGED = "That spreadsheet is damaged or cut short, or is some other kind of document."
TOO_LARGE = (
    "That spreadsheet is too large to read. Delete any stray cells far from the table, "
    "or save the sheet as CSV."
)
FAULTS = {workbook_reader.LOCKED: LOCKED, workbook_reader.DAMAGED: DAMAGED}


def grids(data: bytes) -> list[Grid]:
    if data.startswith(ZIP):
        _check_archive(data)
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise FileError(LOCKED)
    # -P keeps the script's folder off the import path.
    command = [sys.executable, "-P", workbook_reader.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=LONGEST_READ)
    except subprocess.TimeoutExpired as error:
        raise FileError(TOO_LARGE) from error
    if done.returncode:
        raise FileError(FAULTS.get(done.returncode, TOO_LARGE))
    sheets = defaultdict(list)
    for title, number, row in msgspec.json.Decoder().decode_lines(done.stdout):
        sheets[title].append((number, [cell and cells.read(cell, in_csv=False) for cell in row]))
    return [Grid(title, iter(rows)) for title, rows in sheets.items()]


def _check_archive(data: bytes) -> None:
    try:
        parts = ZipFile(BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise FileError(DAMAGED) from error
    if any(part.flag_bits & 1 for part in parts):
        raise FileError(LOCKED)
    if MAIN_PARTS.isdisjoint(part.filename for part in parts):
        raise FileError("That is not a spreadsheet that Scarbook reads. Save it as XLSX or CSV.")
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise FileError(
            f"That file unpacks to over the limit of {LARGEST_UNPACKED // MEGABYTE} MB."
        )
