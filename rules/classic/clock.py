"""Turns, elapsed time, and time between games."""

from dataclasses import dataclass

from rules import commands
from rules.classic import healing
from rules.classic.state import House, State, Work
from rules.core.actions import BetweenGames
from rules.core.fields import Field, Flag
from rules.parts import conditions, mending
from rules.parts.timekeeping import Timekeeper, soonest
from rules.wod import garou
from rules.wod.seven_levels import TURN_SECONDS


@dataclass(frozen=True)
class Downtime(commands.Downtime):
    rest: bool = True
    # For this downtime alone. None is as she has it now.
    care: bool | None = None
    into: garou.Meanwhile = "same"


def next_change(state: State, house: House) -> int | None:
    if state.fate.stops_clocks:
        return None
    return soonest(
        TURN_SECONDS - state.into_turn if healing.waits_on_turn(state) else None,
        mending.next_change(state.mending),
        state.out_for,
        *(held.seconds for held in state.conditions),
    )


def settle(work: Work) -> None:
    if work.state.dead:
        work.set(owed=(), points_owed=())
    healing.follow(work)
    if not healing.waits_on_turn(work.state):
        work.set(into_turn=0)


def _advance(work: Work, seconds: int) -> None:
    state = work.state
    into_turn = state.into_turn + seconds if healing.waits_on_turn(state) else 0
    work.set(into_turn=into_turn % TURN_SECONDS, out_for=max(state.out_for - seconds, 0))
    conditions.count_down(work, seconds)
    if mending.run(work, seconds):
        healing.clear(work, 1, "mends")
    if into_turn == TURN_SECONDS:
        healing.at_end_of_turn(work)
    if state.unconscious and not work.state.unconscious:
        work.note("wakes")


TIME = Timekeeper(next_change, _advance, settle)


def end_turn(work: Work, command: commands.EndRound) -> None:
    TIME.elapse(work, TURN_SECONDS)


def follow_fight(work: Work, command: commands.Command) -> None:
    joins_one = isinstance(command, commands.JoinScene) and command.in_fight
    work.set(in_fight=joins_one or isinstance(command, commands.StartFight))
    if isinstance(command, commands.LeaveScene):
        work.set(strained=False)


def pass_downtime(work: Work, command: Downtime) -> None:
    state = work.state
    if command.care not in (None, state.cared_for) and state.marks and not state.dead:
        healing.give_care(work, healing.GiveCare(bool(command.care)))
    work.set(resting=command.rest, in_fight=False, strained=False)
    TIME.keeping(lambda: garou.shift_if_able(work, command.into)).pass_time(work, command)
    garou.end_downtime(work, command.into)
    work.set(resting=True, cared_for=state.cared_for and work.state.cared_for)


def _fields_for(state: State) -> tuple[Field, ...]:
    care = Flag("care", "Medical attention", True)
    return Flag("rest", "Rests", True), garou.FORM_MEANWHILE if state.garou else care


BETWEEN_GAMES = BetweenGames(Downtime, (), _fields_for)
