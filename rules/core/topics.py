"""The rules in words, as one chronicle plays them. “Why?” opens these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

# What the track and any modifiers mean for her now.
PENALTY = "penalty"


@dataclass(frozen=True)
class Topic:
    title: str
    # What it explains: PENALTY, or the `subject` of a question or of a refusal.
    subjects: tuple[str, ...]
    paragraphs: tuple[str, ...]
    # Whether it is a rule for a character with that state.
    suits: Callable[[Any], bool] = field(default=lambda state: True, compare=False)


def only_for(suits: Callable[[Any], bool], topics: Iterable[Topic]) -> list[Topic]:
    return [replace(each, suits=suits) for each in topics]


def topic(title: str, subjects: str, *paragraphs: str) -> Topic:
    """Subjects have spaces between them. An empty paragraph is a rule that is switched off."""
    return Topic(title, tuple(subjects.split()), tuple(filter(None, paragraphs)))


def by_house(differs: object, house_rule: str, usual: str = "") -> str:
    return f"House rule: {house_rule}" if differs else usual


def confirming_death(storyteller: str) -> str:
    return (
        f"The rules only propose a death. A {storyteller} tells the player, and then confirms it "
        "or rules that the character survives. Nothing more happens to the dead unless they are "
        "revived by ruling."
    )


DICE = topic(
    "Dice",
    "roll_all",
    "Each die at or above the difficulty is a success, and each 1 cancels one. A botch is a 1 with "
    "no success at all. A roll cannot give more successes than it has dice.",
    "Scarbook can roll, or you can type in what you rolled. A roll that is not made waits, "
    "and holds nothing else up.",
)
