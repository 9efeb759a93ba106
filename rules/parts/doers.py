"""A deed that one character does to another, and for which she must be able to act."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Protocol

from rules.commands import Command
from rules.core.display import those_true
from rules.core.fields import Someone
from rules.core.working import Working


@dataclass(frozen=True, kw_only=True)
class ByAnother(Command):
    # The rules see only its target, so the write path fills this in from `System.hindrance`.
    hindrance: str = ""

    @property
    def doer(self) -> str:
        """Her UUID, or "" when nobody is named."""
        raise NotImplementedError


class Aid(ByAnother):
    """Healing or care. Each such command declares its own `healer`."""

    healer: str

    @property
    def doer(self) -> str:
        return self.healer


@dataclass(frozen=True, kw_only=True)
class Paid(Aid):
    """Its doer pays for it, so she is sent it too."""

    pays: bool = True
    receives: bool = True


def shares(command: Command, targets: Iterable[str]) -> dict[str, Command]:
    """What each is sent, by UUID. The one who pays comes first."""
    if not (isinstance(command, Paid) and command.doer):
        return dict.fromkeys(targets, command)
    doer = command.doer
    paying = {doer: replace(command, pays=True, receives=False, question="")}
    return paying | {id: replace(command, pays=id == doer, receives=True) for id in targets}


HEALER = Someone("healer", "By", staff_only=True)


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Doer(Protocol):
    @property
    def dead(self) -> bool: ...
    @property
    def unconscious(self) -> bool: ...
    @property
    def conditions(self) -> tuple[Named, ...]: ...


def require_able(work: Working[object, object], command: ByAnother) -> None:
    work.require(
        not command.hindrance,
        f"Whoever does it is {command.hindrance}, and cannot act.",
        code="cannot_act",
    )


def hindrance(state: Doer, death_proposed: object, *conditions: str) -> str:
    """The conditions are those that stop anyone acting."""
    # Her player may read it, and hears of a death from the storyteller first.
    helpless = {"dead": state.dead, "unconscious": state.unconscious, "down": death_proposed}
    held = (each.name for each in state.conditions if each.name in conditions)
    return next(iter((*those_true(helpless), *held)), "")
