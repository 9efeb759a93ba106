"""Rage, Willpower and Stamina traits: spent, regained and refreshed."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.minds_eye.house import House
from rules.minds_eye.state import State, Work

LARGEST_POOL = 99

PoolName = Literal["rage", "willpower"]


@dataclass(frozen=True)
class Spend(Command):
    verb = "spend"
    pool: PoolName
    points: int = 1


@dataclass(frozen=True)
class Regain(Command):
    verb = "regain"
    pool: PoolName
    points: int = 1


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


def pay(work: Work, pool: PoolName, points: int = 1) -> None:
    """An untracked pool can always pay. By ruling, a short one pays what it has."""
    left = getattr(work.state, pool)
    if left is None:
        work.note("spent_untracked", pool=pool.title(), points=points)
        return
    short = f"Only {left} {pool.title()} left." if left else f"No {pool.title()} left."
    work.require(left >= points, short)
    if paid := min(points, left):
        _adjust(work, pool, -paid)
        work.note("spent", pool=pool.title(), points=paid, left=left - paid)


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


def spend(work: Work, command: Spend) -> None:
    check_range("Points", command.points, 1, LARGEST_POOL)
    pay(work, command.pool, command.points)


def spend_trait(work: Work, command: SpendTrait) -> None:
    pay_trait(work, command.trait)


def regain(work: Work, command: Regain) -> None:
    check_range("Points", command.points, 1, LARGEST_POOL)
    label = command.pool.title()
    left, full = getattr(work.state, command.pool), getattr(work.state.sheet, command.pool)
    if left is None:
        raise Refusal(f"{label} is untracked. Give it a rating on the sheet first.")
    check_range(label, left + command.points, 0, LARGEST_POOL)
    work.require(left + command.points <= full, f"{label} is at {left} of {full}.")
    _adjust(work, command.pool, command.points)
    work.note("regained", pool=label, points=command.points, left=left + command.points)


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
    # Points held above the permanent rating are not taken away.
    if command.rage:
        work.set(rage_spent=min(before.rage_spent, 0))
    if command.willpower:
        work.set(willpower_spent=min(before.willpower_spent, 0))
    if command.stamina:
        work.set(traits_spent=())
    if command.armor:
        work.set(armor=tuple(replace(item, left=item.rating) for item in before.armor))
    if work.state != before:
        work.note("refreshed")


def _adjust(work: Work, pool: PoolName, change: int) -> None:
    work.set(**{f"{pool}_spent": getattr(work.state, f"{pool}_spent") - change})
