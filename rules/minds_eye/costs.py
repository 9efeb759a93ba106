"""What a Gift costs, whether it heals or does more, and spending from a pool."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.fields import Number
from rules.core.outcome import check_range
from rules.minds_eye.state import POOLS, State, Work
from rules.minds_eye.vampire import blood
from rules.parts import doers, pools

DEAREST = 20

FIELDS = tuple(Number(pool, f"{pool.title()} cost", 0, DEAREST, blank=0) for pool in POOLS)


@dataclass(frozen=True, kw_only=True)
class Costly(doers.Paid):
    rage: int = 0
    gnosis: int = 0
    willpower: int = 0
    blood: int = 0


def of_kind(vampire: bool) -> tuple[Number, ...]:
    foreign = ("rage", "gnosis") if vampire else ("blood",)
    return tuple(cost for cost in FIELDS if cost.name not in foreign)


def asked_of(users: Collection[State]) -> tuple[Number, ...]:
    kinds = {each.vampire for each in users}
    return of_kind(kinds.pop()) if len(kinds) == 1 else FIELDS


def spend(work: Work, command: pools.Spend) -> None:
    pools.check_spending(work, command)
    _take(work, command.pool, command.points)


def _take(work: Work, pool: pools.Name, points: int) -> None:
    if pool == "blood":
        blood.pay(work, points)
    else:
        pools.pay(work, pool, points)


def pay(work: Work, command: Costly) -> None:
    for pool in POOLS:
        check_range(f"The cost in {pool.title()}", points := getattr(command, pool), 0, DEAREST)
        if points:
            _take(work, pool, points)


def in_words(gift: Mapping[str, Any]) -> str:
    return " + ".join(f"{gift[pool]} {pool.title()}" for pool in POOLS if gift.get(pool))
