"""Commands that one character does to another. `preparing` fills in what comes from the doer."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

from rules.commands import Command
from rules.core.display import those_true
from rules.core.fields import Someone
from rules.core.working import Working


class Attack(Command):
    """A hit. Each such command declares its own `attacker`, who may have fallen since."""

    attacker: str
    # False for the attacker's own part in it.
    receives: bool = True

    def dealt_by(self, attacker: Any) -> Self:
        """With whatever her state adds to it. With None, as it was entered."""
        return self

    @property
    def amounts(self) -> dict[str, int]:
        """As it was entered. One person may name the weapon and the attacker, and another not."""
        return {k: v for k, v in vars(self.dealt_by(None)).items() if type(v) is int}

    def for_attacker(self, attacker: Any) -> Self | None:
        """What she is sent, if dealing it changes her."""
        return None


@dataclass(frozen=True, kw_only=True)
class ByAnother(Command):
    """Its doer must be able to act."""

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
    # How many receive it.
    times: int = 1


OUT_OF_ACTION = "out of action"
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


def is_down(state: Doer) -> bool:
    out = any(each.name == OUT_OF_ACTION for each in state.conditions)
    return state.dead or state.unconscious or out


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
