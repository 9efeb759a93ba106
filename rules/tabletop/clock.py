"""Turns, elapsed time, and time between games."""

from dataclasses import dataclass
from typing import Literal

from rules import commands
from rules.core.actions import BetweenGames
from rules.core.fields import Choice, Field, Flag
from rules.parts import conditions
from rules.parts.timekeeping import Timekeeper, soonest
from rules.tabletop import (
    hazards,
    modifiers,
    recovery,
    regeneration,
    remaining_active,
    scenes,
    spending,
    waking,
)
from rules.tabletop.hazards import breath, burning, disease, drugs, poison
from rules.tabletop.state import Care, House, State, Work
from rules.wod import feeding, garou
from rules.wod.seven_levels import TURN_SECONDS


@dataclass(frozen=True)
class Downtime(commands.Downtime):
    rest: bool = True
    care: Care | Literal["same"] = "same"
    into: garou.Meanwhile = "same"
    pools: bool = False
    fed: bool = False


def counts_turns(state: State) -> bool:
    """Her life may hang on them, so real time waits."""
    return not state.fate.stops_clocks and bool(state.offer or hazards.wait_on_turn(state))


def _waits_on_turn(state: State) -> bool:
    out = state.knockout in ("out", "tried")
    return out or counts_turns(state) or regeneration.waits_on_turn(state)


def next_change(state: State, house: House) -> int | None:
    if state.fate.stops_clocks:
        return None
    return soonest(
        TURN_SECONDS - state.into_turn if _waits_on_turn(state) else None,
        state.breath.left if state.breath else None,
        *((state.winded, state.disease) if state.at_rest else ()),
        *recovery.next_changes(state),
        *(each.seconds for each in state.modifiers),
        *(each.seconds for each in state.conditions),
    )


def end_turn(work: Work, command: commands.EndRound) -> None:
    TIME.elapse(work, TURN_SECONDS)


def settle(work: Work) -> None:
    if work.state.fate.stops_clocks:
        work.set(offer=None)
    if work.state.dead:
        work.set(owed=(), asked_destroyed=None, asked_burns=None)
        return
    for follow in (waking.follow_track, burning.follow, poison.follow, breath.follow):
        follow(work)
    regeneration.follow(work)
    recovery.follow(work)
    if work.state.into_turn and not _waits_on_turn(work.state):
        work.set(into_turn=0)


def _advance(work: Work, seconds: int) -> None:
    state = work.state
    into_turn = state.into_turn + seconds if _waits_on_turn(state) else 0
    work.set(into_turn=into_turn % TURN_SECONDS)
    for run in (regeneration.run, disease.run, breath.run, modifiers.count_down):
        run(work, seconds)
    conditions.count_down(work, seconds)
    drugs.sober_up(work)
    recovery.run(work, seconds)
    if into_turn == TURN_SECONDS:
        hazards.at_end_of_turn(work, out_of_breath=state.drowning)
        regeneration.at_end_of_turn(work)
        waking.next_turn(work)
        remaining_active.count_down(work)


TIME = Timekeeper(next_change, _advance, settle)


def pass_downtime(work: Work, command: Downtime) -> None:
    def choices() -> None:
        garou.shift_if_able(work, command.into)
        state = work.state
        treatable = state.wounds and not (state.vampire or state.dead)
        if command.care not in ("same", state.care) and treatable:
            recovery.give_care(work, recovery.GiveCare(command.care))

    scenes.put_scene_behind(work)
    had_constant_care = work.state.care == "constant"
    winded = 0 if command.rest else work.state.winded
    work.set(resting=command.rest, in_fight=False, strained=False, winded=winded)
    TIME.keeping(choices).pass_time(work, command)
    garou.end_downtime(work, command.into)
    work.set(resting=True, raged_in=())
    if work.state.care == "constant" and not had_constant_care:
        # The nursing was for this downtime, but a wound that has been treated stays so.
        work.set(care="treated")
    if not work.state.dead:
        spending.refresh(work, spending.Refresh(command.pools, command.pools, command.fed))


def whole_in(state: State, clears: list[int]) -> int | None:
    """Nothing is foretold while a hazard or the next turns may change everything."""
    threatened = state.burns or state.breath or state.disease or counts_turns(state)
    if not state.wounds or state.fate.stops_clocks or threatened or state.knockout == "tried":
        return 0
    return clears[-1] if len(clears) == len(state.wounds) else None


def _fields_for(state: State) -> tuple[Field, ...]:
    care = Choice("care", "Care", (("same", "As now"), *recovery.CARE.items()), "same")
    if state.vampire:
        return (feeding.has_fed(helpless=state.torpor),) if state.sheet.blood else ()
    return (Flag("rest", "Rests", True), care, *([garou.FORM_MEANWHILE] if state.garou else []))


BETWEEN_GAMES = BetweenGames(
    Downtime, (Flag("pools", "Refresh Rage and Willpower", True),), _fields_for
)
