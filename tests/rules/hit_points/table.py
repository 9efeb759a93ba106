"""Someone in a hit-point game, and what commands make of her."""

from rules.hit_points import HIT_POINTS
from rules.hit_points.state import House

USUAL = House()


def someone(hp=5, **sheet):
    return HIT_POINTS.new_state({"max_hp": hp, **sheet})


def after(state, *commands, house=USUAL):
    for command in commands:
        state = HIT_POINTS.apply(state, command, house).state
    return state
