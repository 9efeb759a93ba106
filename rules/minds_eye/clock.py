"""Rounds and elapsed time. A round is six seconds, in a fight or out of one."""

from dataclasses import replace

from rules.commands import DAY, EndRound
from rules.minds_eye import (
    always_on,
    conditions,
    consciousness,
    death,
    falling,
    healing,
    running_gifts,
    scars,
)
from rules.minds_eye.house import House
from rules.minds_eye.state import ROUND_SECONDS, Ask, State, Work
from rules.minds_eye.vampire import sunlight
from rules.parts.timekeeping import Timekeeper, soonest


def counts_rounds(state: State) -> bool:
    return not state.clocks_stopped and bool(
        state.dying
        or state.asked(Ask.RAGE_HEAL)
        or any(call.rounds for call in state.close_calls)
        or any(held.rounds for held in state.conditions)
        or any(gift.rounds for gift in state.running)
        or sunlight.burning(state)
    )


def next_change(state: State, house: House) -> int | None:
    if state.clocks_stopped:
        return None
    return soonest(
        ROUND_SECONDS - state.into_round if _waits_on_round(state, house) else None,
        state.out_for,
        DAY - state.mending.seconds if state.mending else None,
        state.aggravated_wait,
    )


def holds_clock(state: State) -> bool:
    return not state.clocks_stopped and bool(
        state.dying or state.asked(Ask.RAGE_HEAL) or sunlight.burning(state)
    )


def end_round(work: Work, command: EndRound) -> None:
    TIME.elapse(work, ROUND_SECONDS)


def settle(work: Work) -> None:
    always_on.follow(work)
    scars.collect(work)
    healing.follow_mending(work)
    if work.state.into_round and not _waits_on_round(work.state, work.house):
        work.set(into_round=0)


def _waits_on_round(state: State, house: House) -> bool:
    return counts_rounds(state) or healing.regenerating(state, house) or state.blood_this_round > 0


def _advance(work: Work, seconds: int) -> None:
    state = work.state
    into_round = state.into_round + seconds if _waits_on_round(state, work.house) else 0
    work.set(
        into_round=into_round % ROUND_SECONDS,
        out_for=state.out_for and state.out_for - seconds,
        mending=state.mending and replace(state.mending, seconds=state.mending.seconds + seconds),
        aggravated_wait=state.aggravated_wait and state.aggravated_wait - seconds,
    )
    if work.state.mending and work.state.mending.seconds == DAY:
        healing.mend(work, work.state.mending)
    if work.state.out_for == 0 and not work.state.mortally_wounded:
        consciousness.wake(work)
    if into_round == ROUND_SECONDS:
        work.set(blood_this_round=0)
        sunlight.burn(work)
        healing.regenerate(work)
        falling.lapse_offer(work)
        death.count_down(work)
        if work.state.close_calls:
            scars.count_down(work)
            scars.collect(work)
        if work.state.conditions:
            conditions.expire(work)
        if work.state.running:
            running_gifts.count_down(work)


TIME = Timekeeper(next_change, _advance, settle)
