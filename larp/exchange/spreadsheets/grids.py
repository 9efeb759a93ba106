"""A spreadsheet as rows of text. Each function offers every grid that the file could be."""

import csv
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import load_workbook

from larp.exchange.found import MEGABYTE, FileError, check_count

LARGEST_UNPACKED = 30 * MEGABYTE
MOST_COLUMNS = 100
MOST_SHEETS = 20
LONGEST_LINE = 50_000
# Excel can save every one of its rows, however few are filled.
MOST_LINES = 1_100_000
A_FILLED_ROW = re.compile(rb"<row\b[^<>]*+(?<!/)>(?:<c\b[^<>]*+(?<=/)>)*+<c\b")
# What `writing.as_text` puts before a cell that looks like a formula.
GUARD = re.compile(r"^'(?='*\s*[=+\-@])")


class Grid(NamedTuple):
    title: str
    # Those that have anything in them, each with its number.
    rows: Iterator[tuple[int, list[str]]]


def of_text(text: str) -> list[Grid]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    check_count(text.count("\n"), "lines", MOST_LINES)
    check_count(max(map(len, _lines(text)), default=0), "letters in a line", LONGEST_LINE)
    return [Grid("", _separated(text, separator)) for separator in "\t,;|"]


def _lines(text: str) -> Iterator[str]:
    """StringIO would hold a copy four times the size."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def _separated(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    edge = re.escape(separator) + "\n"
    # People type a nickname in quotes at the start of a cell, and spaces after a quoted one.
    nicknamed = re.compile(rf'"(?<![^{edge}]")[^"{edge}]+" *[^"{edge} ][^{edge}]*')
    text = nicknamed.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    text = re.sub(rf'" +(?=[{edge}]|$)', '"', text)
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield number, [GUARD.sub("", cell.strip()) for cell in cells]
    except csv.Error as error:
        raise FileError(
            f"Row {number + 1} has a quotation mark that is not closed. Is the file cut short?"
        ) from error


def of_workbook(data: bytes) -> list[Grid]:
    try:
        _check_size(ZipFile(BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
    except FileError:
        raise
    # A damaged workbook can raise nearly anything from inside the library.
    except Exception as error:
        raise FileError("That spreadsheet is damaged or cut short.") from error
    shown = sorted(sheets, key=lambda sheet: sheet.sheet_state != "visible")
    return [Grid(sheet.title, _worksheet(sheet)) for sheet in shown[:MOST_SHEETS]]


def _check_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise FileError("That file is protected by a password. Save a copy without one.")
    if "xl/workbook.xml" not in archive.namelist():
        raise FileError("That is not an Excel workbook. Save it as XLSX or CSV.")
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise FileError(
            f"That file unpacks to over the limit of {LARGEST_UNPACKED // MEGABYTE} MB."
        )
    for part in parts:
        if part.filename.startswith("xl/worksheets/"):
            # Less the headings. Counting is far quicker than reading.
            check_count(len(A_FILLED_ROW.findall(archive.read(part))) - 1, "rows")


def _worksheet(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # Some programs declare a sheet's size wrongly.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
    try:
        for number, cells in enumerate(rows, 1):
            if cells.count(None) < len(cells):
                yield number, [_as_typed(cell) for cell in cells]
            check_count(number, "lines", MOST_LINES)
    except FileError:
        raise
    except Exception as error:
        raise FileError(f"The sheet “{sheet.title}” is damaged.") from error


def _as_typed(value: object) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()
