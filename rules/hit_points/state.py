"""One character's sheet and state, and the chronicle's switches."""

from dataclasses import dataclass
from typing import Literal

from rules.core.working import Working
from rules.parts.conditions import Condition
from rules.parts.fate import Fate

DEAD_AT = -5
MOST_HP = 50
IMPAIRED, GRAPPLED = "impaired", "grappled"

Type = Literal["physical", "composite", "dilettante", "intellectual"]
WoundKind = Literal["non_lethal", "lethal", "vital", "critical"]


@dataclass(frozen=True)
class House:
    bleed_minutes: int = 15
    # How fast a staunched vital wound bleeds, in percent of its open rate.
    staunched_percent: int = 50
    first_aid_heals: int = 1


@dataclass(frozen=True)
class Sheet:
    max_hp: int = 3
    level: int = 1
    type: Type = "composite"
    grapple_points: int = 0
    never_scars: bool = False
    minor: bool = False


@dataclass(frozen=True)
class Wound:
    # From the entry that dealt it, so that a treatment finds it through any correction.
    id: str
    kind: WoundKind
    amount: int
    source: str = ""
    # Minutes for each hit point, where the referee has set this wound's own rate.
    minutes: int | None = None
    staunched: bool = False
    first_aid: Literal["", "asked", "given"] = ""
    # By surgery or magic.
    closed: bool = False

    @property
    def open_and_vital(self) -> bool:
        return self.kind == "vital" and not self.closed

    @property
    def label(self) -> str:
        what = f"{self.amount} HP {self.kind.replace('_', '-')}"
        return f"{self.source}, {what}" if self.source else what


@dataclass(frozen=True)
class Bleeding:
    """Seconds for each hit point, and until the next one."""

    every: int
    left: int


@dataclass(frozen=True)
class State:
    sheet: Sheet = Sheet()
    lost: int = 0
    wounds: tuple[Wound, ...] = ()
    conditions: tuple[Condition, ...] = ()
    unconscious: bool = False
    # Seconds until she comes round from a knockout that the referee timed.
    out_for: int | None = None
    bleeding: Bleeding | None = None
    # Seconds of it left.
    magic_hour: int | None = None
    # Seconds toward the next hit point, and whether they are adding up.
    rested: int = 0
    resting: bool = True
    fate: Fate = Fate()

    @property
    def hp(self) -> int:
        return self.sheet.max_hp - self.lost

    @property
    def dead(self) -> bool:
        return self.fate.dead

    def has(self, condition: str) -> bool:
        return any(held.name == condition for held in self.conditions)


Work = Working[State, House]
