"""The scratch pad on which a system works one command out."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from rules.commands import Command
from rules.core.outcome import OBJECTION, WAIVED, Note, Outcome, Refusal, Scar

HouseT = TypeVar("HouseT")
# Covariant, so that a shared part can take any state that fits its Protocol.
State_co = TypeVar("State_co", covariant=True)
House_co = TypeVar("House_co", covariant=True)


@dataclass
class Working(Generic[State_co, House_co]):
    """It lives for one call, and states are frozen, so the caller's values never change."""

    state: State_co
    house: House_co
    command: Command
    elapsed: int = 0
    notes: list[Note] = field(default_factory=list)
    scars: list[Scar] = field(default_factory=list)

    def set(self, **changes: Any) -> None:
        if not changes.items() <= vars(self.state).items():
            self.state = replace(self.state, **changes)  # type: ignore[type-var]

    def note(self, rule: str, **values: str | int) -> None:
        self.notes.append(Note(rule, values, self.elapsed))

    def require(self, holds: object, reason: str, *, code: str) -> None:
        """A rule that a storyteller can overrule."""
        if holds:
            return
        if self.command.anyway:
            self.note(WAIVED, reason=reason)
        elif self.command.stands:
            self.note(OBJECTION, reason=reason, code=code)
        else:
            raise Refusal(reason, code=code, can_overrule=True)

    def outcome(self) -> Outcome[State_co]:
        return Outcome(self.state, tuple(self.notes), tuple(self.scars))
