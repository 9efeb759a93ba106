"""Time that waits for an answer. Live play and corrections both ask the rules through here."""

from dataclasses import replace

from rules.commands import Command, PassTime, Timed
from rules.core.outcome import HELD, Note, Outcome, StateT
from rules.core.system import System
from rules.core.working import HouseT


def apply(
    system: System[StateT, HouseT], state: StateT, command: Command, house: HouseT
) -> Outcome[StateT]:
    if isinstance(command, PassTime) and command.by_clock:
        seconds = until_held(system, state, house, command.seconds)
        if not seconds:
            return Outcome(state)
        command = replace(command, seconds=seconds)
    outcome = system.apply(state, command, house)
    if isinstance(command, Timed) and command.held:
        closed = set(system.questions.open(state)) - set(system.questions.open(outcome.state))
        if closed.intersection(command.held):
            # She still has her actions in the new round.
            if command.ends_round and system.turns:
                state = system.apply(state, system.turns.line_up(luck=command.luck), house).state
            return Outcome(state, (Note(HELD),))
    return outcome


def until_held(system: System[StateT, HouseT], state: StateT, house: HouseT, seconds: int) -> int:
    """How much of that real time passes for her. It never runs through what rounds count down."""
    passed = 0
    while not system.time.holds_clock(state):
        wait = system.time.next_change(state, house)
        if not wait or passed + wait >= seconds:
            return seconds
        state, passed = system.apply(state, PassTime(wait), house).state, passed + wait
    return passed
