"""What the names on a sheet's list of Gifts or Disciplines stand for."""

import re
from functools import lru_cache, partial

from rules.core.powers import look_up
from rules.core.presets import Item, PresetList, plain
from rules.core.records import without_source
from rules.minds_eye import own_lists, power_lists
from rules.minds_eye.house import House
from rules.minds_eye.power_lists import DISCIPLINES
from rules.minds_eye.power_names import match
from rules.minds_eye.state import State

CELERITY = "Celerity"
BASIC_LEVELS = 2
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
NUMERAL = rf"(\d|{'|'.join(reversed(ROMAN))})"
# “Potence 3”, and “I Alacrity”.
TO_A_LEVEL = re.compile(rf"([a-z]+?)[ :]+[x×]? ?\(?{NUMERAL}\)?", re.IGNORECASE)
NUMBERED = re.compile(rf"{NUMERAL}[ .:-]+(.+)")


def tidy(written: str) -> str:
    """Without its source, unless only that shows it to be an elder power of Celerity."""
    name = without_source(written)
    *sources, _ = (part.strip() for part in written.rstrip(": ").split(":"))
    if sources and re.fullmatch(NUMERAL, name):
        return f"{sources[-1]} {name}"
    if (numbered := NUMBERED.fullmatch(name)) and _is_a_discipline(numbered[2]):
        return numbered[2]
    is_elder = plain(CELERITY) in map(plain, sources) and not _is_a_discipline(name)
    return f"{CELERITY}: {name}" if is_elder and plain(name) != plain(CELERITY) else name


@lru_cache(maxsize=1024)
def names(known: tuple[str, ...] | None) -> tuple[str, ...]:
    """One for each power, however the sheet abbreviates them."""
    found: dict[str, str] = {}
    for written in known or ():
        for name in _spelt_out(tidy(written)):
            found.setdefault(match(name), name)
    return tuple(found.values())


def items(state: State, house: House) -> tuple[Item, ...]:
    return looked_up(state.sheet.known_gifts, power_lists.lists_for(state), house.lists)


@lru_cache(maxsize=1024)
def looked_up(
    known: tuple[str, ...] | None, lists: tuple[PresetList, ...], own: str
) -> tuple[Item, ...]:
    """Only those figures are sure to be the chronicle's that `House.lists` carries, as `own`."""
    found = (look_up(name, lists, partial(own_lists.index, own)) for name in names(known))
    return tuple({item["source"]: item for item in found if item}.values())


def levels_of(discipline: str, highest: int) -> list[str]:
    its = (each for each in DISCIPLINES.defaults if plain(each["discipline"]) == plain(discipline))
    return [each["source"] for each in its if each["level"] <= highest]


def knows(state: State, house: House, name: str) -> bool:
    hers = *names(state.sheet.known_gifts), *(each["source"] for each in items(state, house))
    return match(name) in map(match, hers)


def _is_a_discipline(name: str) -> bool:
    return match(name) in DISCIPLINES.index({})


def _spelt_out(name: str) -> list[str]:
    if to_a_level := TO_A_LEVEL.fullmatch(name):
        discipline, numeral = to_a_level.groups()
        highest = int(numeral) if numeral.isdecimal() else ROMAN.index(numeral.upper()) + 1
        if levels := levels_of(discipline, highest):
            return levels
    if plain(name) == plain(CELERITY):
        return levels_of(CELERITY, BASIC_LEVELS)
    if name.startswith(f"{CELERITY}:"):
        return [*levels_of(CELERITY, len(ROMAN)), name]
    return [name]
