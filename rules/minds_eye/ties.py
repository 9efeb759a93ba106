"""Who wins a tied challenge."""

from dataclasses import dataclass
from typing import Literal

from rules.minds_eye.conditions import penalties
from rules.minds_eye.house import House
from rules.minds_eye.state import Category, State

_USUAL = House()


@dataclass(frozen=True)
class Tie:
    # 0 for the first character, 1 for the second, None when the rules name no winner.
    winner: int | None
    by: Literal["incapacitated", "wounded", "power", "traits"]
    declared: tuple[int, int]


def break_tie(
    first: State, first_traits: int, second: State, second_traits: int, house: House = _USUAL
) -> Tie:
    one, two = penalties(first, house), penalties(second, house)
    declared = (max(first_traits - one.traits_down, 0), max(second_traits - two.traits_down, 0))
    if one.loses_challenges or two.loses_challenges:
        both = one.loses_challenges and two.loses_challenges
        return Tie(None if both else int(one.loses_challenges), "incapacitated", declared)
    # On one character, a wound and a power that wins ties cancel.
    edges = [wins_ties(first) - one.loses_ties, wins_ties(second) - two.loses_ties]
    if edges[0] != edges[1]:
        return Tie(int(edges[1] > edges[0]), "wounded" if min(edges) < 0 else "power", declared)
    equal = declared[0] == declared[1]
    return Tie(None if equal else int(declared[1] > declared[0]), "traits", declared)


def wins_ties(state: State, category: Category = "physical") -> bool:
    return any(g.wins_ties and g.counts_in(category) and not g.only_when for g in state.in_effect)
