"""Points that are spent and regained. A sheet has each rating, and a state what is spent of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, Protocol

from rules.commands import Command
from rules.core.actions import Action, Button, Who
from rules.core.display import Pool
from rules.core.outcome import Refusal, check_range
from rules.core.working import Working

LARGEST_POOL = 99

Name = Literal["rage", "gnosis", "willpower", "blood"]

PAYMENTS = ("spent", "spent_untracked")
SENTENCES = {
    "spent": "Spends {points} {pool}, {left} left.",
    "spent_untracked": "Spends {points} {pool} (untracked).",
    "regained": "Regains {points} {pool}, now {left}.",
    "pool_set": "{pool} set to {left}.",
}


class HasPools(Protocol):
    """For each of them, the state has `rage_spent` or the like."""

    @property
    def pools(self) -> tuple[Name, ...]: ...
    def rating(self, pool: Name) -> int | None:
        """None is untracked, which is not zero."""


Work = Working[HasPools, object]


@dataclass(frozen=True)
class Spend(Command):
    verb = "spend"
    pool: Name
    points: int = 1


@dataclass(frozen=True)
class Regain(Command):
    verb = "regain"
    pool: Name
    points: int = 1


def spent(state: HasPools, pool: Name) -> int:
    """Below zero when she holds more than her rating."""
    return getattr(state, f"{pool}_spent", 0)


def left(state: HasPools, pool: Name) -> int | None:
    full = state.rating(pool)
    return None if full is None else full - spent(state, pool)


def tracked(state: HasPools, pool: Name) -> int:
    """Her rating, for what cannot do without one."""
    _check_has(state, pool)
    if (full := state.rating(pool)) is None:
        raise Refusal(
            f"{pool.title()} is untracked. Give it a rating on the sheet first.", code="untracked"
        )
    return full


def left_after(state: HasPools, pool: Name, points_spent: int) -> int:
    """For a record that says what was spent, and not what is left."""
    full = tracked(state, pool)
    check_range(f"{pool.title()} spent", points_spent, 0, full)
    return full - points_spent


def spent_on_import(pool: str, permanent: int, temporary: int) -> dict[str, int]:
    """The field of a state that leaves her with a file's temporary rating."""
    check_range(f"Temporary {pool.title()}", temporary, 0, LARGEST_POOL)
    return {f"{pool}_spent": permanent - temporary}


def pay(work: Work, pool: Name, points: int = 1) -> None:
    """An untracked pool can always pay. By ruling, a short one pays what it has."""
    label, held = pool.title(), left(work.state, pool)
    if held is None:
        work.note("spent_untracked", pool=label, points=points)
        return
    work.require(
        held >= points,
        f"Only {held} {label} left." if held else f"No {label} left.",
        code="cannot_pay",
    )
    if paid := min(points, held):
        _set_spent(work, pool, spent(work.state, pool) + paid)
        work.note("spent", pool=label, points=paid, left=held - paid)


def check_spending(work: Work, command: Spend) -> None:
    check_range("Points", command.points, 1, LARGEST_POOL)
    _check_has(work.state, command.pool)


def spend(work: Work, command: Spend) -> None:
    check_spending(work, command)
    pay(work, command.pool, command.points)


def regain(work: Work, command: Regain) -> None:
    check_range("Points", command.points, 1, LARGEST_POOL)
    pool, full = command.pool, tracked(work.state, command.pool)
    held = full - spent(work.state, pool)
    check_range(pool.title(), now := held + command.points, 0, LARGEST_POOL)
    work.require(now <= full, f"{pool.title()} is at {held} of {full}.", code="not_applicable")
    gain(work, pool, command.points)


def gain(work: Work, pool: Name, points: int) -> None:
    """Even past the rating."""
    short = spent(work.state, pool) - points
    _set_spent(work, pool, short)
    work.note("regained", pool=pool.title(), points=points, left=tracked(work.state, pool) - short)


def set_left(work: Work, pool: Name, points: int) -> None:
    check_range(f"{pool.title()} left", points, 0, LARGEST_POOL)
    _set_spent(work, pool, tracked(work.state, pool) - points)
    work.note("pool_set", pool=pool.title(), left=points)


def refill(work: Work, pools: Iterable[Name]) -> None:
    """Points held above the rating are not taken away."""
    for pool in pools:
        _set_spent(work, pool, min(spent(work.state, pool), 0))


def follow_sheet(work: Work, pools: Iterable[Name]) -> None:
    """What was spent stays spent, as far as the new ratings reach."""
    for pool in pools:
        full = work.state.rating(pool)
        _set_spent(work, pool, 0 if full is None else min(spent(work.state, pool), full))


def shown(state: HasPools) -> list[Pool]:
    return [
        Pool(p, p.title(), left(state, p), state.rating(p), group=p.title(), column=_brief(p))
        for p in state.pools
    ]


@cache
def actions(pools: tuple[Name, ...]) -> tuple[Action, ...]:
    return tuple(
        Action(
            f"{command.verb}_{pool}", f"{command.verb.title()} 1 {pool.title()}", command,
            fixed=(("pool", pool),), who=Who.OWNER, group=pool.title(), several=True,
        )
        for pool in pools
        for command in (Spend, Regain)
    )  # fmt: skip


@cache
def buttons(pools: tuple[Name, ...], regaining: bool = True) -> tuple[Button, ...]:
    """For the board."""
    found = []
    for pool in pools:
        found.append(Button(f"{_brief(pool)} −1", f"spend_{pool}", shortcut=pool[0]))
        if regaining:
            found.append(Button(f"{_brief(pool)} +1", f"regain_{pool}", shortcut=pool[0].upper()))
    return tuple(found)


def _brief(pool: Name) -> str:
    return pool.removesuffix("power").title()


def _set_spent(work: Work, pool: Name, points: int) -> None:
    work.set(**{f"{pool}_spent": points})


def _check_has(state: HasPools, pool: Name) -> None:
    if pool not in state.pools:
        raise Refusal(f"This character has no {pool.title()}.", code="untracked")
