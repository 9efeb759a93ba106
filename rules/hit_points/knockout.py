"""Knocking someone out from behind. The rules say who may try, and the referee how it went."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.commands import Command
from rules.core.actions import Button, Helper, Side, Verdict
from rules.core.outcome import check_range
from rules.hit_points import health, hit
from rules.hit_points.state import GRAPPLED, Sheet, State, Work
from rules.parts import conditions

FIRST_LEVEL = {"physical": 1, "composite": 2, "dilettante": 2, "intellectual": 3}
NEEDS = "It needs a heavy object, and surprise from close behind."


@dataclass(frozen=True)
class Knockout(Command):
    verb = "knockout"
    result: Literal["out", "failed"]
    # None lasts until she is woken.
    minutes: int | None = None
    damage: int = 0


def why_not_by(sheet: Sheet) -> str:
    first = FIRST_LEVEL[sheet.type]
    if sheet.level >= first:
        return ""
    return f"A knockout is not allowed before level {first} for {sheet.type} characters."


def why_not_on(state: State) -> str:
    if state.has(GRAPPLED):
        return "A grappled target cannot be surprised, so there is no knockout."
    hindrance = health.hindrance(state)
    return hindrance and f"The target is already {hindrance}."


def knockout(work: Work, command: Knockout) -> None:
    check_range("HP lost", command.damage, 0, hit.HEAVIEST_HIT)
    obstacle = why_not_on(work.state)
    work.require(not obstacle, obstacle, code="cannot_act")
    work.note("knockout" if command.result == "out" else "knockout_fails")
    if command.result == "out":
        health.knock_out(work, conditions.seconds_of(command.minutes))
    if command.damage:
        hit.deal(work, "non_lethal", command.damage, "The blow")


def _may_try(sides: Sequence[Side], house: object) -> Verdict:
    (target_name, target, _), (name, attacker, _) = sides
    if hindrance := health.hindrance(attacker):
        return Verdict(f"{name} is {hindrance}, and cannot try.")
    if obstacle := why_not_by(attacker.sheet):
        return Verdict(f"{name} may not try. {obstacle}")
    if obstacle := why_not_on(target):
        return Verdict(f"Not on {target_name}. {obstacle}")
    result = Button("Enter the result…", "knockout", opens=True, primary=True)
    return Verdict(f"{name} may try. {NEEDS} A failure may hurt the target.", ((0, result),))


HELPER = Helper("knockout", "Knockout", range(2, 3), (), _may_try, "Who is the target?")
