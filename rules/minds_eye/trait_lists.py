"""The traits and Abilities that she has, her form's included, and those that she has left."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.core.presets import plain
from rules.minds_eye.house import House
from rules.minds_eye.state import UNNAMED_TRAIT, Listed, State, by_name
from rules.wod.garou import FORMS

# Some troupes write “Sta: Robust”, or “Robust (E)” for one bought with experience.
CATEGORY = re.compile(
    r"^(?:str|dex|sta|cha|man|app|per|int|wit|misc)[a-z]*\.? ?(?::|- ) ?(?=\S)", re.IGNORECASE
)
REMARK = re.compile(r"(?<=\S) ?[(\[][^()\[\]]*[)\]]$")


class Trait(NamedTuple):
    name: str
    of_form: bool = False


def plain_name(written: str) -> str:
    return REMARK.sub("", CATEGORY.sub("", written))


def unspent(state: State, kind: Listed = "physical") -> list[str]:
    """Her own."""
    return _without(state.sheet.listed(kind) or (), state.spent(kind))


def of_form(state: State, house: House) -> tuple[str, ...]:
    return by_name(house.traits_of(state.form)) if state.shifter else ()


def unspent_of_form(state: State, house: House) -> list[str]:
    return _without(of_form(state, house), state.form_traits_spent)


def left(state: State, house: House, kind: Listed = "physical") -> list[Trait]:
    """In the order in which she can best spare them."""
    own = [Trait(name) for name in unspent(state, kind)]
    if kind != "physical":
        return own
    traits = [*(Trait(name, True) for name in _spendable_of_form(state, house)), *own]
    return sorted(
        traits, key=lambda t: (is_stamina(t, state, house), not t.of_form, t.name != UNNAMED_TRAIT)
    )


def is_stamina(trait: Trait, state: State, house: House) -> bool:
    return trait.name in (_form_stamina if trait.of_form else _own_stamina)(state, house)


def stamina_left(state: State, house: House) -> list[Trait] | None:
    """Her form's first. None is untracked."""
    if state.sheet.traits is None:
        return None
    lent = _stamina(tuple(_spendable_of_form(state, house)), house.stamina_traits)
    own = _without(_own_stamina(state, house), state.traits_spent)
    return [*(Trait(name, True) for name in lent), *map(Trait, own)]


def stamina_in_all(state: State, house: House) -> int:
    return len(_own_stamina(state, house) + _form_stamina(state, house))


def lacks_stamina(state: State, house: House) -> bool:
    """In every form, so that she can never Rage-Heal."""
    sheet = state.sheet
    if not state.shifter or sheet.minor or sheet.traits is None or house.rage_heal_costs != "trait":
        return False
    lent = (_stamina(by_name(house.traits_of(form)), house.stamina_traits) for form, _ in FORMS)
    return not (_own_stamina(state, house) or any(lent))


def level_of(state: State, ability: str) -> int:
    """As her sheet has it, whatever she has spent."""
    return list(map(plain, state.sheet.abilities or ())).count(plain(ability))


def _without(names: Iterable[str], spent: tuple[str, ...]) -> list[str]:
    return list((Counter(names) - Counter(spent)).elements() if spent else names)


def _spendable_of_form(state: State, house: House) -> list[str]:
    return [] if house.before_format_3 else unspent_of_form(state, house)


def _form_stamina(state: State, house: House) -> tuple[str, ...]:
    return _stamina(of_form(state, house), house.stamina_traits)


def _own_stamina(state: State, house: House) -> tuple[str, ...]:
    """On a sheet that names no trait, any may be one."""
    named = state.sheet.physical_traits
    return (state.sheet.traits or ()) if named is None else _stamina(named, house.stamina_traits)


@lru_cache(maxsize=1024)
def _stamina(names: tuple[str, ...], listed: tuple[str, ...]) -> tuple[str, ...]:
    keys = {plain_name(each).casefold() for each in listed}
    return tuple(name for name in names if plain_name(name).casefold() in keys)
