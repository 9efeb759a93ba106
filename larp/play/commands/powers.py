"""Matching the Gifts on a sheet with the chronicle's lists, and whom each can be used on."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from larp.models import Character, Chronicle
from larp.play.commands.reach import within_reach
from larp.text.names import natural
from rules.core.actions import Action
from rules.core.fields import Flag
from rules.core.powers import Powers, look_up
from rules.core.presets import Item
from rules.core.system import State
from rules.parts.doers import HEALER


class Known(NamedTuple):
    # As her sheet spells it.
    name: str
    # None if it is on no list.
    item: Item | None


def finder(chronicle: Chronicle) -> Callable[[State, str], Item | None]:
    """It gives what a name stands for on the sheet of a character with that state."""
    powers, index = chronicle.system.powers, chronicle.index
    return lambda state, name: look_up(name, powers.lists_for(state), index) if powers else None


def known(chronicle: Chronicle, state: State, names: Iterable[str]) -> list[Known]:
    """Two names for one item count once."""
    find, found = finder(chronicle), dict[object, Known]()
    for name in names:
        item = find(state, name)
        found.setdefault(id(item) if item else name, Known(name, item))
    return list(found.values())


def name_of(powers: Powers, item: Item) -> str:
    return str(item[powers.any_list.naming])


def in_words(chronicle: Chronicle, item: Item | None) -> str:
    powers = chronicle.system.powers
    return powers.any_list.in_full(item) if powers and item else ""


def values(powers: Powers, item: Item) -> dict[str, Any]:
    """The command's arguments. A tick that an item lacks is off."""
    unticked = {field.name: False for field in powers.any_list.fields if isinstance(field, Flag)}
    return {**unticked, **item}


def can_be_used(chronicle: Chronicle, powers: Powers, item: Item) -> bool:
    """By the command for powers."""
    return not (powers.is_always_on(item) or powers.own_button(item, chronicle.house))


def edited(chronicle: Chronicle, powers: Powers) -> list[Item]:
    """Those that the chronicle has changed or added."""
    own = chronicle.own_lists
    return [
        item
        for each in powers.lists
        for name, item in chronicle.presets(each).items()
        if any(name == stored[each.naming] for stored in own.get(each.key, ()))
    ]


def in_use(chronicle: Chronicle, powers: Powers) -> list[Item]:
    """By name: those that anyone knows, and the chronicle's own."""
    find, found = finder(chronicle), edited(chronicle, powers)
    for character in chronicle.characters.filter(retired=False):
        found += filter(None, (find(character.state, n) for n in character.describe().powers))
    by_name = {name_of(powers, item): item for item in found}
    return [by_name[name] for name in sorted(by_name, key=natural)]


def as_action(powers: Powers, item: Item) -> Action:
    """On whoever receives it, for a storyteller."""
    name, user = name_of(powers, item), replace(HEALER, label="Used by")
    by = () if item["on"] == "self" else (replace(user, required=item["on"] == "another"),)
    fixed = tuple(values(powers, item).items())
    return Action(f"power:{name}", name, powers.command, (*by, *powers.asks(item)), fixed)


def reach(user: Character, item: Item, staff: bool) -> dict[Character, str]:
    """Each with the name by which the sender knows her."""
    return {
        each: each.name if staff else as_known_to(user, each)
        for each in within_reach(user, hidden_too=staff)
        if each != user or item["on"] != "another"
    }


def as_known_to(viewer: Character, character: Character) -> str:
    return "Myself" if character == viewer else character.shown_name
