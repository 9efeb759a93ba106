"""Stress or hard work outside a fight."""

from dataclasses import dataclass, replace
from typing import Protocol

from rules.commands import Command
from rules.core.actions import Action, Ending
from rules.core.working import Working

SENTENCES = {"strained": "Is under stress, and not resting.", "at_ease": "Can rest again."}


@dataclass(frozen=True)
class Strain(Command):
    verb = "strain"
    strained: bool = True


class Strains(Protocol):
    @property
    def strained(self) -> bool: ...


def strain(work: Working[Strains, object], command: Strain) -> None:
    work.set(strained=command.strained)
    work.note("strained" if command.strained else "at_ease")


_AT_EASE = Action("at_ease", "At ease", Strain, (), (("strained", False),), several=True)
_STRAIN = Action(
    "strain", "Under stress", Strain, (), (("strained", True),), group="Wounds", several=True,
    endings=(Ending(_AT_EASE.key, "stress"),),
)  # fmt: skip


def actions(state: Strains) -> tuple[Action, ...]:
    return (replace(_AT_EASE, group="Wounds"),) if state.strained else (_STRAIN, _AT_EASE)
