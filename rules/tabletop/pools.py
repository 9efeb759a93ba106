"""Rage, Willpower and blood, as counters."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.tabletop import going_down
from rules.tabletop.state import State, Work

Pool = Literal["rage", "willpower", "blood"]
LARGEST_POOL = 99


@dataclass(frozen=True)
class Spend(Command):
    verb = "spend"
    pool: Pool


@dataclass(frozen=True)
class Regain(Command):
    verb = "regain"
    pool: Pool


@dataclass(frozen=True)
class SetBlood(Command):
    verb = "set_blood"
    blood: int


@dataclass(frozen=True)
class Refresh(Command):
    verb = "refresh"
    rage: bool = True
    willpower: bool = True
    blood: bool = False


def pools_of(state: State) -> tuple[Pool, ...]:
    if state.garou:
        return "rage", "willpower"
    return ("willpower", "blood") if state.vampire else ("willpower",)


def spend(work: Work, command: Spend) -> None:
    state, pool = work.state, command.pool
    _check_has(state, pool)
    work.require(not state.torpor, "Nothing can be spent in torpor.")
    work.require(state.left(pool) > 0, f"No {pool.title()} is left.")
    change(work, pool, -min(state.left(pool), 1))


def regain(work: Work, command: Regain) -> None:
    state, pool = work.state, command.pool
    _check_has(state, pool)
    work.require(getattr(state, f"{pool}_spent") > 0, f"{pool.title()} is already full.")
    change(work, pool, 1)


def set_blood(work: Work, command: SetBlood) -> None:
    _check_has(work.state, "blood")
    check_range("Blood", command.blood, 0, work.state.sheet.blood)
    change(work, "blood", command.blood - work.state.left("blood"))


def refresh(work: Work, command: Refresh) -> None:
    state = work.state
    for pool in pools_of(state):
        if getattr(command, pool) and (spent := getattr(state, f"{pool}_spent")) > 0:
            change(work, pool, spent)


def change(work: Work, pool: Pool, by: int) -> None:
    work.set(**{f"{pool}_spent": getattr(work.state, f"{pool}_spent") - by})
    work.note("pool", pool=pool.title(), left=work.state.left(pool))
    if pool == "blood" and by < 0:
        going_down.follow_blood(work)


def _check_has(state: State, pool: Pool) -> None:
    if pool not in pools_of(state):
        raise Refusal(f"Has no {pool.title()}.")
