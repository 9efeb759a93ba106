"""Sunlight, which burns at the end of each round."""

from rules.minds_eye import conditions, hit
from rules.minds_eye.state import State, Work


def burning(state: State) -> bool:
    return state.vampire and state.has(conditions.SUNLIGHT) and not state.clocks_stopped


def burn(work: Work) -> None:
    if burning(work.state):
        levels = "A" * work.house.sunlight_levels
        work.note("hit", source="Sunlight", levels=levels, attacker="")
        hit.wound(work, levels)
