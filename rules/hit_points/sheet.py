"""Making and editing a sheet, and the chronicle's switches."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from rules.commands import EditSheet
from rules.core import sheets
from rules.core.fields import Choice, Number, options
from rules.core.presets import StoredLists
from rules.core.records import Imported, Record
from rules.core.system import Kind
from rules.hit_points import health
from rules.hit_points.state import MOST_HP, Sheet, State, Type, Work

SHEET_FIELDS = (
    Number("max_hp", "Maximum HP", 1, MOST_HP, Sheet.max_hp, required=True),
    Number("level", "Level", 1, 99, 1, blank=1),
    Choice("type", "Type", options(get_args(Type)), Sheet.type),
    Number("grapple_points", "Skill Points spent on grapple", 0, 99, blank=0),
    replace(sheets.NEVER_SCARS, label="No lasting wounds"),
)
HOUSE_FIELDS = (
    Number("bleed_minutes", "Minutes of bleeding for each HP", 1, 1440, required=True),
    Number(
        "staunched_percent",
        "A staunched vital wound bleeds at this percentage of its rate",
        0,
        100,
        required=True,
    ),
    Number("first_aid_heals", "HP that First Aid heals", 0, MOST_HP, required=True),
)
KINDS = tuple(Kind(f"hp_{hp}", f"{hp} HP", {"max_hp": hp}) for hp in (3, 10, 6, 2, 1))


def new_state(values: Mapping[str, Any], minor: bool = False) -> State:
    return State(sheets.build(Sheet, {**values, "minor": minor}, SHEET_FIELDS))


def from_record(record: Record, lists: StoredLists) -> Imported:
    """Grapevine keeps nothing that this sheet holds."""
    return Imported(new_state({}), {}, [])


def edit(work: Work, command: EditSheet) -> None:
    """What she has lost stays lost."""
    sheet = sheets.build(Sheet, sheets.edited(work.state, command.changes), SHEET_FIELDS)
    sheets.note_changes(work, sheet)
    lowered = sheet.max_hp < work.state.sheet.max_hp
    work.set(sheet=sheet)
    if lowered and work.state.hp <= 0:
        health.knock_out(work)
