"""What a storyteller can simply declare, and the result of a fight that was run on paper."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal, Scar, check_range
from rules.parts import fate, scar_list
from rules.tabletop import going_down, pools
from rules.tabletop.sheet import MOST_ARMOR
from rules.tabletop.state import ORDER, Work
from rules.wod.seven_levels import read_marks

MOST_SCARS = 9


@dataclass(frozen=True)
class SetTrack(Command):
    verb = "set_track"
    marks: str = ""


@dataclass(frozen=True)
class WearArmor(Command):
    verb = "wear_armor"
    dice: int


@dataclass(frozen=True)
class RuleOnVampire(Command):
    verb = "rule_on_vampire"
    outcome: Literal["destroyed", "torpor", "down"]


@dataclass(frozen=True)
class FromPaper(Command):
    """Whatever is empty or None stays as it was."""

    verb = "from_paper"
    marks: str = ""
    rage: int | None = None
    willpower: int | None = None
    blood: int | None = None
    scars: int = 0


def set_track(work: Work, command: SetTrack) -> None:
    if _set_marks(work, command.marks):
        going_down.go_down(work)


def _set_marks(work: Work, written: str) -> bool:
    """Whether they changed."""
    was, marks = work.state.wounds, read_marks(written, ORDER, len(work.state.boxes))
    work.note("track_set", marks=marks or "unhurt", was=was or "unhurt")
    if len(marks) > len(was):
        fate.hurt_again(work)
    if marks != was:
        work.set(wounds=marks, felled_by_aggravated=False)
    return marks != was


def wear_armor(work: Work, command: WearArmor) -> None:
    check_range("Armor dice", command.dice, 0, MOST_ARMOR)
    work.set(sheet=replace(work.state.sheet, armor=command.dice))
    work.note("armor", pool=command.dice)


def rule_on_vampire(work: Work, command: RuleOnVampire) -> None:
    if not work.state.vampire:
        raise Refusal("That is for a vampire.")
    work.require(work.state.asked_destroyed is not None, "That question is no longer open.")
    work.set(asked_destroyed=None)
    if command.outcome == "destroyed":
        going_down.propose(work, going_down.FINAL_DEATH)
    elif command.outcome == "torpor":
        work.set(torpor=True, unconscious=True)
        work.note("torpor")
    else:
        work.note("stays_down")


def from_paper(work: Work, command: FromPaper) -> None:
    """The fight is over, so it raises no questions."""
    work.note("from_paper")
    if command.marks and _set_marks(work, command.marks) and work.state.incapacitated:
        going_down.collapse(work, doomed=False)
    for pool in ("rage", "willpower", "blood"):
        if (left := getattr(command, pool)) is not None:
            if pool not in pools.pools_of(work.state):
                raise Refusal(f"Has no {pool.title()}.")
            check_range(f"{pool.title()} left", left, 0, pools.LARGEST_POOL)
            pools.change(work, pool, left - work.state.left(pool))
    check_range("Battle Scars", command.scars, 0, MOST_SCARS)
    for number in range(command.scars):
        work.scars.append(Scar(f"{command.origin}/{number}", "paper", scar_list.GRADE))
        work.note("scar_gained")
