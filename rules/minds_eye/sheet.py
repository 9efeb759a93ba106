"""Making and editing a sheet."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules.commands import EditSheet
from rules.core import sheets
from rules.core.fields import Choice, Field, Flag, Names, Number, Tally, Text
from rules.core.outcome import check_range
from rules.core.system import Kind
from rules.minds_eye import extra_levels, falling
from rules.minds_eye.house import House
from rules.minds_eye.state import POOLS, Ask, Sheet, State, Work
from rules.minds_eye.track import MOST_BOXES, STANDARD_TRACK
from rules.minds_eye.vampire import generations, torpor
from rules.parts import pools
from rules.parts.pools import LARGEST_POOL
from rules.wod import garou
from rules.wod.garou import BREED_FORMS

MOST_TRAITS = 200
MOST_KNOWN_GIFTS = 1000

KINDS = (
    Kind("other", "Other", {"kind": "other"}),
    Kind("vampire", "Vampire", {"kind": "vampire", "generation": 13}),
    Kind("human", "Human", {"kind": "human"}),
    *garou.KINDS,
)


@lru_cache(maxsize=64)
def sheet_fields(house: House) -> tuple[Field, ...]:
    shifter, vampire, other = (("kind", kind) for kind in ("shifter", "vampire", "other"))
    living = ("kind", "shifter", "human", "other")
    kinds = (
        ("shifter", "Garou or other shifter"),
        ("human", "Human or Kinfolk"),
        ("vampire", "Vampire"),
        ("other", "Other: fomor, spirit"),
    )
    untracked = "Leave it empty if you do not track it."
    by_table = "Leave it empty for what the generation gives."
    return (
        Choice("kind", "Kind", kinds, "shifter"),
        Choice("breed", "Breed", garou.BREEDS, "homid", only_for=shifter),
        Text("breed_name", "Breed name", help="For Fera, such as Suchid.", only_for=shifter),
        Flag("human_biology", "Human biology", only_for=other),
        Flag("regenerates", "Regenerates", only_for=other),
        Number("generation", "Generation", 1, generations.THINNEST, only_for=vampire),
        Number("blood", "Blood", 0, LARGEST_POOL, help=by_table, only_for=vampire),
        Number("blood_a_round", "Blood a round", 0, LARGEST_POOL, help=by_table, only_for=vampire),
        Number("rage", "Rage", 0, LARGEST_POOL, help=untracked, only_for=living),
        Number("gnosis", "Gnosis", 0, LARGEST_POOL, help=untracked, only_for=living),
        Number("willpower", "Willpower", 0, LARGEST_POOL, help=untracked),
        Tally(
            "physical_traits",
            "Physical traits",
            MOST_TRAITS,
            help=f"Such as “Robust 2, Tireless”. {untracked} These count as Stamina: "
            f"{', '.join(house.stamina_traits)}.",
        ),
        Number(
            "trait_count",
            "Number of Physical traits",
            0,
            MOST_TRAITS,
            help="Only if they are not all named above.",
        ),
        Names(
            "known_gifts",
            "Gifts",
            MOST_KNOWN_GIFTS,
            help="Or Disciplines, with commas between them.",
        ),
        Tally("track", "Health levels", MOST_BOXES, STANDARD_TRACK, required=True),
        Number(
            "extra_healthy",
            "Permanent extra Healthy levels",
            0,
            extra_levels.MOST_EXTRA_LEVELS,
            blank=0,
            help="One for Huge Size and one for Get of Fenris, unless counted above.",
        ),
        sheets.NEVER_SCARS,
    )


def new_state(values: Mapping[str, Any], minor: bool = False) -> State:
    sheet = _checked({**values, "minor": minor})
    return State(sheet, form=BREED_FORMS[sheet.breed])


def edit(work: Work, command: EditSheet) -> None:
    state = work.state
    sheet = _checked(sheets.edited(state, command.changes))
    sheets.note_changes(work, sheet, sheet_fields(work.house))

    spent_traits = Counter(state.traits_spent) & Counter(sheet.traits or ())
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
        traits_spent=tuple(spent_traits.elements()),
    )
    if not work.state.shifter and work.state.asked(Ask.RAGE_HEAL):
        falling.decline(work, falling.Fall())
    if not work.state.can_scar:
        work.set(close_calls=())


def _checked(values: Mapping[str, Any]) -> Sheet:
    sheet = sheets.build(Sheet, values, sheet_fields(House()))
    check_range("The number of health boxes", len(sheet.track), 1, MOST_BOXES)
    check_range("The number of Physical traits", len(sheet.physical_traits or ()), 0, MOST_TRAITS)
    check_range("The number of Gifts", len(sheet.known_gifts or ()), 0, MOST_KNOWN_GIFTS)
    return sheet
