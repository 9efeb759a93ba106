"""The rules that a chronicle starts from, and what its house rules carry of its lists."""

from dataclasses import replace

from rules.core.presets import SAME_AS, Item, PresetList, StoredLists
from rules.core.system import HouseRules
from rules.minds_eye import own_lists, upgrades
from rules.minds_eye.always_on import is_always_on
from rules.minds_eye.armor_list import ARMOR
from rules.minds_eye.house import BASES, House
from rules.minds_eye.power_lists import DISCIPLINES, GIFTS
from rules.minds_eye.vampire import celerity


def with_lists(house: House, stored: StoredLists) -> House:
    """Every entry stores them, so any power that a command brings with it is left out."""
    needed = {each.key: _read_by_the_rules(each, stored) for each in (GIFTS, DISCIPLINES)}
    lists = {key: items for key, items in needed.items() if items}
    if ARMOR.key in stored:
        lists[ARMOR.key] = list(stored[ARMOR.key])
    packed = own_lists.packed(lists)
    return house if packed == house.lists else replace(house, lists=packed)


def _read_by_the_rules(powers: PresetList, stored: StoredLists) -> list[Item]:
    own, usual = stored.get(powers.key, ()), powers.index({})
    renamed = {powers.match(each[SAME_AS]) for each in own if each.get(SAME_AS)}

    def is_read(power: Item) -> bool:
        key = powers.match(power["source"])
        either = power, usual.get(key, {})
        unasked = any(is_always_on(each) or celerity.is_a_level(each) for each in either)
        return unasked or SAME_AS in power or key in renamed

    return [{k: v for k, v in each.items() if v} for each in own if is_read(each)]


HOUSES = HouseRules(BASES, upgrades.corrected, upgrades.corrected_lists, with_lists)
