"""Physical traits: lost, spent, regained and refreshed."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.commands import Command
from rules.core.outcome import Refusal
from rules.minds_eye.house import House
from rules.minds_eye.state import POOLS, UNNAMED_TRAIT, State, Work
from rules.parts import pools

# Some troupes write “Sta: Robust”, or “Robust (E)” for one bought with experience.
CATEGORY = re.compile(
    r"^(?:str(?:ength)?|dex(?:terity)?|sta(?:m|mina)?|misc)\.? ?(?::|- ) ?(?=\S)", re.IGNORECASE
)
REMARK = re.compile(r"(?<=\S) ?[(\[][^()\[\]]*[)\]]$")


@dataclass(frozen=True)
class SpendTrait(Command):
    verb = "spend_trait"
    # Empty for the first that she has left.
    trait: str = ""


@dataclass(frozen=True)
class LoseTrait(Command):
    """With a challenge."""

    verb = "lose_trait"
    # Empty for whichever she can best spare.
    trait: str = ""


@dataclass(frozen=True)
class RegainTrait(Command):
    verb = "regain_trait"
    trait: str = ""


@dataclass(frozen=True)
class Refresh(Command):
    verb = "refresh"
    rage: bool = True
    willpower: bool = True
    stamina: bool = True
    armor: bool = False
    gnosis: bool = True
    # Feeding is played, so it is never taken for granted.
    blood: bool = False


def plain_name(written: str) -> str:
    return REMARK.sub("", CATEGORY.sub("", written))


def unspent(state: State) -> list[str]:
    return list((Counter(state.sheet.traits or ()) - Counter(state.traits_spent)).elements())


def stamina_traits(state: State, house: House) -> list[str] | None:
    """On a sheet that names none, any trait may be one."""
    if state.sheet.physical_traits is None:
        return None if state.sheet.traits is None else list(state.sheet.traits)
    listed = set(map(_key, house.stamina_traits))
    return [name for name in state.sheet.physical_traits if _key(name) in listed]


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return plain_name(name).casefold()


def stamina_left(state: State, house: House) -> list[str] | None:
    left = stamina_traits(state, house)
    for name in state.traits_spent:
        if left and name in left:
            left.remove(name)
    return left


def pay_trait(work: Work, trait: str) -> None:
    left = stamina_left(work.state, work.house)
    if left is None:
        work.note("spent_untracked", pool="Stamina trait", points=1)
    else:
        _use_up(work, trait, left, "Stamina", "spent_trait")


def _named(trait: str, among: list[str]) -> str | None:
    """With no name, the first."""
    return next((name for name in among if trait.casefold() in ("", name.casefold())), None)


def _use_up(work: Work, trait: str, left: list[str], kind: str, rule: str) -> None:
    held = _named(trait, left)
    work.require(held, f"No {trait or kind} trait left.", code="cannot_pay")
    if held:
        work.set(traits_spent=(*work.state.traits_spent, held))
        work.note(rule, trait=held)


def spend_trait(work: Work, command: SpendTrait) -> None:
    pay_trait(work, command.trait)


def need_tracked(state: State) -> tuple[str, ...]:
    if state.sheet.traits is None:
        raise Refusal("Traits are untracked. Put them on the sheet first.", code="untracked")
    return state.sheet.traits


def lose_trait(work: Work, command: LoseTrait) -> None:
    need_tracked(work.state)
    stamina = stamina_traits(work.state, work.house) or ()
    left = sorted(unspent(work.state), key=lambda name: (name in stamina, name != UNNAMED_TRAIT))
    _use_up(work, command.trait, left, "Physical", "lost_trait")


def lacks_stamina(state: State, house: House) -> bool:
    return state.shifter and not state.sheet.minor and stamina_traits(state, house) == []


def regain_trait(work: Work, command: RegainTrait) -> None:
    spent = list(work.state.traits_spent)
    trait = _named(command.trait, spent)
    if trait is None:
        raise Refusal(f"No {command.trait or 'Physical'} trait is spent.", code="not_applicable")
    spent.remove(trait)
    work.set(traits_spent=tuple(spent))
    work.note("regained_trait", trait=trait)


def anything_spent(state: State) -> bool:
    dented = any(item.left < item.rating for item in state.armor)
    return dented or bool(state.traits_spent) or any(pools.spent(state, p) > 0 for p in POOLS)


def refresh(work: Work, command: Refresh) -> None:
    before = work.state
    pools.refill(work, (pool for pool in POOLS if getattr(command, pool)))
    if command.stamina:
        work.set(traits_spent=())
    if command.armor:
        work.set(armor=tuple(replace(item, left=item.rating) for item in before.armor))
    if work.state != before:
        work.note("refreshed")
