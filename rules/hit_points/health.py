"""Losing and regaining hit points and consciousness, and the deaths that follow."""

from collections.abc import Iterable
from dataclasses import replace

from rules.hit_points.state import DEAD_AT, GRAPPLED, State, Work, Wound
from rules.parts import doers, fate

# Causes of death.
WOUNDS = "wounds"
MAGIC_HOUR = "magic_hour"
CRITICAL = "critical"
CAUSES = {
    WOUNDS: "Died of wounds",
    MAGIC_HOUR: "No surgery within the hour",
    CRITICAL: "Critical hit",
    **fate.CAUSES,
}


def hindrance(state: State) -> str:
    return doers.hindrance(state, state.fate.proposed, GRAPPLED)


def lose(work: Work, hp: int) -> None:
    fate.hurt_again(work)
    work.set(lost=work.state.lost + hp, rested=0)
    if work.state.hp <= 0:
        knock_out(work)


def regain(work: Work, hp: int) -> int:
    """Returns how many there was room for."""
    regained = min(hp, work.state.lost)
    if regained:
        work.set(lost=work.state.lost - regained, rested=0)
    return regained


def knock_out(work: Work, seconds: int | None = None) -> None:
    if not work.state.unconscious:
        work.note("unconscious")
    work.set(unconscious=True, out_for=seconds)


def wake(work: Work) -> None:
    if work.state.unconscious:
        work.set(unconscious=False, out_for=None)
        work.note("wakes")


def change_wound(work: Work, wound: Wound, **changes: object) -> None:
    changed = replace(wound, **changes)  # type: ignore[arg-type]
    work.set(wounds=tuple(changed if each.id == wound.id else each for each in work.state.wounds))


def close_wounds(work: Work, wounds: Iterable[Wound]) -> None:
    for wound in wounds:
        change_wound(work, wound, closed=True)


def follow_death(work: Work) -> None:
    """Only the referee withdraws a critical hit's death, or one that is not of her wounds."""
    state = work.state
    if state.fate.spared or state.fate.proposed in (CRITICAL, *fate.CAUSES):
        return
    if cause := _cause_of_death(state):
        if not state.dead:
            knock_out(work)
        fate.propose(work, cause)
    else:
        fate.withdraw(work, WOUNDS, MAGIC_HOUR)


def _cause_of_death(state: State) -> str:
    if state.magic_hour == 0:
        return MAGIC_HOUR
    return WOUNDS if state.hp <= DEAD_AT else ""
