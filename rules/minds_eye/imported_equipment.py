"""Weapons and armor from a file: by the file's own figures, or else by the chronicle's lists."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress

from rules.core import records
from rules.core.outcome import Refusal
from rules.core.presets import Item, StoredLists, plain
from rules.core.records import Equipment
from rules.minds_eye import armor_list, weapons
from rules.minds_eye.equipment import LONGEST_NAME
from rules.minds_eye.track import MARK_NAMES

ARMOR_LEVELS = "armor levels"
READERS: dict[str, Callable[[str], Item]] = {"weapons": weapons.read, "armor": armor_list.read}


def sort_out(
    equipment: Iterable[Equipment], lists: StoredLists, notes: list[str]
) -> dict[str, tuple[str, ...]]:
    """The lines for each of the sheet's two fields."""
    listed = weapons.WEAPONS.index(lists), armor_list.ARMOR.index(lists)
    lines: dict[str, list[str]] = {field: [] for field in READERS}
    unknown = []
    for item in equipment:
        for field, line in _possible_lines(item, *listed):
            # A sheet refuses figures that are out of range.
            with suppress(Refusal):
                READERS[field](line)
                lines[field].append(line)
                if len(item.name) > LONGEST_NAME:
                    notes.append(f"“{item.name}” is cut to “{_short(item.name)}”.")
                break
        else:
            unknown.append(item.name)
    notes += records.left_out("Equipment", unknown)
    return {field: tuple(dict.fromkeys(found)) for field, found in lines.items()}


def _possible_lines(
    item: Equipment, weapon_list: Mapping[str, Item], armor: Mapping[str, Item]
) -> Iterator[tuple[str, str]]:
    """Each with its field, the best first."""
    name, key = _short(item.name), plain(item.name)
    if item.amount and item.damage == ARMOR_LEVELS:
        yield "armor", armor_list.written(name, item.amount)
    elif item.amount and item.damage in MARK_NAMES.values():
        # The file does not say that a klaive is silver, or what retests it.
        like = {k: v for k, v in weapon_list.get(key, {}).items() if k not in MARK_NAMES.values()}
        own = {"source": name, "traits": item.bonus, item.damage: item.amount}
        yield "weapons", weapons.written(like | own)
    if key in weapon_list:
        yield "weapons", weapon_list[key]["source"]
    if key in armor:
        yield "armor", armor[key]["name"]


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}…"
