"""What a storyteller can simply declare, and the result of a fight that was run on paper."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.core.questions import NO_LONGER_OPEN
from rules.parts import fate, scar_list
from rules.tabletop import clock, going_down, spending
from rules.tabletop.sheet import MOST_ARMOR
from rules.tabletop.state import ORDER, POOLS, Care, Work
from rules.wod import marks, paper


@dataclass(frozen=True)
class WearArmor(Command):
    verb = "wear_armor"
    dice: int


@dataclass(frozen=True)
class RuleOnVampire(Command):
    verb = "rule_on_vampire"
    outcome: Literal["destroyed", "torpor", "down"]


@dataclass(frozen=True)
class FromPaper(paper.FromPaper):
    rage: int | None = None
    willpower: int | None = None
    blood: int | None = None
    scars: int = 0


def set_track(work: Work, command: marks.SetTrack) -> None:
    if _set_marks(work, command.marks):
        going_down.go_down(work)


def _set_marks(work: Work, written: str) -> bool:
    """Whether they changed."""
    was = work.state.wounds
    now = marks.worst_on_top(marks.read(written, ORDER, len(work.state.boxes)), ORDER)
    marks.note_set(work, now, was)
    if len(now) > len(was):
        fate.hurt_again(work)
    if now != was:
        work.set(wounds=now, felled_by_aggravated=False)
    return now != was


def set_marks_after_a_fight(work: Work, written: str) -> None:
    if _set_marks(work, written) and work.state.incapacitated:
        going_down.collapse(work, doomed=False)


def wear_armor(work: Work, command: WearArmor) -> None:
    check_range("Armor dice", command.dice, 0, MOST_ARMOR)
    work.set(sheet=replace(work.state.sheet, armor=command.dice))
    work.note("armor", pool=command.dice)


def rule_on_vampire(work: Work, command: RuleOnVampire) -> None:
    if not work.state.vampire:
        raise Refusal("That applies only to a vampire.", code="wrong_kind")
    work.require(work.state.asked_destroyed is not None, NO_LONGER_OPEN, code="question_closed")
    work.set(asked_destroyed=None)
    if command.outcome == "destroyed":
        going_down.propose(work, going_down.FINAL_DEATH)
    elif command.outcome == "torpor":
        work.set(torpor=True, unconscious=True)
        work.note("torpor")
    else:
        work.note("stays_down")


def from_paper(work: Work, command: FromPaper) -> None:
    work.note("from_paper")
    if command.marks:
        set_marks_after_a_fight(work, command.marks)
    for pool in POOLS:
        if (left := getattr(command, pool)) is not None:
            spending.set_left(work, pool, left)
    paper.gain_scars(work, command.origin, scar_list.GRADE, command.scars)
    care: Care = "constant" if work.state.care == "constant" else "treated"
    paper.follow_with_downtime(
        work, command, clock.pass_downtime, partial(clock.Downtime, care=care)
    )
