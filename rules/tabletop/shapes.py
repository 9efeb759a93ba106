"""Another creature's forms, each with its own soak. They are typed as "War form 6 aggravated"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rules.commands import Command
from rules.core.actions import Action
from rules.core.fields import Choice, Text
from rules.core.outcome import Refusal, check_range
from rules.tabletop.state import MOST_STAMINA, Sheet, State, Work
from rules.wod import garou

MOST_SHAPES = 6
USUAL = "Usual form"
TYPED = re.compile(
    r"(?P<name>\S.{0,29}?)[ :]+(?P<dice>[0-9]{1,2})(?: di[c]?e)?"
    r"(?: (?P<soaks>bashing|lethal|aggravated))?",
    re.IGNORECASE,
)
FIELD = Text(
    "forms",
    "Other forms",
    longest=300,
    help="Each with its Stamina, and the worst damage that it soaks if that differs: "
    "“War form 6 aggravated, Wolf 4”.",
    only_for=("kind", "other"),
)


class Shape(NamedTuple):
    name: str
    stamina: int
    soaks: str


@dataclass(frozen=True)
class TakeShape(Command):
    verb = "take_shape"
    name: str


@lru_cache(maxsize=256)
def of(sheet: Sheet) -> dict[str, Shape]:
    """By name, the usual one first. Raises Refusal."""
    shapes = {USUAL: Shape(USUAL, sheet.stamina, sheet.soaks)}
    parts = (" ".join(part.split()) for part in re.split("[,;]", sheet.forms))
    for part in filter(None, parts):
        if not (typed := TYPED.fullmatch(part)):
            raise Refusal(
                f"Write each form as “Wolf 4” or “Wolf 4 lethal”, not “{part[:40]}”.",
                code="invalid",
            )
        name, stamina = typed["name"], int(typed["dice"])
        if name.casefold() in map(str.casefold, shapes):
            raise Refusal(f"Two forms are called “{name}”.", code="invalid")
        check_range(f"Stamina in {name}", stamina, 1, MOST_STAMINA)
        shapes[name] = Shape(name, stamina, (typed["soaks"] or sheet.soaks).lower())
    check_range("The number of other forms", len(shapes) - 1, 0, MOST_SHAPES)
    return shapes


def open_to(state: State) -> dict[str, Shape]:
    shapes = of(state.sheet)
    return shapes if state.sheet.kind == "other" else {USUAL: shapes[USUAL]}


def present(state: State) -> Shape:
    return of(state.sheet)[state.shape or USUAL]


def take(work: Work, command: TakeShape) -> None:
    if command.name not in open_to(work.state):
        raise Refusal(f"This character has no form called “{command.name}”.", code="not_applicable")
    if command.name == present(work.state).name:
        raise Refusal("This character is already in that form.", code="no_change")
    work.require(
        not work.state.unconscious, "An unconscious character cannot shift.", code="cannot_act"
    )
    work.set(shape="" if command.name == USUAL else command.name)
    work.note("shifts", form=command.name)


def follow_sheet(work: Work) -> None:
    if work.state.shape not in open_to(work.state):
        work.set(shape="")


def can_shift(state: State) -> bool:
    return state.garou or len(open_to(state)) > 1


def actions(state: State) -> list[Action]:
    """It has the key of a Garou's, since a board has one button for everyone."""
    if len(names := open_to(state)) < 2:
        return []
    which = Choice("name", "Form", tuple((name, name) for name in names), quick=True)
    return [replace(garou.SHIFT, command=TakeShape, fields=(which,))]
