"""Held breath, and drowning."""

from dataclasses import dataclass, replace

from rules.commands import MINUTE, Command
from rules.core.outcome import Refusal
from rules.parts import fate, pools
from rules.tabletop import going_down, modifiers, spending
from rules.tabletop.state import Breath, State, Work
from rules.wod.seven_levels import TURN_SECONDS

# By Stamina, from 1. The chart stops at 8.
HELD_FOR = (30, *(minutes * MINUTE for minutes in (1, 2, 4, 8, 12, 20, 30)))
BY_WILLPOWER = 30


@dataclass(frozen=True)
class Submerge(Command):
    verb = "submerge"
    # A fight always counts as exertion.
    exerting: bool = False


@dataclass(frozen=True)
class HoldOn(Command):
    verb = "hold_breath"


def _lungful(stamina: int, in_turns: bool) -> int:
    return 2 * stamina * TURN_SECONDS if in_turns else HELD_FOR[min(stamina, len(HELD_FOR)) - 1]


def submerge(work: Work, command: Submerge) -> None:
    state = work.state
    if state.breath:
        raise Refusal("Already under water.", code="no_change")
    work.require(not state.vampire, "A vampire does not breathe.", code="wrong_kind")
    stamina, in_turns = modifiers.stamina(state, work.house), command.exerting or state.in_fight
    left = _lungful(stamina, in_turns)
    work.set(breath=Breath(stamina, left, command.exerting, in_turns))
    work.note("holds_for_turns" if in_turns else "holds_breath", seconds=left)


def hold_on(work: Work, command: HoldOn) -> None:
    breath = work.state.breath
    if breath is None:
        raise Refusal("This character is not under water.", code="not_applicable")
    work.require(
        not work.state.unconscious,
        "An unconscious character cannot hold their breath.",
        code="cannot_act",
    )
    spending.spend(work, pools.Spend("willpower"))
    more = TURN_SECONDS if breath.in_turns else BY_WILLPOWER
    work.set(breath=replace(breath, left=breath.left + more))
    work.note("holds_on", seconds=more)


def follow(work: Work) -> None:
    """When a fight starts or ends, she keeps the same share of her air."""
    state, breath = work.state, work.state.breath
    if breath and breath.in_turns != (in_turns := breath.exerting or state.in_fight):
        was, now = (_lungful(breath.stamina, each) for each in (breath.in_turns, in_turns))
        step = TURN_SECONDS if in_turns else 1
        left = -(-breath.left * now // (was * step)) * step
        work.set(breath=replace(breath, left=left, in_turns=in_turns))


def run(work: Work, seconds: int) -> None:
    breath = work.state.breath
    if breath and breath.left:
        work.set(breath=replace(breath, left=breath.left - seconds))
        if breath.left == seconds:
            work.note("out_of_breath")


def waits_on_turn(state: State) -> bool:
    """A rejected death stops only a countdown that had begun. Any other drowning is a new hurt."""
    counting = state.breath is not None and state.breath.dies_in is not None
    return state.drowning and not (counting and state.fate.spared)


def at_end_of_turn(work: Work) -> None:
    """At Incapacitated it marks nothing more, so it never kills before its own countdown."""
    breath = work.state.breath
    if breath is None or not waits_on_turn(work.state):
        return
    if breath.dies_in is not None:
        work.set(breath=replace(breath, dies_in=max(breath.dies_in - 1, 0)))
        if breath.dies_in <= 1:
            going_down.knock_out(work)
            going_down.propose(work, going_down.DROWNED)
        return
    fate.hurt_again(work)
    breath = replace(breath, starved=True)
    work.set(breath=breath)
    if not work.state.incapacitated:
        work.note("hazard", source="Drowning", amount=1, damage="lethal")
        going_down.wound(work, "L", 1)
    if work.state.incapacitated:
        going_down.revert(work)
        work.set(breath=replace(breath, dies_in=breath.stamina))
        work.note("drowning", turns=breath.stamina)
