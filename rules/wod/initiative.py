"""Turns at the table: an initiative rating, plus one die for each turn."""

from typing import Protocol

from rules.core.fields import Number
from rules.core.topics import Topic, topic
from rules.core.working import Working
from rules.parts import dice, turns

RATING = Number(
    "initiative",
    "Initiative",
    0,
    30,
    help="A die is added each turn. Leave it empty to set initiative by hand.",
)


class Rated(Protocol):
    @property
    def initiative(self) -> int | None: ...


class RollsInitiative(turns.TakesTurns, Protocol):
    @property
    def sheet(self) -> Rated: ...


def place(work: Working[RollsInitiative, object], luck: str, penalty: int = 0) -> turns.Turn:
    if (rating := work.state.sheet.initiative) is None:
        return turns.Turn()
    return turns.Turn(rating + dice.faces(f"{luck}/initiative", 1)[0] - penalty)


def is_rolled(state: RollsInitiative) -> bool:
    typed = state.turn and state.turn.typed
    return state.sheet.initiative is not None and typed is None


def in_words(extra_costs: str, own_rule: str = "") -> Topic:
    return topic(
        "The order of play",
        turns.SUBJECT,
        "With turns on, initiative is the rating on the sheet plus one die, rolled as each "
        "turn starts. The highest acts first. Initiative that is set by hand is used until the "
        "fight ends.",
        own_rule,
        turns.passing_over("turn"),
        f"Extra actions come after everyone’s first, in passes. {extra_costs}",
    )
