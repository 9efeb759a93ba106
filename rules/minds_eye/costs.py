"""What a Gift costs and whom it reaches, whether it heals or does more; and spending a pool."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from rules.core.fields import Number
from rules.core.outcome import check_range
from rules.minds_eye import traits
from rules.minds_eye.power_figures import DEAREST, PAID_IN, POOL_COSTS
from rules.minds_eye.state import CATEGORIES, POOLS, State, Work
from rules.minds_eye.vampire import blood
from rules.parts import doers, pools


@dataclass(frozen=True, kw_only=True)
class Costly(doers.Paid):
    rage: int = 0
    gnosis: int = 0
    willpower: int = 0
    blood: int = 0
    # Whom the chronicle's list lets it be used on. Empty for one that is not from the list.
    on: Literal["", "self", "another", "anyone", "several"] = ""

    @property
    def price(self) -> Counter[str]:
        """For one target, by pool or by category of traits."""
        return Counter({name: getattr(self, name, 0) for name in PAID_IN})


def of_kind(has_blood: bool) -> tuple[Number, ...]:
    foreign = ("rage", "gnosis") if has_blood else ("blood",)
    return tuple(cost for cost in POOL_COSTS if cost.name not in foreign)


def asked_of(users: Collection[State]) -> tuple[Number, ...]:
    kinds = {each.has_blood for each in users}
    return POOL_COSTS if len(kinds) > 1 else of_kind(any(kinds))


def spend(work: Work, command: pools.Spend) -> None:
    pools.check_spending(work, command)
    _take(work, command.pool, command.points)


def _take(work: Work, pool: pools.Name, points: int) -> None:
    if pool == "blood":
        blood.pay(work, points)
    else:
        pools.pay(work, pool, points)


def pay(work: Work, command: Costly) -> None:
    price, times = command.price, 1 if command.on == "several" else command.times
    for name, label in PAID_IN.items():
        check_range(f"The cost in {label}", getattr(command, name, 0), 0, DEAREST)
    for pool in (pool for pool in POOLS if price[pool]):
        _take(work, pool, price[pool] * times)
    for category in (category for category in CATEGORIES if price[category]):
        traits.pay(work, category, price[category] * times)


def require_within_reach(work: Work, command: Costly, name: str) -> None:
    """Of whoever pays."""
    if command.on == "another":
        work.require(not command.receives, f"{name} is used on someone else.", code="out_of_reach")
    elif command.on == "self":
        alone = command.receives and command.times == 1
        work.require(alone, f"{name} is used only on oneself.", code="out_of_reach")
