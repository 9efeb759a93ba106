"""The chronicle's one list of weapons, and those on a sheet."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from rules.core.display import counted
from rules.core.fields import Flag, Number, Text
from rules.core.outcome import Refusal, check_range
from rules.core.presets import Item, PresetList, plain
from rules.core.system import WeaponRules
from rules.minds_eye import equipment
from rules.minds_eye.declaring import BRAWL, MOST_ADDED
from rules.minds_eye.hit import HEAVIEST_HIT
from rules.minds_eye.state import State, Work
from rules.minds_eye.track import MARK_NAMES

FEW = (1, 2, 3, 4, 5)
NAME = Text("source", "Name", required=True, longest=equipment.LONGEST_NAME)
DAMAGE = tuple(
    Number(name, name.title(), 0, HEAVIEST_HIT, blank=0, quick=FEW)
    for name in reversed(MARK_NAMES.values())
)
HIT_FLAGS = (Flag("silver", "Silver"), Flag("ignores_armor", "Ignores armor"))
NATURAL = Flag("natural", "Teeth or claws", help="Some of an attacker’s Gifts add to these.")
IN_HAND = (
    Number("traits", "Traits added", 0, MOST_ADDED, blank=0),
    Text("retest", "Ability that retests it", longest=40),
)
SELDOM = Flag("seldom", "Seldom used", help="It is offered one tap further away.")
FORM_ATTACKS = {"crinos": "Claws", "hispo": "Claws", "lupus": "Wolf bite"}
FIST = "Fist"
AMOUNT = re.compile(r"(\d{1,3}) ?(b|bashing|l|lethal|a|agg|aggravated)")
TRAITS = re.compile(r"\+(\d{1,3})(?: traits?)?|(\d{1,3}) traits?")
EXAMPLE = "Fang dagger (+2, 1 aggravated, Melee)"


def damage_in_words(weapon: Item) -> str:
    parts = [f"{weapon[name]} {name}" for name in MARK_NAMES.values() if weapon.get(name)]
    flags = [flag.label.lower() for flag in HIT_FLAGS if weapon.get(flag.name)]
    return ", ".join([" + ".join(parts), *flags]) if parts else ""


def in_hand_in_words(weapon: Item) -> str:
    added = f"+{counted(traits, 'trait')}" if (traits := weapon.get("traits")) else ""
    return ", ".join(filter(None, [added, weapon.get("retest")]))


def written(weapon: Item) -> str:
    """For a sheet, with figures of its own."""
    added = f"+{weapon.get('traits', 0)}"
    natural = NATURAL.label.lower() * bool(weapon.get("natural"))
    figures = [added, damage_in_words(weapon), natural, weapon.get("retest")]
    return f"{weapon['source']} ({', '.join(filter(None, figures))})"


@lru_cache(maxsize=1024)
def read(text: str) -> Item:
    """One with no figures of its own has only its name. Raises Refusal."""
    name, figures = equipment.split(text)
    flags = {plain(flag.label): flag.name for flag in (*HIT_FLAGS, NATURAL)}
    weapon: dict[str, Any] = {"source": name}
    for figure in figures:
        if amount := AMOUNT.fullmatch(figure.lower()):
            check_range(f"The damage of {name}", int(amount[1]), 0, HEAVIEST_HIT)
            weapon[MARK_NAMES[amount[2][0].upper()]] = int(amount[1])
        elif added := TRAITS.fullmatch(figure.lower()):
            weapon["traits"] = int(added[1] or added[2])
            check_range(f"The traits of {name}", weapon["traits"], 0, MOST_ADDED)
        elif plain(figure) in flags:
            weapon[flags[plain(figure)]] = True
        elif re.search(r"\d", figure) or "retest" in weapon or len(figure) > 40:
            reason = f"“{figure}” is unclear in {name}. Write a weapon as “{EXAMPLE}”."
            raise Refusal(reason, code="invalid")
        else:
            weapon["retest"] = figure
    return weapon


def carried(state: State, listed: Mapping[str, Item]) -> tuple[Item, ...]:
    own = map(read, state.sheet.weapons or ())
    return tuple(each if len(each) > 1 else listed.get(plain(each["source"]), each) for each in own)


def natural(state: State, listed: Mapping[str, Item]) -> tuple[Item, ...]:
    name = plain(FORM_ATTACKS.get(state.form, FIST) if state.shifter else FIST)
    return (listed.get(name) or WEAPONS.index({})[name],)


def attacks(state: State, from_block: Iterable[Item], listed: Mapping[str, Item]) -> list[Item]:
    """All her own, each once. A weapon in her hand is hers, even if her sheet lacks it."""
    held = state.in_hand and listed.get(plain(state.in_hand.name))
    blocks = (_in_hand_as(state, each, listed) for each in from_block)
    found: dict[str, Item] = {}
    for weapon in (*blocks, *natural(state, listed), *carried(state, listed), held):
        if weapon and damage_in_words(weapon):
            found.setdefault(plain(weapon["source"]), weapon)
    return list(found.values()) or [WEAPONS.index({})[plain(FIST)]]


def _in_hand_as(state: State, attack: Item, listed: Mapping[str, Item]) -> Item:
    """A stat block's attack has only its damage. The rest is that of the weapon that it names."""
    name, held = plain(attack["source"]), state.in_hand
    like = listed.get(name) or {"retest": BRAWL * bool(attack.get("natural"))}
    traits = like.get("traits", 0)
    if held and not attack.get("natural") and (plain(held.name) == name or name not in listed):
        traits = held.traits
    return {**attack, "traits": traits, "retest": like.get("retest", "")}


def follow_sheet(work: Work, before: State) -> None:
    """One whose line has changed or gone leaves her hand."""
    gone = set(before.sheet.weapons or ()).difference(work.state.sheet.weapons or ())
    held = work.state.in_hand
    if held and plain(held.name) in (plain(read(text)["source"]) for text in gone):
        work.set(in_hand=None)


def _only_named(state: State) -> list[str]:
    return [each["source"] for each in map(read, state.sheet.weapons or ()) if len(each) == 1]


def _weapon(name: str, traits: int, retest: str, **more: object) -> Item:
    return {"source": name, "traits": traits, "retest": retest, **more}


WEAPONS = PresetList(
    "weapons",
    "Weapons",
    (NAME, *DAMAGE, *HIT_FLAGS, NATURAL, *IN_HAND, SELDOM),
    (
        _weapon(FIST, 0, BRAWL, bashing=1),
        _weapon("Knife", 2, "Melee", lethal=1),
        _weapon("Gun", 2, "Firearms", lethal=2),
        _weapon("Wolf bite", 0, BRAWL, lethal=1, natural=True),
        _weapon("Claws", 0, BRAWL, aggravated=2, natural=True),
        _weapon("Fire", 0, "", aggravated=1),
        _weapon("Club", 2, "Melee", bashing=1),
        _weapon("Sword", 3, "Melee", lethal=2),
        _weapon("Silver", 0, "", lethal=2, silver=True),
        _weapon("Stake", 2, "Melee", lethal=1, seldom=True),
        _weapon("Axe", 3, "Melee", lethal=2, seldom=True),
        _weapon("Klaive", 3, "Melee", aggravated=2, silver=True, seldom=True),
        _weapon("Grand klaive", 5, "Melee", aggravated=2, silver=True, seldom=True),
        _weapon("Pistol", 2, "Firearms", lethal=2, seldom=True),
        _weapon("Rifle", 3, "Firearms", lethal=2, seldom=True),
        _weapon("Shotgun", 3, "Firearms", lethal=2, seldom=True),
    ),
    damage_in_words,
    more=in_hand_in_words,
    named_on=_only_named,
)
RULES = WeaponRules[State](
    carried,
    natural,
    wield="wield",
    in_hand=lambda state: state.in_hand.name if state.in_hand else "",
    is_seldom_used=lambda weapon: bool(weapon.get("seldom")),
)
