"""How a chronicle from before format 3 takes the corrected defaults.

One that never changed a default gets the correction, and one that did keeps its own.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.core import codec
from rules.core.presets import SAME_AS, Item, StoredLists, plain, those_set
from rules.minds_eye.house import House
from rules.minds_eye.power_lists import DISCIPLINES, GIFTS, USUAL
from rules.minds_eye.scar_list import SCAR_LIST
from rules.minds_eye.weapons import WEAPONS
from rules.parts.scar_list import figure, listed

OLD_HOUSE = {
    "glabro_traits": 3,
    "crinos_traits": 8,
    "hispo_traits": 6,
    "lupus_traits": 4,
    "frenzy_lifts_penalties": False,
}
OLD_CLUB = {"source": "Club", "bashing": 2}
OLD_IN_HAND = {"Knife": 2, "Club": 2, "Pistol": 2, "Sword": 3, "Axe": 3, "Rifle": 3}
_ONCE = {"lasts": "once", "levels": 1}
_OWN = {"on": "self", "lasts": "scene"}
OLD_GIFTS = (
    {"source": "Mother’s Touch", "gnosis": 1, "on": "another", **_ONCE}
    | {"supernatural": True, "reaches_aggravated": True},
    {"source": "Medical care", "on": "anyone", **_ONCE},
    {"source": "Resist Pain", "willpower": 1, **_OWN, "painless": True},
    {"source": "Razor Claws", "rage": 1, **_OWN, "claws": 1},
    {"source": "Luna’s Armor", "gnosis": 1, **_OWN, "healthy": 2},
    {"source": "Spirit of the Fray", "on": "self", "lasts": "ended", "first": True},
)
OLD_SCARS = (
    listed("superficial", "Claw furrows", "", None, "Pale ridges where no fur grows back."),
    listed("superficial", "Notched ear", "", None, "A piece is missing from one ear."),
    listed("superficial", "Burn patch", "", None, "Shiny, hairless skin the size of a hand."),
    listed(
        "minor",
        "Lost fingers",
        "One trait down on fine work.",
        None,
        "Two fingers end at the knuckle.",
    ),
    listed(
        "minor",
        "Rasping voice",
        "One trait down to howl or orate.",
        None,
        "The throat healed crooked.",
    ),
    listed("minor", "Stiff knee", "One trait down in a chase.", None, "It locks in the cold."),
    listed(
        "major", "Blind eye", "Two traits down where sight matters.", None, "It has healed white."
    ),
    listed("major", "Withered arm", "No two-handed weapons.", None, "It hangs weak in every form."),
    listed(
        "major",
        "Crushed lung",
        "Two traits down on endurance.",
        None,
        "Every long breath whistles.",
    ),
)
# What those effects say. A migration gives them to the scars that had them, so they never change.
OLD_FIGURES = {
    "One trait down on fine work.": figure(1, "physical", "on fine work"),
    "One trait down to howl or orate.": figure(1, "social", "to howl or orate"),
    "One trait down in a chase.": figure(1, "physical", "in a chase"),
    "Two traits down where sight matters.": figure(2, "physical", "where sight matters"),
    "Two traits down on endurance.": figure(2, "physical", "on endurance"),
}

codec.upgrade(
    House, 3, lambda data: OLD_HOUSE | data | {"before_format_3": True, "challenges": False}
)


def corrected(house: House) -> House:
    if not house.before_format_3:
        return house
    unchanged = (name for name, old in OLD_HOUSE.items() if getattr(house, name) == old)
    return replace(house, before_format_3=False, **{n: getattr(House, n) for n in unchanged})


def corrected_lists(stored: StoredLists, stored_format: int) -> StoredLists:
    """An item from format 3 has all its fields, so one that lacks a new field is older."""
    lists = dict(stored)
    in_hand, weapons = lists.pop("in_hand", None), lists.get(WEAPONS.key)
    if in_hand is not None or any(not each.keys() & {"traits", SAME_AS} for each in weapons or ()):
        lists[WEAPONS.key] = _one_list(weapons, in_hand)
    gifts = lists.get(GIFTS.key, ())
    if any("reminder" not in each and SAME_AS not in each for each in gifts):
        lists |= _own_powers(gifts)
    if stored_format < 3:
        lists[SCAR_LIST.key] = _with_the_books_scars(lists.get(SCAR_LIST.key, OLD_SCARS))
    return lists


def _with_the_books_scars(own: Sequence[Item]) -> list[Item]:
    taken = {SCAR_LIST.match(each["name"]) for each in own}
    new = (each for each in SCAR_LIST.defaults if SCAR_LIST.match(each["name"]) not in taken)
    return [*({**each, **OLD_FIGURES.get(each["effect"], {})} for each in own), *new]


def _one_list(weapons: Sequence[Item] | None, in_hand: Sequence[Item] | None) -> list[Item]:
    """One list had the damage, and the other the traits. Either is None if it was never edited."""
    usual = WEAPONS.index({})
    held = OLD_IN_HAND if in_hand is None else {w["name"]: w.get("traits") or 0 for w in in_hand}
    if weapons is None:
        weapons = [each for each in WEAPONS.defaults if not each.get("seldom")]
    found = [_completed(weapon, usual.get(plain(weapon["source"]), {})) for weapon in weapons]

    only_held = (name for name, traits in held.items() if traits)
    shipped_since = (each["source"] for each in WEAPONS.defaults if each.get("seldom"))
    for name in (*only_held, *shipped_since):
        if all(plain(each["source"]) != plain(name) for each in found):
            like = usual.get(plain(name), {})
            found.append({"traits": 0, **like, "source": name, "seldom": True})

    added = {plain(name): traits for name, traits in held.items()}
    return [{**w, "traits": added.get(plain(w["source"]), w["traits"])} for w in found]


def _completed(weapon: Item, usual: Item) -> Item:
    # Format 1 had no tick for teeth and claws.
    natural = bool(re.search(r"(?i)\b(bite|claws?|teeth|fangs?)\b", weapon["source"]))
    new = {"natural": natural, "traits": usual.get("traits", 0), "retest": usual.get("retest", "")}
    return {**new, **(usual if those_set(weapon) == OLD_CLUB else weapon)}


def _own_powers(listed: Sequence[Item]) -> StoredLists:
    """Gifts and Disciplines were one list. The Gifts serve anyone, so a doubtful one stays."""
    gifts, disciplines = [], []
    # Format 1 listed only healing, which was free and could go to anyone.
    for power in ({**USUAL, "on": "anyone", **each} for each in listed):
        if those_set(power) in OLD_GIFTS:
            continue
        key = GIFTS.match(power["source"])
        is_a_gift, is_a_discipline = key in GIFTS.index({}), key in DISCIPLINES.index({})
        if is_a_discipline and (power.get("blood") or not is_a_gift):
            disciplines.append(power)
        if not (is_a_discipline and power.get("blood")):
            gifts.append(power)
    return {GIFTS.key: gifts, DISCIPLINES.key: disciplines}
