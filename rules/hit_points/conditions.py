"""Impairment, holds, shock, a useless limb: what the referee adds and ends."""

from dataclasses import dataclass, replace

from rules.commands import MINUTE, Command
from rules.hit_points.state import Condition, Work
from rules.outcome import Refusal, check_range

IMPAIRED = "impaired"
GRAPPLED = "grappled"
MOST_CONDITIONS = 12
LONGEST_MINUTES = 10_000


@dataclass(frozen=True)
class AddCondition(Command):
    verb = "add_condition"
    name: str
    minutes: int | None = None


@dataclass(frozen=True)
class EndCondition(Command):
    verb = "end_condition"
    name: str


def seconds_of(minutes: int | None) -> int | None:
    if minutes is None:
        return None
    check_range("Minutes", minutes, 1, LONGEST_MINUTES)
    return minutes * MINUTE


def add(work: Work, name: str, seconds: int | None = None) -> None:
    others = (held for held in work.state.conditions if held.name != name)
    work.set(conditions=(*others, Condition(name, seconds)))
    work.note("condition", name=name)


def add_condition(work: Work, command: AddCondition) -> None:
    if not (name := command.name.strip().lower()):
        raise Refusal("Name a condition.")
    if len(work.state.conditions) >= MOST_CONDITIONS:
        raise Refusal(f"A character holds at most {MOST_CONDITIONS} conditions.")
    add(work, name, seconds_of(command.minutes))


def end_condition(work: Work, command: EndCondition) -> None:
    if not work.state.has(command.name):
        raise Refusal(f"“{command.name}” has already ended.")
    end(work, command.name)


def end(work: Work, name: str) -> None:
    if work.state.has(name):
        work.set(conditions=tuple(held for held in work.state.conditions if held.name != name))
        work.note("condition_ends", name=name)


def count_down(work: Work, seconds: int) -> None:
    for held in work.state.conditions:
        if held.seconds == seconds:
            end(work, held.name)
    later = (replace(c, seconds=c.seconds and c.seconds - seconds) for c in work.state.conditions)
    work.set(conditions=tuple(later))
