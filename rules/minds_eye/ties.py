"""Who wins a tied challenge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.core.actions import Helper, Side, Verdict
from rules.core.fields import Number
from rules.minds_eye.conditions import penalties
from rules.minds_eye.state import State


@dataclass(frozen=True)
class Tie:
    # 0 for the first character, 1 for the second, None when the rules name no winner.
    winner: int | None
    by: Literal["incapacitated", "wounded", "traits"]
    declared: tuple[int, int]


def break_tie(first: State, first_traits: int, second: State, second_traits: int) -> Tie:
    one, two = penalties(first), penalties(second)
    declared = (max(first_traits - one.traits_down, 0), max(second_traits - two.traits_down, 0))
    if one.loses_challenges or two.loses_challenges:
        both = one.loses_challenges and two.loses_challenges
        return Tie(None if both else int(one.loses_challenges), "incapacitated", declared)
    if one.loses_ties != two.loses_ties:
        return Tie(int(one.loses_ties), "wounded", declared)
    level = declared[0] == declared[1]
    return Tie(None if level else int(declared[1] > declared[0]), "traits", declared)


def _answer(sides: Sequence[Side]) -> str:
    names = [name for name, _, _ in sides]
    (_, first, first_values), (_, second, second_values) = sides
    tie = break_tie(first, first_values["traits"], second, second_values["traits"])
    if tie.by == "traits":
        verdict = "Still tied" if tie.winner is None else f"{names[tie.winner]} wins"
        return f"{verdict}. They declare {tie.declared[0]} and {tie.declared[1]}."
    if tie.winner is None:
        return "Neither wins: both lose every challenge."
    why = "is Wounded and loses ties" if tie.by == "wounded" else "loses every challenge"
    return f"{names[tie.winner]} wins. {names[1 - tie.winner]} {why}."


TIE_HELPER = Helper(
    "tie",
    "Who wins a tie?",
    characters=range(2, 3),
    fields=(Number("traits", "{name}: traits, before wound penalties", 0, 99, required=True),),
    answer=lambda sides: Verdict(_answer(sides)),
)
