"""Torpor. It starts when its box is marked, and only a ruling ends it."""

from rules.minds_eye.state import State, Work

TORPOR = "torpor"


def box_is_marked(state: State) -> bool:
    return state.vampire and len(state.marks) == len(state.boxes)


def enter(work: Work) -> None:
    if not work.state.torpor:
        work.set(torpor=True, out_for=None)
        work.note("torpor")


def leave(work: Work) -> None:
    if work.state.torpor:
        work.set(torpor=False)
        work.note("leaves_torpor")
