"""Elapsed time, rest, and time between games."""

from dataclasses import dataclass

from rules import commands
from rules.commands import DAY
from rules.core.actions import BetweenGames
from rules.core.fields import Flag
from rules.hit_points import bleeding, health
from rules.hit_points.state import House, State, Work
from rules.parts import conditions
from rules.parts.timekeeping import Timekeeper, soonest

REST_FOR_ONE_HP = 3 * DAY


@dataclass(frozen=True)
class Downtime(commands.Downtime):
    rest: bool = True
    # Someone closes her wounds as it begins.
    care: bool = False


def next_change(state: State, house: House) -> int | None:
    if state.fate.stops_clocks:
        return None
    return soonest(
        state.bleeding.left if state.bleeding else None,
        state.magic_hour,
        state.out_for,
        REST_FOR_ONE_HP - state.rested if _recovering(state) else None,
        *(held.seconds for held in state.conditions),
    )


def whole_in(state: State) -> int | None:
    if state.fate.stops_clocks:
        return 0
    if state.bleeding or state.magic_hour:
        return None
    return state.lost and state.lost * REST_FOR_ONE_HP - state.rested


def pass_downtime(work: Work, command: Downtime) -> None:
    state = work.state
    if command.care and bleeding.open_wounds(state, work.house) and not state.dead:
        if state.fate.proposed:
            work.note("wounds_stay_open")
        else:
            work.note("treats", skill="Medical care")
            health.close_wounds(work, state.wounds)
    work.set(resting=command.rest)
    TIME.pass_time(work, command)
    work.set(resting=True)


def settle(work: Work) -> None:
    bleeding.follow(work)
    health.follow_death(work)
    state = work.state
    if state.dead:
        work.set(bleeding=None, magic_hour=None, conditions=(), out_for=None)
    elif not (state.lost or state.bleeding or state.fate.proposed):
        work.set(wounds=tuple(wound for wound in state.wounds if wound.open_and_vital))
    if not (state.lost or state.unconscious):
        work.set(rested=0)


def _recovering(state: State) -> bool:
    return state.resting and not state.bleeding and bool(state.lost or state.unconscious)


def _advance(work: Work, seconds: int) -> None:
    state = work.state
    if _recovering(state):
        work.set(rested=state.rested + seconds)
    work.set(out_for=state.out_for and state.out_for - seconds)
    if work.state.out_for == 0:
        health.wake(work)
    conditions.count_down(work, seconds)
    bleeding.count_down(work, seconds)
    if work.state.rested == REST_FOR_ONE_HP:
        work.set(rested=0)
        if health.regain(work, 1):
            work.note("rests", hp=work.state.hp)
        if work.state.hp > 0:
            health.wake(work)


TIME = Timekeeper(next_change, _advance, settle)
BETWEEN_GAMES = BetweenGames(
    Downtime, (), lambda state: (Flag("rest", "Rests", True), Flag("care", "Wounds closed first"))
)
