"""Frostbite."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.tabletop import modifiers
from rules.tabletop.state import Modifier, Work

COLD = "cold"
BITES_AT = -40
COLDEST = -460
A_DIE_FOR_EVERY = {"F": 10, "C": 6}


@dataclass(frozen=True)
class Chill(Command):
    verb = "chill"
    degrees: int
    unit: Literal["F", "C"] = "F"


def chill(work: Work, command: Chill) -> None:
    if command.degrees > BITES_AT:
        raise Refusal("Frostbite starts at −40.", code="not_applicable")
    check_range("Degrees", command.degrees, COLDEST, BITES_AT)
    lost = 1 + (BITES_AT - command.degrees) // A_DIE_FOR_EVERY[command.unit]
    modifiers.put(work, Modifier(COLD, "dexterity", -lost))
