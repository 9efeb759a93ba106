"""A spreadsheet as rows of text. Text is offered as every grid that it could be."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from larp.exchange.found import FileError, check_count
from larp.exchange.spreadsheets import cells

LONGEST_LINE = 100_000
# Excel can save every one of its rows, however few are filled.
MOST_LINES = 1_100_000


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


def _with_strict_quotes(text: str, separator: str) -> str:
    """People type a nickname in quotes at the start of a cell, and spaces after a quoted one."""
    edge = re.escape(separator) + "\n"
    quoted = rf'(?P<quoted>"(?:[^"]++|"")*+") *+(?=[{edge}]|\Z)'
    nicknamed = rf'(?P<nicknamed>"[^"{edge}]+" *[^"{edge} ][^{edge}]*)'
    return re.sub(
        rf"(?<![^{edge}]) *+(?:{quoted}|{nicknamed})",
        lambda cell: cell["quoted"] or '"' + cell["nicknamed"].replace('"', '""') + '"',
        text,
    )


def _separated(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = _lines(_with_strict_quotes(text, separator))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if "".join(row).strip():
                yield number, [cell and cells.read(cell, in_csv=True) for cell in row]
    except csv.Error as error:
        raise FileError(
            f"Row {number + 1} has a quotation mark that is not closed. Is the file cut short?"
        ) from error
