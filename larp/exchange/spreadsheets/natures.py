"""A kind or a breed in other words than the sheet's own, read as it would be from Grapevine."""

from collections.abc import Sequence
from typing import Any

from larp.exchange.grapevine.characters import CREATURES
from larp.exchange.spreadsheets.columns import GENERATION, bare, option_named, value_of
from larp.models import Chronicle
from rules.core.fields import Choice, Field
from rules.core.records import Record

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


def read(
    chronicle: Chronicle, fields: Sequence[Field], cells: dict[str, str]
) -> tuple[dict[str, Any], dict[str, str], list[str]]:
    """The values that such words give, the cells that are left, and what was assumed."""
    choices = {f.name: f for f in fields if isinstance(f, Choice) and f.name in cells}
    foreign = {name: f for name, f in choices.items() if not option_named(f, cells[name])}
    creature = CREATURE_WORDS.get(bare(cells.get("kind", "")[:80]))
    records = {}
    if "breed" in foreign:
        said, own = bare(cells["breed"][:80]), (value for value, _ in foreign["breed"].options)
        if creature == "fera" or any(breed in said for breed in (*own, *ANIMAL_BREEDS)):
            records["breed"] = Record("fera", cells["breed"])
    if "kind" in foreign and creature:
        records["kind"] = Record(creature)
    elif "generation" in cells and not choices.keys() & {"kind", "breed"}:
        # It says what she is even where the sheet has no place for it.
        records["kind"] = Record("vampire", generation=value_of(GENERATION, cells["generation"]))

    values, assumed = {}, []
    for name, record in records.items():
        imported = chronicle.system.sheets.from_record(record, chronicle.house)
        for field in fields:
            if field.name.startswith(name) and field.name in imported.given:
                values[field.name] = value_of(field, imported.given[field.name])
        # The rest are about what a Grapevine file would have held besides.
        assumed += [note for note in imported.assumed if (record.breed or record.creature) in note]
    return values, {name: cells[name] for name in cells if name not in records}, assumed
