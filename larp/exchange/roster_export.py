"""The roster as a spreadsheet that imports again unchanged, and the empty templates."""

from larp.exchange.spreadsheets import columns, writing
from larp.models import Character, Chronicle
from larp.models.character import npcs_last
from larp.play.roster.character_edits import values_of
from rules.core.fields import Field

FORMATS = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
# What to write: the roster, or the headings for one, or those for a scar log.
SHEETS = ("roster", "roster-template", "scar-template")


def write(chronicle: Chronicle, sheet: str, format: str) -> bytes:
    fields = columns.of_roster(chronicle.system)
    rows: list[list[str | int]] = [[field.name for field in fields]]
    if sheet == "scar-template":
        rows = [[field.label.lower() for field in columns.SCAR_COLUMNS[:-1]]]
    elif sheet == "roster":
        active = chronicle.characters.on_roster().select_related("player")
        rows += [_row(each, fields) for each in npcs_last(active)]
    if format == "xlsx":
        return writing.workbook({"Sheet": rows})
    return "".join(writing.csv_chunks(rows)).encode()


def _row(character: Character, fields: tuple[Field, ...]) -> list[str | int]:
    values = values_of(character)
    return [
        columns.cell_of(field, values[field.name]) if field.matters_for(values) else ""
        for field in fields
    ]
