"""What a Gift costs, whether it heals or does more."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.fields import Number
from rules.core.outcome import check_range
from rules.minds_eye.state import POOLS, Work
from rules.parts import doers, pools

DEAREST = 20

FIELDS = tuple(Number(pool, f"{pool.title()} cost", 0, DEAREST, blank=0) for pool in POOLS)


@dataclass(frozen=True, kw_only=True)
class Costly(doers.Paid):
    rage: int = 0
    gnosis: int = 0
    willpower: int = 0


def pay(work: Work, command: Costly) -> None:
    for pool in POOLS:
        check_range(f"The cost in {pool.title()}", points := getattr(command, pool), 0, DEAREST)
        if points:
            pools.pay(work, pool, points)


def in_words(gift: Mapping[str, Any]) -> str:
    return " + ".join(f"{gift[pool]} {pool.title()}" for pool in POOLS if gift.get(pool))
