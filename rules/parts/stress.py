"""Stress or hard work outside a fight."""

from dataclasses import dataclass
from typing import Protocol

from rules.commands import Command
from rules.core.actions import Action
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


def action(state: Strains) -> Action:
    key, label = ("at_ease", "At ease") if state.strained else ("strain", "Under stress")
    fixed = (("strained", not state.strained),)
    return Action(key, label, Strain, (), fixed, group="Wounds", several=True)
