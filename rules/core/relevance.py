"""Whether an action is worth offering for a character as she is now."""

from collections.abc import Iterable
from enum import IntEnum

from rules.core import codec
from rules.core.actions import Action
from rules.core.outcome import Refusal, StateT
from rules.core.system import System
from rules.core.working import HouseT


class Relevance(IntEnum):
    REFUSED = 0
    # Allowed, but it would leave her as she is.
    IDLE = 1
    APPLIES = 2
    LIKELY = 3


def for_all(
    system: System[StateT, HouseT], states: Iterable[StateT], action: Action, house: HouseT
) -> Relevance:
    """One refusal stops it for everyone, while one who has no need of it stops nothing."""
    found = {_for_one(system, state, action, house) for state in states}
    if Relevance.REFUSED in found:
        return Relevance.REFUSED
    return found.pop() if len(found) == 1 else Relevance.APPLIES


def _for_one(
    system: System[StateT, HouseT], state: StateT, action: Action, house: HouseT
) -> Relevance:
    if not (system.rulebook.admits(state, action.command) and action.applies(state)):
        return Relevance.REFUSED
    if not action.fields:
        command = codec.build(action.command, {**dict(action.fixed), "anyway": action.ruling})
        try:
            if system.apply(state, command, house).state == state:
                return Relevance.IDLE
        except Refusal:
            return Relevance.REFUSED
    return Relevance.LIKELY if action.likely else Relevance.APPLIES
