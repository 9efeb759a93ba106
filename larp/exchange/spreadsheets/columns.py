"""The columns of a roster and of a scar log, and the values in their cells."""

import re
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError

from larp.exchange import name_lists
from larp.exchange.found import FileError
from larp.text.fields import TallyField
from rules.core.fields import Choice, Field, Flag, Names, Number, Tally, Text
from rules.core.spreadsheets import bare
from rules.core.system import System

NAME = Text("name", "Name", longest=120)
GUEST = Flag("guest", "Guest")
# No sheet has it, but it says whether she is still played.
STATUS = Text("status", "Status")
SCAR_COLUMNS = (
    Text("character", "Character", longest=120),
    Text("name", "Scar", longest=80),
    Text("grade", "Grade"),
    Text("date", "Date"),
    Text("description", "Description", longest=2000),
    Text("effect", "Effect", longest=2000),
    Number("glory", "Glory", 0, 99),
    Flag("healed", "Healed"),
    Text("review", "Review"),
)
OTHER_HEADINGS = {
    "name": ("character", "character name", "full name", "pc"),
    "player": ("player name", "played by"),
    "pack": ("pack name", "coterie"),
    "tribe": ("clan",),
}
OTHER_SCAR_HEADINGS = {
    "character": ("character name", "who"),
    "name": ("scar name", "battle scar", "wound"),
    "grade": ("severity",),
    "date": ("when", "date gained"),
    "description": ("notes",),
}
# As `bare` leaves them, so “1.0” is "10".
YES = ("yes", "y", "true", "x", "1", "10", "npc", "✓")
NO = ("no", "n", "false", "0", "00", "pc", "")


def of_character(system: System[Any, Any]) -> tuple[Field, ...]:
    """Those that the rules know nothing of."""
    words = system.words
    lineage = Text("tribe", words.tribe, longest=80), Text("auspice", "Auspice", longest=80)
    return (
        Text("player", "Player", longest=150),
        Text("pack", words.pack, longest=80),
        *(lineage if words.tribe else ()),
        Flag("npc", "NPC"),
    )


def of_roster(system: System[Any, Any]) -> tuple[Field, ...]:
    return NAME, *of_character(system), *system.sheets.fields(system.house_type()), GUEST


def roster_headings(system: System[Any, Any]) -> dict[str, str]:
    own = system.sheets.spreadsheets
    fields = STATUS, *own.extra_columns, *of_roster(system)
    return by_heading(fields, {**OTHER_HEADINGS, **own.headings})


def by_heading(columns: Iterable[Field], others: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {
        bare(heading): column.name
        for column in columns
        for heading in (*others.get(column.name, ()), column.label, column.name)
    }


def value_of(column: Field, text: str) -> Any:
    """Raises FileError, naming the column."""
    said = f"{column.label} is “{text[:30]}”"
    match column:
        case Number():
            whole = re.fullmatch(
                r"\+?(-?\d{1,9})(?:[.,]0{1,2}|st|nd|rd|th)?", text.replace("−", "-")
            )
            if whole and column.lowest <= int(whole[1]) <= column.highest:
                return int(whole[1])
            raise FileError(f"{said}, not a whole number from {column.lowest} to {column.highest}.")
        case Flag():
            if bare(text[:10]) not in YES + NO:
                raise FileError(f"{said}, not yes or no.")
            return is_yes(text)
        case Choice():
            if value := option_named(column, text):
                return value
            raise FileError(f"{said}. Use one of: {', '.join(v for v, _ in column.options)}.")
        case Names():
            return name_lists.from_cell(text, column)
        case Tally():
            try:
                return _tally_field(column).to_python(text)
            except ValidationError as error:
                raise FileError(f"{column.label}: {error.messages[0]}") from error
        case Text() if len(text) > column.longest:
            raise FileError(f"{column.label} is longer than {column.longest:,} letters.")
    return text


def _tally_field(column: Tally) -> TallyField:
    return TallyField(most=column.most, or_number=column.or_number, initial=column.initial)


def is_yes(text: str) -> bool:
    return bare(text[:10]) in YES


def option_named(column: Choice, text: str) -> str | None:
    for value, label in column.options:
        if bare(text[:80]) in map(bare, (value, label, *re.split(r" or |[:,]", label))):
            return value
    return None


def cell_of(column: Field, value: Any) -> str | int:
    match column:
        case Flag():
            return "yes" if value else "no"
        case Names():
            return name_lists.as_cell(value or (), column)
        case Tally():
            value = _tally_field(column).prepare_value(value)
    return "" if value is None else value


def guide(column: Field, system: System[Any, Any]) -> str:
    """What a cell may hold."""
    if example := system.sheets.spreadsheets.examples.get(column.name):
        return f"such as {example}"
    match column:
        case Number():
            return f"{column.lowest} to {column.highest}"
        case Flag():
            return "yes or no"
        case Choice():
            return ", ".join(value for value, _ in column.options)
        case Tally() if column.initial:
            return f"such as “{cell_of(column, column.initial)}”"
    return "text"
