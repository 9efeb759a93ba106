"""Named conditions that staff add and end."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Protocol

from rules.commands import MINUTE, Command
from rules.core.actions import Action, Ending, ending_by_name
from rules.core.fields import Number, Text
from rules.core.outcome import Refusal, check_range
from rules.core.working import Working

MOST_CONDITIONS = 12
LONGEST_MINUTES = 10_000
LONGEST_NAME = 80


@dataclass(frozen=True)
class Condition:
    name: str
    # None lasts until it is ended.
    seconds: int | None = None


class HasConditions(Protocol):
    @property
    def conditions(self) -> tuple[Condition, ...]: ...


Work = Working[HasConditions, object]


@dataclass(frozen=True)
class AddCondition(Command):
    verb = "add_condition"
    name: str
    minutes: int | None = None


@dataclass(frozen=True)
class EndCondition(Command):
    verb = "end_condition"
    name: str


END = ending_by_name("end_condition", "End a condition", EndCondition)


def ended_as(name: str = "", field: str = "") -> tuple[Ending]:
    return (Ending(END.key, name, field),)


def name_field(help: str) -> Text:
    return Text("name", "Condition", required=True, longest=LONGEST_NAME, help=help)


def minutes_field(label: str, if_empty: str) -> Number:
    return Number("minutes", label, 1, LONGEST_MINUTES, help=f"Empty is {if_empty}.")


def adding(group: str, example: str) -> Action:
    name = name_field(f"Such as “{example}”.")
    fields = name, minutes_field("Minutes", "until you end it")
    return Action(
        "add_condition", "Add a condition", AddCondition, fields, group=group, several=True,
        endings=ended_as(field="name"),
    )  # fmt: skip


def endings(state: HasConditions, group: str, reserved: Collection[str] = ()) -> list[Action]:
    """`reserved` has the names of whatever else the system can end, which keep the plain button."""
    found = []
    for name in (held.name for held in state.conditions):
        if name in reserved:
            key, label = f"end_condition:{name}", f"End the condition “{name}”"
        else:
            key, label = f"end:{name}", f"End “{name}”"
        fixed = (("name", name),)
        found.append(Action(key, label, EndCondition, (), fixed, group=group, likely=True))
    return [*found, END]


def has(work: Work, name: str) -> bool:
    return any(held.name == name for held in work.state.conditions)


def seconds_of(minutes: int | None) -> int | None:
    if minutes is None:
        return None
    check_range("Minutes", minutes, 1, LONGEST_MINUTES)
    return minutes * MINUTE


def add(work: Work, name: str, seconds: int | None = None) -> None:
    others = (held for held in work.state.conditions if held.name != name)
    work.set(conditions=(*others, Condition(name, seconds)))
    work.note("condition", name=name)


def check_room(name: str, held: list[str]) -> None:
    if name not in held and len(held) >= MOST_CONDITIONS:
        raise Refusal(f"A character holds at most {MOST_CONDITIONS} conditions.", code="limit")


def as_stored(typed: str) -> str:
    return typed.strip().lower()


def add_condition(work: Work, command: AddCondition) -> None:
    if not (name := as_stored(command.name)):
        raise Refusal("Name a condition.", code="invalid")
    check_room(name, [held.name for held in work.state.conditions])
    add(work, name, seconds_of(command.minutes))


def end_condition(work: Work, command: EndCondition) -> None:
    name = command.name if has(work, command.name) else as_stored(command.name)
    if not has(work, name):
        raise Refusal(f"“{name}” has already ended.", code="already_ended")
    end(work, name)


def end(work: Work, name: str) -> None:
    if has(work, name):
        work.set(conditions=tuple(held for held in work.state.conditions if held.name != name))
        work.note("condition_ends", name=name)


def count_down(work: Work, seconds: int) -> None:
    for held in work.state.conditions:
        if held.seconds == seconds:
            end(work, held.name)
    later = (replace(c, seconds=c.seconds and c.seconds - seconds) for c in work.state.conditions)
    work.set(conditions=tuple(later))
