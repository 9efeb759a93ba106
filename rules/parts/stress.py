"""Stress or hard work outside a fight. A state holds it as `strained`."""

from dataclasses import dataclass
from typing import Any

from rules.commands import Command
from rules.core.actions import Action
from rules.core.working import Working

SENTENCES = {"strained": "Is under stress, and not resting.", "at_ease": "Can rest again."}


@dataclass(frozen=True)
class Strain(Command):
    verb = "strain"
    strained: bool = True


def strain(work: Working[Any, Any], command: Strain) -> None:
    work.set(strained=command.strained)
    work.note("strained" if command.strained else "at_ease")


def action(state: Any) -> Action:
    key, label = ("at_ease", "At ease") if state.strained else ("strain", "Under stress")
    fixed = (("strained", not state.strained),)
    return Action(key, label, Strain, (), fixed, group="Wounds", several=True)
