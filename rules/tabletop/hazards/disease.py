"""Only a supernatural disease harms a werewolf."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import DAY, Command
from rules.core.outcome import check_range
from rules.parts import conditions
from rules.tabletop import going_down
from rules.tabletop.state import MARK_NAMES, Work

MARKS = {"minor": "B", "severe": "L", "supernatural": "A"}
CARRIER = "carrier"
MOST_LEVELS = 20
LONGEST_DAYS = 365


@dataclass(frozen=True)
class Infect(Command):
    verb = "infect"
    severity: Literal["minor", "severe", "supernatural"]
    levels: int = 1
    # Of rest, before it has run its course and its levels can heal.
    days: int = 0


def infect(work: Work, command: Infect) -> None:
    check_range("Levels", command.levels, 1, MOST_LEVELS)
    check_range("Days", command.days, 0, LONGEST_DAYS)
    if work.state.garou and command.severity != "supernatural":
        work.note("shrugs_off_disease")
        if command.severity == "severe":
            conditions.add(work, CARRIER)
        return
    mark = MARKS[command.severity]
    work.note("hazard", source="Disease", amount=command.levels, damage=MARK_NAMES[mark])
    state = work.state
    waiting = state.disease_marks if state.disease else ""
    if command.days:
        waiting += mark * command.levels
    work.set(disease=max(state.disease, command.days * DAY), disease_marks=waiting)
    going_down.wound(work, mark, command.levels)


def run(work: Work, seconds: int) -> None:
    state = work.state
    if state.disease and state.at_rest:
        work.set(disease=state.disease - seconds)
        if not work.state.disease:
            work.note("disease_ends")
