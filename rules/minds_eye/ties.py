"""Who wins a tied challenge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.core.actions import Helper, Side, Verdict
from rules.core.fields import Number
from rules.minds_eye.conditions import penalties
from rules.minds_eye.declaring import before_wounds
from rules.minds_eye.house import House
from rules.minds_eye.state import State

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
    edges = [_wins_ties(first) - one.loses_ties, _wins_ties(second) - two.loses_ties]
    if edges[0] != edges[1]:
        return Tie(int(edges[1] > edges[0]), "wounded" if min(edges) < 0 else "power", declared)
    equal = declared[0] == declared[1]
    return Tie(None if equal else int(declared[1] > declared[0]), "traits", declared)


def _wins_ties(state: State) -> int:
    return any(gift.wins_ties for gift in state.in_effect)


def _answer(sides: Sequence[Side], house: House) -> str:
    names, (first, second) = [side[0] for side in sides], [side[1] for side in sides]
    counts = [
        before_wounds(state, house) if typed.get("traits") is None else typed["traits"]
        for _, state, typed in sides
    ]
    tie = break_tie(first, counts[0] or 0, second, counts[1] or 0, house)
    if tie.by == "traits" and None in counts:
        unknown = " or ".join(n for n, count in zip(names, counts, strict=True) if count is None)
        return f"A tie goes to the higher declaration. No traits are listed for {unknown}."
    if tie.by == "traits" and tie.winner is None and house.equal_totals == "draw":
        return f"A tie is a draw, {tie.declared[0]} to {tie.declared[1]}."
    if tie.by == "traits":
        winner = "The defender" if tie.winner is None else names[tie.winner]
        return f"{winner} wins a tie, {max(tie.declared)} to {min(tie.declared)}."
    if tie.winner is None:
        return "Neither wins: both lose every challenge."
    if tie.by == "power":
        return f"{names[tie.winner]} wins a tie, by a power."
    why = "is Wounded" if tie.by == "wounded" else "loses every challenge"
    return f"{names[tie.winner]} wins a tie. {names[1 - tie.winner]} {why}."


_TYPED = "Leave it empty to count them from the sheet."
TIE_HELPER = Helper(
    "tie",
    "Who wins a tie?",
    characters=range(2, 3),
    fields=(Number("traits", "{name}: traits, before wound penalties", 0, 99, help=_TYPED),),
    answer=lambda sides, house: Verdict(_answer(sides, house)),
    at_a_glance=_answer,
)
