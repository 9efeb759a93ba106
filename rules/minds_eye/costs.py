"""What a Gift costs and whom it reaches, whether it heals or does more; and spending a pool."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal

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
    # Whom the chronicle's list lets it be used on. Empty for one that is not from the list.
    on: Literal["", "self", "another", "anyone"] = ""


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
            _take(work, pool, points * command.times)


def require_within_reach(work: Work, command: Costly, name: str) -> None:
    """Of whoever pays."""
    if command.on == "another":
        work.require(not command.receives, f"{name} is used on someone else.", code="out_of_reach")
    elif command.on == "self":
        alone = command.receives and command.times == 1
        work.require(alone, f"{name} is used only on oneself.", code="out_of_reach")


def in_words(gift: Mapping[str, Any]) -> str:
    return " + ".join(f"{gift[pool]} {pool.title()}" for pool in POOLS if gift.get(pool))
