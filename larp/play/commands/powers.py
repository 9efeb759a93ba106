"""Matching the Gifts on a sheet with the chronicle's list, and whom each can be used on."""

from collections.abc import Mapping
from typing import Any

from larp.models import Character, Chronicle
from larp.play.commands.reach import within_reach
from rules.core.actions import Powers
from rules.core.fields import Flag

Item = Mapping[str, Any]


def plain(name: str) -> str:
    """Sheets and lists differ in case and in apostrophes."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def listed(chronicle: Chronicle) -> dict[str, Item]:
    """By plain name."""
    powers = chronicle.system.powers
    items = chronicle.presets(powers.listed) if powers else {}
    return {plain(name): item for name, item in items.items()}


def values(powers: Powers, item: Item) -> dict[str, Any]:
    """The command's arguments. A tick that an item lacks is off."""
    unticked = {field.name: False for field in powers.listed.fields if isinstance(field, Flag)}
    return {name: value for name, value in {**unticked, **item}.items() if name != "on"}


def reach(user: Character, item: Item, staff: bool) -> dict[Character, str]:
    """Each with the name by which the sender knows her."""
    return {
        each: each.name if staff else as_known_to(user, each)
        for each in within_reach(user, hidden_too=staff)
        if each != user or item["on"] == "anyone"
    }


def as_known_to(viewer: Character, character: Character) -> str:
    return "Myself" if character == viewer else character.shown_name
