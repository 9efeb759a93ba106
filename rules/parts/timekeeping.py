"""Passing time by jumping from one change to the next, so that a year costs only what is in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

from rules.commands import LONGEST_WAIT, Downtime, PassTime
from rules.core.outcome import StateT, check_range
from rules.core.working import HouseT, Working


def soonest(*waits: int | None) -> int | None:
    """A wait of None or zero is a clock that is not running."""
    return min(filter(None, waits), default=None)


@dataclass(frozen=True)
class Timekeeper(Generic[StateT, HouseT]):
    next_change: Callable[[StateT, HouseT], int | None]
    # Runs her clocks on by that many seconds, which is never past the next change.
    advance: Callable[[Working[StateT, HouseT], int], None]
    # What follows from any change, whatever made it.
    settle: Callable[[Working[StateT, HouseT]], None]

    def elapse(self, work: Working[StateT, HouseT], seconds: int) -> None:
        self.settle(work)
        while seconds and (wait := self.next_change(work.state, work.house)):
            stretch = min(wait, seconds)
            seconds -= stretch
            work.elapsed += stretch
            self.advance(work, stretch)
            self.settle(work)
        work.elapsed += seconds

    def keeping(self, choices: Callable[[], None]) -> "Timekeeper[StateT, HouseT]":
        """For a downtime, whose choices are applied as it starts and again after each change."""

        def settle(work: Working[StateT, HouseT]) -> None:
            self.settle(work)
            choices()
            self.settle(work)

        return replace(self, settle=settle)

    def pass_time(self, work: Working[StateT, HouseT], command: PassTime | Downtime) -> None:
        check_range("Time in seconds", command.seconds, 1, LONGEST_WAIT)
        self.elapse(work, command.seconds)
        if isinstance(command, PassTime) and command.by_clock:
            work.notes = [replace(note, at=note.at - command.seconds) for note in work.notes]
