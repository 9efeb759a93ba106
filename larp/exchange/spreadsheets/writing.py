"""Spreadsheets that Excel opens rightly, with users' text kept as text."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO, StringIO

from larp.exchange.spreadsheets import cells

Rows = Iterable[Iterable[object]]

CHUNK = 64 * 1024
# Without the byte order mark, Excel reads UTF-8 as the PC's code page.
BYTE_ORDER_MARK = "\ufeff"
# A workbook spells what XML cannot hold as _x001B_, so text that looks like that is escaped too.
TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def csv_chunks(rows: Rows) -> Iterator[str]:
    buffer = StringIO()
    buffer.write(BYTE_ORDER_MARK)
    # Quoted throughout, so that a semicolon splits nothing where Excel takes that as the separator.
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow(map(_as_text, row))
        if buffer.tell() > CHUNK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _as_text(value: object) -> str:
    return cells.written("" if value is None else str(value), in_csv=True)


def _escaped(value: object) -> str:
    text = cells.written(str(value), in_csv=False).replace("\r\n", "\n")
    return TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def workbook(sheets: Mapping[str, Rows]) -> bytes:
    """By title. The first row of each is its headings."""
    # Here, since it takes 6 MB and most nights nobody exports.
    from openpyxl import Workbook, styles, utils

    book, file = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for place, value in enumerate(row, 1):
                if isinstance(value, int):
                    sheet.cell(number, place, value)
                elif value:
                    sheet.cell(number, place, _escaped(value)).data_type = "s"
        for place, heading in enumerate(sheet[1], 1):
            heading.font = styles.Font(bold=True)
            width = 28 if place == 1 else max(len(str(heading.value)) + 3, 12)
            sheet.column_dimensions[utils.get_column_letter(place)].width = width
        sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()
