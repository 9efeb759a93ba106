"""A die of damage for every ten feet, up to terminal velocity."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import Command
from rules.core.outcome import check_range
from rules.parts import dice
from rules.tabletop import going_down, soak
from rules.tabletop.state import MARK_NAMES, Work
from rules.wod.soaking import SOAK, USUAL_DIFFICULTY

FALLING = "falling"
LONGEST_FALL = 200_000
A_DIE_FOR_EVERY = {"feet": 10, "metres": 3}
MOST_DICE = 10
TERMINAL = "Terminal velocity"


@dataclass(frozen=True)
class Fall(Command):
    verb = "fall"
    distance: int
    unit: Literal["feet", "metres"] = "feet"
    sharp: bool = False


def fall(work: Work, command: Fall) -> None:
    check_range("The distance", command.distance, 1, LONGEST_FALL)
    step = A_DIE_FOR_EVERY[command.unit]
    terminal = command.distance > MOST_DICE * step
    pool = min(command.distance // step, MOST_DICE)
    mark = "L" if terminal or command.sharp else "B"
    work.note(
        "falls", distance=command.distance, unit=command.unit, pool=pool, damage=MARK_NAMES[mark]
    )
    if terminal:
        work.note("terminal_velocity")
    if pool:
        source = TERMINAL if terminal else "The fall"
        dice.owe(work, dice.Check(FALLING, pool, USUAL_DIFFICULTY, pool, mark, source))


def after_roll(work: Work, check: dice.Check, successes: int) -> None:
    armor = work.state.sheet.armor // (2 if check.source == TERMINAL else 1)
    pool = soak.pool(work.state, work.house, check.mark, armor)
    impact = dice.Check(SOAK, pool, USUAL_DIFFICULTY, max(successes, 0), check.mark, "The fall")
    soak.owe_or_take(work, impact, going_down.wound)
