"""Traits, Abilities, Gifts and the rest of a sheet, in a spreadsheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.core.display import Description
from rules.core.records import Record
from rules.core.spreadsheets import Row
from rules.minds_eye import armor_list, weapons
from rules.minds_eye.state import by_name
from rules.wod import spreadsheets


def _natures(row: Row) -> dict[str, Record]:
    """A ghoul has Blood too, but says what she is."""
    has_blood = any(row.cells.get(name, "").strip("0.,") for name in ("blood", "blood_a_round"))
    is_vampire = has_blood and not row.cells.keys() & {"kind", "breed"}
    implied = {"kind": Record("vampire")} if is_vampire else {}
    return implied | spreadsheets.SPREADSHEETS.natures(row)


def _as_record(sheet: Mapping[str, Any], shown: Description, cells: Mapping[str, str]) -> Record:
    named = sheet["physical_traits"] or ()
    unnamed = ("",) * ((sheet["trait_count"] or 0) - len(named))
    return replace(
        spreadsheets.as_record(sheet, shown, cells),
        physical_traits=(*named, *unnamed),
        social_traits=by_name(sheet["social_traits"] or ()),
        mental_traits=by_name(sheet["mental_traits"] or ()),
        abilities=sheet["abilities"] or (),
        gifts=sheet["known_gifts"] or (),
        merits=sheet["merits"] or (),
    )


SPREADSHEETS = replace(
    spreadsheets.SPREADSHEETS,
    headings={
        **spreadsheets.SPREADSHEETS.headings,
        "physical_traits": ("stamina traits",),
        "trait_count": ("physical", "number of traits"),
        "known_gifts": ("gift", "gifts known", "disciplines", "discipline"),
        "social_traits": ("social",),
        "mental_traits": ("mental",),
        "abilities": ("ability", "skills", "skill"),
        "negative_traits": ("negative", "negatives", "neg traits", "negative trait"),
        "merits": ("merit",),
        "flaws": ("flaw",),
        "weapons": ("weapon", "equipment", "gear"),
        "armor": ("armour",),
    },
    examples={
        "physical_traits": "“Robust 2, Quick”, or how many",
        "known_gifts": "“Razor Claws, Theurge: Mother’s Touch”",
        "social_traits": "“Intimidating 2, Dignified”, or how many",
        "mental_traits": "“Alert 2, Cunning”, or how many",
        "abilities": "“Brawl 3, Dodge, Lore: Garou 2”",
        "negative_traits": "“Clumsy, Callous 2”",
        "merits": "“Luck, Huge Size”",
        "flaws": "“Nightmares, Short Fuse”",
        "weapons": f"“Klaive, {weapons.EXAMPLE}”",
        "armor": f"“Leather, {armor_list.EXAMPLE}”",
    },
    names_or_count=dict.fromkeys(
        ("physical", "physicaltraits"), ("physical_traits", "trait_count")
    ),
    natures=_natures,
    as_record=_as_record,
)
