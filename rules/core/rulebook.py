"""From a command to the rule that handles it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from rules.commands import Command
from rules.core.outcome import Outcome, Refusal, StateT
from rules.core.working import HouseT, Working

Handlers = Mapping[type[Command], Callable[[Working[StateT, HouseT], Any], None]]


def no_effect(work: object, command: Command) -> None:
    """For a shared command that means nothing in this system."""


@dataclass(frozen=True)
class Rulebook(Generic[StateT, HouseT]):
    for_the_living: Handlers[StateT, HouseT]
    for_anyone: Handlers[StateT, HouseT]
    is_dead: Callable[[StateT], bool]
    # What follows from any change, whatever made it.
    settle: Callable[[Working[StateT, HouseT]], None]
    # Once, when all that is done.
    finish: Callable[[Working[StateT, HouseT]], None] = lambda work: None

    @property
    def commands(self) -> dict[str, type[Command]]:
        return {command.verb: command for command in (*self.for_the_living, *self.for_anyone)}

    def admits(self, state: StateT, kind: type[Command]) -> bool:
        return not (kind in self.for_the_living and self.is_dead(state))

    def apply(self, state: StateT, command: Command, house: HouseT) -> Outcome[StateT]:
        work, kind = Working(state, house, command), type(command)
        handler = self.for_anyone.get(kind) or self.for_the_living.get(kind)
        if handler is None:
            raise Refusal(f"This system has no rule for {kind.__name__}.", code="unsupported")
        dead = not self.admits(state, kind)
        try:
            work.require(not dead, "This character is already dead.", code="dead")
            handler(work, command)
        except Refusal as refusal:
            refusal.subject = "death" if dead else command.subject
            raise
        self.settle(work)
        self.finish(work)
        return work.outcome()
