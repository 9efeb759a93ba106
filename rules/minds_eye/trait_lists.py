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
    lent = () if house.before_format_3 else unspent_of_form(state, house)
    return sorted(
        [*(Trait(name, True) for name in lent), *own],
        key=lambda t: (is_stamina(t, state, house), not t.of_form, t.name != UNNAMED_TRAIT),
    )


def is_stamina(trait: Trait, state: State, house: House) -> bool:
    """On a sheet that names none, any of her own may be one."""
    if state.sheet.physical_traits is None and not trait.of_form:
        return True
    return _key(trait.name) in _keys(house.stamina_traits)


def stamina_left(state: State, house: House) -> list[Trait] | None:
    """Her form's first. None is untracked."""
    if state.sheet.traits is None:
        return None
    return [trait for trait in left(state, house) if is_stamina(trait, state, house)]


def stamina_in_all(state: State, house: House) -> int:
    own = map(Trait, state.sheet.traits or ())
    lent = (Trait(name, True) for name in of_form(state, house))
    return sum(is_stamina(trait, state, house) for trait in (*own, *lent))


def lacks_stamina(state: State, house: House) -> bool:
    """In every form, so that she can never Rage-Heal."""
    sheet = state.sheet
    if not state.shifter or sheet.minor or sheet.traits is None or house.rage_heal_costs != "trait":
        return False
    lent = (Trait(name, True) for form, _ in FORMS for name in by_name(house.traits_of(form)))
    return not any(is_stamina(trait, state, house) for trait in (*map(Trait, sheet.traits), *lent))


def level_of(state: State, ability: str) -> int:
    """As her sheet has it, whatever she has spent."""
    return list(map(plain, state.sheet.abilities or ())).count(plain(ability))


def _without(names: Iterable[str], spent: tuple[str, ...]) -> list[str]:
    return list((Counter(names) - Counter(spent)).elements() if spent else names)


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return plain_name(name).casefold()


@lru_cache(maxsize=64)
def _keys(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(_key, names))
