"""Making and editing a sheet, and the chronicle's switches."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.commands import EditSheet
from rules.core import sheets
from rules.core.fields import Choice, Flag, Number
from rules.core.presets import StoredLists
from rules.core.records import Imported, Record
from rules.core.system import Kind
from rules.parts import pools
from rules.tabletop import going_down, shapes
from rules.tabletop.state import MOST_STAMINA, POOLS, Sheet, State, Work
from rules.wod import garou, initiative
from rules.wod.garou import BREED_FORMS
from rules.wod.lineages import CHANGING_BREED, KINDRED

GAROU, VAMPIRE, OTHER = (("kind", kind) for kind in ("garou", "vampire", "other"))
MOST_ARMOR = 20


def _rating(name: str, label: str, lowest: int, highest: int, **more: Any) -> Number:
    usual = getattr(Sheet, name)
    return Number(name, label, lowest, highest, usual, blank=usual, **more)


# fmt: off
SHEET_FIELDS = (
    Choice(
        "kind", "Kind",
        (("garou", "Garou"), ("human", "Human or Kinfolk"), ("vampire", "Vampire"),
         ("other", "Another creature")),
        "garou",
        lineages=(("garou", CHANGING_BREED), ("vampire", KINDRED)),
    ),
    Choice("breed", "Breed", garou.BREEDS, "homid", only_for=GAROU),
    _rating("stamina", "Stamina", 1, MOST_STAMINA),
    _rating("primal_urge", "Primal-Urge", 0, 10, only_for=GAROU),
    _rating("rage", "Rage", 0, 40, only_for=GAROU),
    _rating("gnosis", "Gnosis", 0, 40, only_for=GAROU),
    _rating("willpower", "Willpower", 0, 40),
    _rating("blood", "Blood pool", 0, 99, only_for=VAMPIRE),
    Choice(
        "soaks", "Soaks",
        (("bashing", "Only bashing"), ("lethal", "Bashing and lethal"),
         ("aggravated", "Aggravated too")),
        "lethal", only_for=OTHER,
    ),
    shapes.FIELD,
    _rating("armor", "Armor dice", 0, MOST_ARMOR),
    _rating("extra_levels", "Extra Bruised levels", 0, 13, help="One for Huge Size."),
    initiative.RATING,
    sheets.NEVER_SCARS,
)
# fmt: on

HOUSE_FIELDS = (
    Flag(
        "aggravated_fills", "An aggravated level that fills the track counts as an aggravated box"
    ),
    Flag(
        "replaces_bashing", "On a werewolf out from bashing, worse damage replaces a bashing mark"
    ),
    Flag(
        "only_heavy_bashing_kills", "Bashing kills a dying werewolf only in a blow of two or more"
    ),
    Flag("forms_add_stamina", "Forms add Stamina: 2 in Glabro and Lupus, 3 in Crinos and Hispo"),
)

KINDS = (
    Kind("other", "Creature", {"kind": "other"}),
    Kind("vampire", "Vampire", {"kind": "vampire"}),
    Kind("human", "Human", {"kind": "human"}),
    *garou.KINDS,
)


def new_state(values: Mapping[str, Any], minor: bool = False) -> State:
    sheet = _checked({**values, "minor": minor})
    return State(sheet, BREED_FORMS[sheet.breed])


def _checked(values: Mapping[str, Any]) -> Sheet:
    sheet = sheets.build(Sheet, values, SHEET_FIELDS)
    shapes.of(sheet)
    return sheet


def from_record(record: Record, lists: StoredLists) -> Imported:
    assumed: list[str] = []
    values: dict[str, Any] = {"kind": "human" if record.creature in garou.HUMANS else "other"}
    if record.creature in garou.SHIFTERS:
        values = {"kind": "garou", "breed": garou.breed_of(record, assumed)}
    elif record.creature == "vampire":
        values = {"kind": "vampire"}
    # A ghoul's Blood has no rules here.
    held = {p: record.pools[p] for p in record.pools if (p, values["kind"]) != ("blood", "human")}
    for pool in held.keys() & {"rage", "gnosis", "willpower", "blood"}:
        values[pool] = held[pool][0]
    if "huge size" in map(str.casefold, record.merits):
        values["extra_levels"] = 1
    spent: dict[str, Any] = {}
    for pool in (each for each in POOLS if each in held):
        spent |= pools.spent_on_import(pool, *held[pool])
    return Imported(replace(new_state(values), **spent), values, assumed)


def edit(work: Work, command: EditSheet) -> None:
    state = work.state
    sheet = _checked(sheets.edited(state, command.changes))
    sheets.note_changes(work, sheet)
    same_nature = (sheet.kind, sheet.breed) == (state.sheet.kind, state.sheet.breed)
    work.set(sheet=sheet)
    pools.follow_sheet(work, POOLS)
    shapes.follow_sheet(work)
    if not same_nature:
        work.set(form=BREED_FORMS[sheet.breed], knockout="", torpor=False, asked_destroyed=None)
    if state.offer and sheet.kind != "garou":
        going_down.collapse(work, state.offer.doomed)
    if sheet.extra_levels < state.sheet.extra_levels:
        going_down.slide(work)
