"""A program: a workbook on standard input, its sheets as lines of JSON on standard output.

Calamine holds a sheet as one full rectangle, so a small file with a cell in a far corner can take
gigabytes, and running out ends the process. That must not be the server's.
"""

import sys
from collections.abc import Iterator
from datetime import date, datetime
from io import BytesIO

import msgspec
from python_calamine import (
    CalamineError,
    CalamineSheet,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

MOST_MEMORY = 1024**3
MOST_LETTERS = 30 * 1024**2
MOST_COLUMNS = 1000
MOST_SHEETS = 1000
# Exit statuses. Python gives 1 if calamine panics. Any other is for want of memory.
DAMAGED, LOCKED, TOO_LARGE = 1, 11, 12


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    written = 0
    try:
        book = load_workbook(BytesIO(sys.stdin.buffer.read()))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        for sheet in sheets[:MOST_SHEETS]:
            for number, cells in _filled_rows(book.get_sheet_by_name(sheet.name)):
                written += sys.stdout.buffer.write(
                    msgspec.json.encode((sheet.name, number, cells)) + b"\n"
                )
                if written > MOST_LETTERS:
                    return TOO_LARGE
    except MemoryError:
        return TOO_LARGE
    except PasswordError:
        return LOCKED
    except CalamineError as error:
        return TOO_LARGE if "limit exceeded" in str(error) else DAMAGED
    return 0


def _filled_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if row.count("") < len(row):
            yield number, [_as_typed(cell) for cell in row[:MOST_COLUMNS]]


def _as_typed(value: object) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()


if __name__ == "__main__":
    sys.exit(main())
