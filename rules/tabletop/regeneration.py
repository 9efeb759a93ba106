"""A level each turn, with a Stamina roll under stress."""

from dataclasses import dataclass

from rules.commands import MINUTE, Command
from rules.core.outcome import Refusal
from rules.parts import dice
from rules.tabletop import modifiers, recovery
from rules.tabletop.state import State, Work

REGENERATION = "regeneration"
DIFFICULTY = 8
# The source asks only for "a chance to rest".
REST_AFTER_A_BOTCH = 10 * MINUTE


@dataclass(frozen=True)
class Rest(Command):
    verb = "rest"


def within_reach(state: State) -> int:
    """How many of her marks she could regenerate now."""
    if not state.regenerates or state.winded or state.fate.stops_clocks:
        return 0
    return state.wounds.count("B") + (0 if state.needs_air else state.wounds.count("L"))


def waits_on_turn(state: State) -> bool:
    owed = dice.count_owed(state, REGENERATION) if state.stressed else 0
    return not state.offer and within_reach(state) > owed


def at_end_of_turn(work: Work) -> None:
    state = work.state
    if not waits_on_turn(state) or state.knockout == "tried":
        return
    if state.stressed:
        pool = modifiers.pool(state, modifiers.stamina(state, work.house))
        dice.owe(work, dice.Check(REGENERATION, pool, DIFFICULTY))
    else:
        recovery.clear(work, 1, "regenerates")


def after_roll(work: Work, check: dice.Check, successes: int) -> None:
    if successes == dice.BOTCH:
        work.set(winded=REST_AFTER_A_BOTCH)
        work.note("winded")
    elif successes:
        recovery.clear(work, 1, "regenerates")


def follow(work: Work) -> None:
    state = work.state
    if state.owed:
        dice.keep_owed(work, REGENERATION, 0 if state.offer else within_reach(state))


def rest(work: Work, command: Rest) -> None:
    if not work.state.winded:
        raise Refusal("Regeneration has not been stopped by a botch.", code="not_applicable")
    work.require(
        not work.state.stressed,
        "There is no chance to rest in a fight, or under stress.",
        code="not_applicable",
    )
    _rested(work)


def run(work: Work, seconds: int) -> None:
    state = work.state
    if state.winded and state.at_rest:
        work.set(winded=state.winded - seconds)
        if not work.state.winded:
            _rested(work)


def _rested(work: Work) -> None:
    work.set(winded=0)
    work.note("rested")
