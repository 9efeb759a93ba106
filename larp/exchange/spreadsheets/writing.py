"""Spreadsheets that Excel opens rightly, with users' text kept as text."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO, StringIO

Rows = Iterable[Iterable[object]]

CHUNK = 64 * 1024
# Without the byte order mark, Excel reads UTF-8 as the PC's code page.
BYTE_ORDER_MARK = "\ufeff"
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LIKE_A_FORMULA = re.compile(r"'*\s*[=+\-@]")


def csv_chunks(rows: Rows) -> Iterator[str]:
    buffer = StringIO()
    buffer.write(BYTE_ORDER_MARK)
    # Quoted throughout, so that a semicolon splits nothing where Excel takes that as the separator.
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow(map(as_text, row))
        if buffer.tell() > CHUNK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def as_text(value: object) -> str:
    """An apostrophe stops a spreadsheet from running what looks like a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if LIKE_A_FORMULA.match(text) else text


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
                    sheet.cell(number, place, NOT_XML.sub("", str(value))).data_type = "s"
        for place, heading in enumerate(sheet[1], 1):
            heading.font = styles.Font(bold=True)
            width = 28 if place == 1 else max(len(str(heading.value)) + 3, 12)
            sheet.column_dimensions[utils.get_column_letter(place)].width = width
        sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()
