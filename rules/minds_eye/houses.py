"""The rules that a chronicle starts from, and what its house rules carry of its lists."""

from dataclasses import replace

from rules.core.presets import SAME_AS, Item, StoredLists, those_set
from rules.core.system import HouseRules
from rules.minds_eye import own_lists, power_names, upgrades
from rules.minds_eye.always_on import is_always_on
from rules.minds_eye.armor_list import ARMOR
from rules.minds_eye.house import BASES, House
from rules.minds_eye.power_lists import DISCIPLINES, GIFTS
from rules.minds_eye.vampire import celerity


def with_lists(house: House, stored: StoredLists) -> House:
    """Every entry stores them, so any power that a command brings with it is left out."""
    lists = _read_by_the_rules(stored)
    if ARMOR.key in stored:
        lists[ARMOR.key] = list(stored[ARMOR.key])
    packed = own_lists.packed(lists)
    return house if packed == house.lists else replace(house, lists=packed)


def _read_by_the_rules(stored: StoredLists) -> dict[str, list[Item]]:
    """Each of the chronicle's own that is, or hides, one that no command brings; and each alias."""
    usual, match = [each.index({}) for each in (GIFTS, DISCIPLINES)], power_names.match
    own = {each.key: stored.get(each.key, ()) for each in (GIFTS, DISCIPLINES)}
    renamed = {match(p[SAME_AS]) for powers in own.values() for p in powers if p.get(SAME_AS)}

    def is_read(power: Item) -> bool:
        key = match(power["source"])
        namesakes = power, *(each.get(key, {}) for each in usual)
        return any(map(_needs_no_command, namesakes)) or SAME_AS in power or key in renamed

    read = {key: [those_set(p) for p in powers if is_read(p)] for key, powers in own.items()}
    return {key: powers for key, powers in read.items() if powers}


def _needs_no_command(power: Item) -> bool:
    return bool(is_always_on(power) or celerity.is_a_level(power) or power.get("gives_retest"))


HOUSES = HouseRules(
    BASES,
    upgrades.corrected,
    upgrades.corrected_lists,
    with_lists,
    lambda house: own_lists.unpacked(house.lists),
)
