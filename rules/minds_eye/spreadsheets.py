"""Physical traits and Gifts in a spreadsheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.core.display import Description
from rules.core.records import Record
from rules.wod import spreadsheets


def _as_record(sheet: Mapping[str, Any], shown: Description, cells: Mapping[str, str]) -> Record:
    named = sheet["physical_traits"] or ()
    unnamed = ("",) * ((sheet["trait_count"] or 0) - len(named))
    record = spreadsheets.as_record(sheet, shown, cells)
    return replace(record, physical_traits=(*named, *unnamed), gifts=sheet["known_gifts"] or ())


SPREADSHEETS = replace(
    spreadsheets.SPREADSHEETS,
    headings={
        **spreadsheets.SPREADSHEETS.headings,
        "physical_traits": ("stamina traits",),
        "trait_count": ("physical", "number of traits"),
        "known_gifts": ("gift", "gifts known", "disciplines", "discipline"),
    },
    examples={
        "physical_traits": "“Robust 2, Quick”, or how many",
        "known_gifts": "“Razor Claws, Theurge: Mother’s Touch”",
    },
    names_or_count=dict.fromkeys(
        ("physical", "physicaltraits"), ("physical_traits", "trait_count")
    ),
    as_record=_as_record,
)
