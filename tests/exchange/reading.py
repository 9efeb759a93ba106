"""What a file would bring into a new chronicle."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from larp.exchange import files, preview
from larp.exchange.choices import Choices
from larp.models import Chronicle
from rules.core import codec
from rules.minds_eye import MINDS_EYE


def candidates(data, system=MINDS_EYE, dates=""):
    chronicle = Chronicle(system_key=system.key, stored_house=codec.dump(system.house_type()))
    data = data.encode() if isinstance(data, str) else data
    return list(
        preview.candidates(chronicle, files.read(BytesIO(data), "file", system), Choices(dates))
    )


def brought_in(data, **options):
    return [
        (each.found.name, each.state, each.columns, each.scars, each.error)
        for each in candidates(data, **options)
    ]


def workbook(*sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(**parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
