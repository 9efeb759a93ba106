"""What this system adds to pools: torpor, and running out of blood."""

from dataclasses import dataclass

from rules.commands import Command
from rules.core.outcome import check_range
from rules.parts import pools, turns
from rules.tabletop import going_down
from rules.tabletop.state import Work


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


def spend(work: Work, command: pools.Spend) -> None:
    work.require(not work.state.torpor, "Nothing can be spent in torpor.", code="cannot_act")
    blood = work.state.left("blood")
    pools.spend(work, command)
    _follow_blood(work, blood)


def buy_action(work: Work, command: turns.BuyAction) -> None:
    turns.add_action(work, pay=lambda: pools.pay(work, "rage") if work.state.garou else None)


def set_left(work: Work, pool: pools.Name, points: int) -> None:
    blood = work.state.left("blood")
    pools.set_left(work, pool, points)
    _follow_blood(work, blood)


def set_blood(work: Work, command: SetBlood) -> None:
    check_range("Blood", command.blood, 0, pools.tracked(work.state, "blood"))
    set_left(work, "blood", command.blood)


def refresh(work: Work, command: Refresh) -> None:
    before = work.state
    pools.refill(work, (pool for pool in before.pools if getattr(command, pool)))
    if work.state != before:
        work.note("refreshed")


def _follow_blood(work: Work, before: int) -> None:
    if work.state.left("blood") < before:
        going_down.follow_blood(work)
