"""What people write in a spreadsheet of World of Darkness characters."""

from collections.abc import Mapping
from typing import Any

from rules.core.display import Description
from rules.core.fields import Number
from rules.core.records import CREATURES, Record
from rules.core.spreadsheets import Row, SpreadsheetRules, bare
from rules.wod.garou import BREED_FORMS

GENERATION = Number("generation", "Generation", 1, 99)
FERA = (
    *("shifter", "ajaba", "ananasi", "bastet", "corax", "gurahl", "kitsune"),
    *("mokole", "nagah", "nuwisha", "ratkin", "rokea"),
)
CREATURE_WORDS = {
    **{creature: creature for creature in CREATURES},
    **dict.fromkeys(FERA, "fera"),
    "garou": "werewolf",
    "human": "mortal",
    "kinfolk": "mortal",
    "ghoul": "mortal",
    "kindred": "vampire",
    **dict.fromkeys(("other", "fomor", "spirit"), "various"),
}
# With no kind to say that she is Fera, any other word is more likely a slip than an animal.
ANIMAL_BREEDS = (
    *("arachnid", "corvid", "feline", "hyaenid", "latrani", "rodens"),
    *("roko", "squamus", "suchid", "ursine", "vasuki"),
)


def _natures(row: Row) -> dict[str, Record]:
    cells, records = row.cells, {}
    creature = CREATURE_WORDS.get(bare(cells.get("kind", "")[:80]))
    if "breed" in row.unrecognised:
        said = bare(cells["breed"][:80])
        if creature == "fera" or any(breed in said for breed in (*BREED_FORMS, *ANIMAL_BREEDS)):
            records["breed"] = Record("fera", cells["breed"])
    if "kind" in row.unrecognised and creature:
        records["kind"] = Record(creature)
    elif "generation" in cells and not cells.keys() & {"kind", "breed"}:
        # It says what she is even where the sheet has no place for it.
        records["kind"] = Record("vampire", generation=row.value_of(GENERATION))
    return records


def as_record(sheet: Mapping[str, Any], shown: Description, cells: Mapping[str, str]) -> Record:
    full = {name: sheet.get(name) or 0 for name in ("rage", "gnosis", "willpower")}
    # It may follow from her generation, and every tabletop sheet holds a figure for it.
    full["blood"] = next((pool.full or 0 for pool in shown.pools if pool.key == "blood"), 0)
    animal = "" if "breed_name" in cells else sheet.get("breed_name")
    return Record(
        sheet["kind"],
        (animal or sheet["breed"].title()) if "breed" in cells else "",
        pools={name: (size, size) for name, size in full.items()},
        generation=sheet.get("generation") or 0,
    )


SPREADSHEETS = SpreadsheetRules(
    headings={
        "kind": ("type", "character type", "creature", "creature type", "species"),
        "generation": ("gen",),
        "willpower": ("will", "wp"),
        "blood": ("blood pool",),
    },
    extra_columns=(GENERATION,),
    natures=_natures,
    as_record=as_record,
)
