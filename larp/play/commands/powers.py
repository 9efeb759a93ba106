"""Matching the Gifts on a sheet with the chronicle's list, and whom each can be used on."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from larp.models import Character, Chronicle
from larp.play.commands.reach import within_reach
from rules.core.actions import Action, Powers, plain
from rules.core.fields import Flag
from rules.parts.doers import HEALER

Item = Mapping[str, Any]


def listed(chronicle: Chronicle) -> dict[str, Item]:
    """By plain name."""
    powers = chronicle.system.powers
    items = chronicle.presets(powers.listed) if powers else {}
    return {plain(name): item for name, item in items.items()}


def values(powers: Powers, item: Item) -> dict[str, Any]:
    """The command's arguments. A tick that an item lacks is off."""
    unticked = {field.name: False for field in powers.listed.fields if isinstance(field, Flag)}
    return {**unticked, **item}


def actions(chronicle: Chronicle) -> list[Action]:
    """Each of the list as an action on whoever receives it, for a storyteller."""
    if (powers := chronicle.system.powers) is None:
        return []
    found = []
    for name, item in chronicle.presets(powers.listed).items():
        user = replace(HEALER, label="Used by", required=item["on"] == "another")
        asked, fixed = () if item["on"] == "self" else (user,), tuple(values(powers, item).items())
        found.append(Action(f"power:{name}", name, powers.command, asked, fixed))
    return found


def reach(user: Character, item: Item, staff: bool) -> dict[Character, str]:
    """Each with the name by which the sender knows her."""
    return {
        each: each.name if staff else as_known_to(user, each)
        for each in within_reach(user, hidden_too=staff)
        if each != user or item["on"] == "anyone"
    }


def as_known_to(viewer: Character, character: Character) -> str:
    return "Myself" if character == viewer else character.shown_name
