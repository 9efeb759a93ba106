"""Making and editing a sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.commands import EditSheet
from rules.core import sheets
from rules.core.fields import Names, Tally
from rules.core.outcome import check_range
from rules.core.system import Kind
from rules.minds_eye import always_on, armor, armor_list, extra_levels, falling, traits, weapons
from rules.minds_eye.house import House
from rules.minds_eye.sheet_fields import sheet_fields
from rules.minds_eye.state import POOLS, Ask, Sheet, State, Work
from rules.minds_eye.track import MOST_BOXES
from rules.minds_eye.vampire import torpor
from rules.parts import pools
from rules.wod import garou
from rules.wod.garou import BREED_FORMS

USUAL_HOUSE = House()
KINDS = (
    Kind("other", "Other", {"kind": "other"}),
    Kind("vampire", "Vampire", {"kind": "vampire", "generation": 13}),
    Kind("human", "Human", {"kind": "human"}),
    *garou.KINDS,
)


def new_state(values: Mapping[str, Any], minor: bool = False) -> State:
    """A track that is given is taken as written, and a human with Blood as a ghoul."""
    sheet = _checked({"track_is_whole": "track" in values, **values, "minor": minor})
    if sheet.kind == "human" and sheet.blood:
        sheet = replace(sheet, kind="ghoul")
    return always_on.started(State(sheet, form=BREED_FORMS[sheet.breed]), USUAL_HOUSE)


def values_of(state: State) -> dict[str, Any]:
    """A human may still hold Blood from an earlier kind, which would make her copy a ghoul."""
    return sheets.values_of(state) | ({"blood": None} if state.sheet.kind == "human" else {})


def edit(work: Work, command: EditSheet) -> None:
    state = work.state
    sheet = _checked(sheets.edited(state, command.changes))
    sheets.note_changes(work, sheet, sheet_fields(work.house))

    ratings = {name: getattr(sheet, name) for name in (*POOLS, "generation")}
    work.set(sheet=replace(state.sheet, **ratings))
    pools.follow_sheet(work, POOLS)
    if sheet.kind != "vampire":
        torpor.leave(work)
    stays_shifted = sheet.kind == "shifter" and sheet.breed == state.sheet.breed
    extra_levels.resize(
        work,
        sheet=sheet,
        form=state.form if stays_shifted else BREED_FORMS[sheet.breed],
    )
    traits.follow_sheet(work)
    armor.follow_sheet(work, state)
    weapons.follow_sheet(work, state)
    if not work.state.shifter and work.state.asked(Ask.RAGE_HEAL):
        falling.decline(work, falling.Fall())
    if not work.state.can_scar:
        work.set(close_calls=())


def _checked(values: Mapping[str, Any]) -> Sheet:
    sheet = sheets.build(Sheet, values, declared := sheet_fields(USUAL_HOUSE))
    check_range("The number of health boxes", len(sheet.track), 1, MOST_BOXES)
    for field in (each for each in declared if isinstance(each, Tally | Names)):
        given = getattr(sheet, field.name) or 0
        count = given if isinstance(given, int) else len(given)
        check_range(f"The number of {field.label}", count, 0, field.most)
    for text in sheet.weapons or ():
        weapons.read(text)
    for text in sheet.armor or ():
        armor_list.read(text)
    return sheet
