"""One character's sheet and state."""

from dataclasses import dataclass
from typing import Literal

from rules.core.working import Working
from rules.parts.conditions import Condition
from rules.parts.dice import Check
from rules.parts.fate import Fate
from rules.parts.mending import Mending
from rules.parts.turns import Turn
from rules.wod.garou import Breed, Form, is_natural
from rules.wod.seven_levels import LEVELS

# Aggravated wounds stay longest, so they are kept on top.
ORDER = "AN"
MARKS = {"normal": "N", "aggravated": "A"}
MARK_NAMES = {mark: name for name, mark in MARKS.items()}

Attribute = Literal["strength", "dexterity", "stamina"]


@dataclass(frozen=True)
class House:
    turns: bool = False


@dataclass(frozen=True)
class Sheet:
    kind: Literal["garou", "human"] = "garou"
    breed: Breed = "homid"
    stamina: int = 2
    initiative: int | None = None
    never_scars: bool = False
    minor: bool = False


@dataclass(frozen=True)
class State:
    sheet: Sheet = Sheet()
    form: Form = "homid"
    marks: str = ""
    critical: bool = False
    # Seconds left of the hour for which a critical wound puts her out.
    out_for: int = 0
    in_fight: bool = False
    strained: bool = False
    into_turn: int = 0
    owed: tuple[Check, ...] = ()
    mending: Mending | None = None
    cared_for: bool = False
    resting: bool = True
    # The entries that brought each, until it is settled.
    scars_owed: tuple[str, ...] = ()
    points_owed: tuple[str, ...] = ()
    # The same, for voided scars.
    set_aside: tuple[str, ...] = ()
    points_lost: tuple[Attribute, ...] = ()
    conditions: tuple[Condition, ...] = ()
    turn: Turn | None = None
    turn_aside: Turn | None = None
    fate: Fate = Fate()

    @property
    def level(self) -> int:
        return len(self.marks) - 1

    @property
    def incapacitated(self) -> bool:
        return len(self.marks) == len(LEVELS)

    @property
    def unconscious(self) -> bool:
        return self.incapacitated or self.out_for > 0

    @property
    def garou(self) -> bool:
        return self.sheet.kind == "garou"

    @property
    def regenerates(self) -> bool:
        return self.garou and not is_natural(self.sheet.breed, self.form)

    @property
    def stressed(self) -> bool:
        return (self.in_fight or self.strained) and not self.unconscious

    @property
    def stamina(self) -> int:
        return max(self.sheet.stamina - self.points_lost.count("stamina"), 0)

    @property
    def dead(self) -> bool:
        return self.fate.dead


Work = Working[State, House]
