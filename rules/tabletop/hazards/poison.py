"""Weak poison hurts once a scene, and strong poison every turn."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.tabletop import going_down
from rules.tabletop.state import Poison, State, Work

MOST_DAMAGE = 30
MOST_AT_ONCE = 10


@dataclass(frozen=True)
class Envenom(Command):
    verb = "poison"
    strength: Literal["weak", "strong"]
    levels: int = 1
    most: int = 5


def envenom(work: Work, command: Envenom) -> None:
    check_range("Levels each time", command.levels, 1, 3)
    check_range("Levels in all", command.most, 1, MOST_DAMAGE)
    state, strong = work.state, command.strength == "strong"
    if len(state.poisons) >= MOST_AT_ONCE:
        raise Refusal(f"A character holds at most {MOST_AT_ONCE} poisons.", code="limit")
    if state.regenerates and not strong:
        work.note("burns_through_poison")
        return
    dose = Poison(strong, command.levels, command.most, state.wounds.count("L"))
    work.set(poisons=(*state.poisons, dose))
    work.note(f"{command.strength}_poison", amount=command.levels, most=command.most)
    if not strong:
        _dose(work, len(state.poisons))


def waits_on_turn(state: State) -> bool:
    return any(each.strong and each.left for each in state.poisons)


def at_end_of_turn(work: Work) -> None:
    _dose_all(work, strong=True)


def in_new_scene(work: Work) -> None:
    if not work.state.fate.stops_clocks:
        _dose_all(work, strong=False)


def _dose_all(work: Work, *, strong: bool) -> None:
    for place, each in enumerate(work.state.poisons):
        if each.strong == strong and each.left:
            _dose(work, place)


def _dose(work: Work, place: int) -> None:
    poisons = list(work.state.poisons)
    levels = min(poisons[place].levels, poisons[place].left)
    poisons[place] = replace(poisons[place], left=poisons[place].left - levels)
    work.set(poisons=tuple(poisons))
    work.note("hazard", source="Poison", amount=levels, damage="lethal")
    going_down.wound(work, "L", levels)


def follow(work: Work) -> None:
    state, kept = work.state, []
    lethal = state.wounds.count("L")
    for each in state.poisons:
        if state.regenerates and not each.strong:
            work.note("burns_through_poison")
        elif each.left or lethal > each.older_marks:
            kept.append(replace(each, older_marks=min(each.older_marks, lethal)))
        else:
            work.note("poison_ends")
    work.set(poisons=tuple(kept))
