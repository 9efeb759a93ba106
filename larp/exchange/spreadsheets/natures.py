"""What a character is, in other words than the sheet's own, read as it would be from Grapevine."""

from collections.abc import Sequence
from typing import Any

from larp.exchange.spreadsheets.columns import option_named, value_of
from larp.models import Chronicle
from rules.core.fields import Choice, Field
from rules.core.spreadsheets import Row


def read(
    chronicle: Chronicle, fields: Sequence[Field], cells: dict[str, str]
) -> tuple[dict[str, Any], dict[str, str], list[str]]:
    """The values that such words give, the cells that are left, and what was assumed."""
    choices = {f.name: f for f in fields if isinstance(f, Choice) and f.name in cells}
    unrecognised = [name for name, f in choices.items() if not option_named(f, cells[name])]
    row = Row(cells, unrecognised, lambda field: value_of(field, cells[field.name]))
    records = chronicle.system.sheets.spreadsheets.natures(row)

    values, assumed = {}, []
    for name, record in records.items():
        imported = chronicle.system.sheets.from_record(record, {})
        for field in fields:
            if field.name.startswith(name) and field.name in imported.given:
                values[field.name] = value_of(field, imported.given[field.name])
        # The rest are about what a Grapevine file would have held besides.
        assumed += [note for note in imported.assumed if (record.breed or record.creature) in note]
    return values, {name: cells[name] for name in cells if name not in records}, assumed
