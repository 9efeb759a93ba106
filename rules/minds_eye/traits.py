"""Physical traits: spent, regained and refreshed."""

from dataclasses import dataclass, replace

from rules.commands import Command
from rules.core.outcome import Refusal
from rules.minds_eye.house import House
from rules.minds_eye.state import POOLS, State, Work
from rules.parts import pools


@dataclass(frozen=True)
class SpendTrait(Command):
    verb = "spend_trait"
    # Empty for the first that she has left.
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


def stamina_traits(state: State, house: House) -> list[str] | None:
    if state.sheet.physical_traits is None:
        return None
    listed = {name.casefold() for name in house.stamina_traits}
    return [name for name in state.sheet.physical_traits if name.casefold() in listed]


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
        return
    held = next((name for name in left if trait.casefold() in ("", name.casefold())), None)
    work.require(held, f"No {trait or 'Stamina'} trait left.")
    if held:
        work.set(traits_spent=(*work.state.traits_spent, held))
        work.note("spent_trait", trait=held)


def spend_trait(work: Work, command: SpendTrait) -> None:
    pay_trait(work, command.trait)


def regain_trait(work: Work, command: RegainTrait) -> None:
    spent = list(work.state.traits_spent)
    trait = next((name for name in spent if command.trait in ("", name)), None)
    if trait is None:
        raise Refusal(f"No {command.trait or 'Stamina'} trait is spent.")
    spent.remove(trait)
    work.set(traits_spent=tuple(spent))
    work.note("regained_trait", trait=trait)


def refresh(work: Work, command: Refresh) -> None:
    before = work.state
    pools.refill(work, (pool for pool in POOLS if getattr(command, pool)))
    if command.stamina:
        work.set(traits_spent=())
    if command.armor:
        work.set(armor=tuple(replace(item, left=item.rating) for item in before.armor))
    if work.state != before:
        work.note("refreshed")
