"""Dying, deathblows and the last act. The rules propose a death; a storyteller confirms it."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import Command
from rules.core.outcome import DIED, LAST_ACT
from rules.minds_eye import conditions, consciousness, questions
from rules.minds_eye.state import THROUGH_NEXT_ROUND, Ask, Condition, State, Work
from rules.minds_eye.track import Severity, severity_named
from rules.parts import doers, fate, pools
from rules.parts.fate import ConfirmDeath, RejectDeath

# Causes of death.
WOUNDS = "wounds"
DEATHBLOW = "deathblow"
LAST_BOX = "last_box"
FINAL_DEATH = "final_death"
CAUSES = {
    WOUNDS: "Died of wounds",
    DEATHBLOW: "Deathblow",
    LAST_BOX: "No health left",
    FINAL_DEATH: "Final Death",
    **fate.CAUSES,
}
LAST_BOX_FATES = (("dies", "Dies"), ("out", "Out of action"), ("fights_on", "Fights on"))


@dataclass(frozen=True)
class Deathblow(doers.ByAnother):
    verb = "deathblow"
    attacker: str = ""
    interfered: bool = False

    @property
    def doer(self) -> str:
        return self.attacker


@dataclass(frozen=True)
class LastAct(Command):
    verb = LAST_ACT
    act: str


@dataclass(frozen=True)
class NoLastAct(Command):
    verb = "no_last_act"


@dataclass(frozen=True)
class DecideLastBox(Command):
    verb = "decide_last_box"
    fate: Literal["dies", "out", "fights_on"]


def past_last_box(state: State) -> bool:
    """A full track whose meaning the rules leave to the storyteller."""
    if len(state.marks) != len(state.boxes) or state.vampire:
        return False
    ends_in_dying = severity_named(state.boxes[-1]) is Severity.MORTALLY_WOUNDED
    return state.sheet.kind == "other" or not ends_in_dying


def start_dying(work: Work) -> None:
    state = work.state
    if state.dying is None and not state.clocks_stopped and not past_last_box(state):
        work.set(dying=THROUGH_NEXT_ROUND)
        work.note("dying")


def hurt_again(work: Work) -> None:
    """A character who was ruled stable stays so only until she is hurt."""
    state = work.state
    if past_last_box(state):
        if not (state.asked(Ask.LAST_BOX) or state.clocks_stopped):
            mark_last_box(work)
    elif state.mortally_wounded:
        start_dying(work)


def stop_dying(work: Work) -> None:
    if work.state.dying is not None:
        work.set(dying=None)
        work.note("not_dying")
    withdraw_proposal(work, WOUNDS)


def withdraw_proposal(work: Work, cause: str) -> None:
    proposal = work.state.asked(Ask.DEATH)
    if proposal and proposal.about == cause:
        questions.withdraw(work, Ask.DEATH)
        work.note("death_withdrawn")


def count_down(work: Work) -> None:
    if work.state.dying == 1:
        propose(work, WOUNDS)
    elif work.state.dying:
        work.set(dying=work.state.dying - 1)
        work.note("last_round")


def propose(work: Work, cause: str) -> None:
    questions.withdraw(work, Ask.RAGE_HEAL, Ask.LAST_BOX, Ask.DEATH)
    work.set(dying=None)
    if work.state.incapacitated and not work.state.unconscious:
        consciousness.knock_out(work)
    if work.state.sheet.minor:
        _die(work, cause)
    elif not work.state.dead:
        questions.ask(work, Ask.DEATH, cause)
        work.note("death_proposed")


def deathblow(work: Work, command: Deathblow) -> None:
    doers.require_able(work, command)
    state = work.state
    if work.house.deathblow_needs == "incapacitated":
        work.require(
            state.incapacitated or state.torpor,
            "A deathblow needs a target who is Incapacitated or worse.",
            code="not_applicable",
        )
    elif state.vampire:
        work.require(
            state.torpor, "A deathblow needs a target who is in torpor.", code="not_applicable"
        )
    else:
        work.require(
            state.mortally_wounded,
            "Not Mortally Wounded, so no deathblow.",
            code="not_applicable",
        )
    work.note("deathblow_stopped" if command.interfered else "deathblow", attacker=command.attacker)
    if not command.interfered:
        propose(work, DEATHBLOW)


def confirm(work: Work, command: ConfirmDeath) -> None:
    _die(work, questions.answer(work, Ask.DEATH).about)
    if work.state.willpower != 0:
        questions.ask(work, Ask.LAST_ACT)


def reject(work: Work, command: RejectDeath) -> None:
    questions.answer(work, Ask.DEATH)
    work.note("death_rejected")


def last_act(work: Work, command: LastAct) -> None:
    work.require(work.state.dead, "A last act comes only with death.", code="not_applicable")
    work.require(work.state.asked(Ask.LAST_ACT), "No last act is on offer.", code="question_closed")
    questions.withdraw(work, Ask.LAST_ACT)
    work.note(LAST_ACT, act=command.act)
    pools.pay(work, "willpower")


def no_last_act(work: Work, command: NoLastAct) -> None:
    questions.answer(work, Ask.LAST_ACT)
    work.note("no_last_act")


def mark_last_box(work: Work) -> None:
    work.set(dying=None)
    if work.state.sheet.minor:
        _die(work, LAST_BOX)
    elif not work.state.asked(Ask.DEATH):
        questions.ask(work, Ask.LAST_BOX)


def decide_last_box(work: Work, command: DecideLastBox) -> None:
    questions.answer(work, Ask.LAST_BOX)
    if command.fate == "dies":
        propose(work, LAST_BOX)
    elif command.fate == "out":
        conditions.add(work, Condition(conditions.OUT_OF_ACTION, lasting=True))
        work.note("condition", name=conditions.OUT_OF_ACTION)
    else:
        work.note("fights_on")
        consciousness.wake(work)


def _die(work: Work, cause: str) -> None:
    questions.withdraw(work, Ask.FRENZY, Ask.PAIN_TEST)
    work.set(dead=True, conditions=())
    work.note(DIED, cause=cause)
    consciousness.revert(work)
