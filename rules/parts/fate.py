"""The rules propose a death, and a storyteller confirms it. Every system does this alike."""

from dataclasses import dataclass, replace
from typing import Protocol

from rules.commands import Command
from rules.core.actions import Action, Button
from rules.core.display import Description, Prompt, Tone
from rules.core.fields import Flag
from rules.core.outcome import DIED, REVIVED, Refusal
from rules.core.questions import NO_LONGER_OPEN
from rules.core.rulebook import Handlers
from rules.core.sheets import HasSheet
from rules.core.travel import AWAY
from rules.core.working import Working

RULING = "ruling"
# The causes of death in every system, as the log names them and as the question is put.
CAUSES = {RULING: "Killed by ruling", AWAY: "Died away from home"}
PROPOSALS = {
    RULING: "is to die, by a storyteller’s ruling",
    AWAY: "is reported dead by another chronicle",
}


@dataclass(frozen=True)
class ConfirmDeath(Command):
    verb = "confirm_death"


@dataclass(frozen=True)
class RejectDeath(Command):
    verb = "reject_death"


@dataclass(frozen=True)
class ProposeDeath(Command):
    verb = "propose_death"


@dataclass(frozen=True)
class Revive(Command):
    verb = "revive"


ANSWERS = (
    Action(
        "confirm_death",
        "Confirm death",
        ConfirmDeath,
        (Flag("sure", "{name} dies", required=True),),
        help="The player’s phone shows it as soon as you confirm.",
    ),
    Action("reject_death", "Reject death", RejectDeath),
)


def ruling(dead: bool, kill: str = "Kill") -> Action:
    if dead:
        stay = "The wounds stay as they are."
        return Action("revive", "Revive", Revive, group="Overrule", ruling=True, help=stay)
    return Action("kill", kill, ProposeDeath, group="Overrule", ruling=True)


def prompt(id: str, what_happened: str) -> Prompt:
    buttons = (
        Button("Confirm death…", "confirm_death", opens=True),
        Button("Survives", "reject_death"),
    )
    return Prompt(id, f"{what_happened}. Tell the player before you confirm.", buttons, urgent=True)


def while_proposed(
    described: Description, staff: bool, storyteller: str, death: str = "Death"
) -> Description:
    grave = replace(described, tone=Tone.GRAVE, penalty="", tags=(), whole_in=0)
    if staff:
        return replace(grave, headline=f"{death} proposed", dying=True, subjects=("death",))
    speak = f"Speak to a {storyteller}"
    return replace(grave, headline=speak, meaning="", prompts=(), reminders=(), subjects=())


@dataclass(frozen=True)
class Fate:
    # The cause of a death that awaits the storyteller, and the entry that brought it.
    proposed: str = ""
    origin: str = ""
    # A death was rejected, and she has not been hurt since.
    spared: bool = False
    dead: bool = False

    @property
    def stops_clocks(self) -> bool:
        return self.dead or bool(self.proposed)

    @property
    def question(self) -> str:
        return f"death:{self.origin}"


class Mortal(HasSheet, Protocol):
    @property
    def fate(self) -> Fate: ...


Work = Working[Mortal, object]


def propose(work: Work, cause: str) -> None:
    fate = work.state.fate
    if fate.dead or fate.proposed == cause:
        return
    if work.state.sheet.minor:
        _die(work, cause)
    else:
        work.set(fate=Fate(cause, fate.origin if fate.proposed else work.command.origin))
        work.note("death_proposed")


def withdraw(work: Work, *causes: str) -> None:
    if work.state.fate.proposed in causes:
        work.set(fate=Fate())
        work.note("death_withdrawn")


def hurt_again(work: Work) -> None:
    work.set(fate=replace(work.state.fate, spared=False))


def _die(work: Work, cause: str) -> None:
    work.set(fate=Fate(dead=True))
    work.note(DIED, cause=cause)


def _open_proposal(work: Work) -> str:
    if not (cause := work.state.fate.proposed):
        raise Refusal(NO_LONGER_OPEN, code="question_closed")
    return cause


def _confirm(work: Work, command: ConfirmDeath) -> None:
    _die(work, _open_proposal(work))


def _reject(work: Work, command: RejectDeath) -> None:
    _open_proposal(work)
    work.set(fate=Fate(spared=True))
    work.note("death_rejected")


def _kill(work: Work, command: ProposeDeath) -> None:
    if work.state.fate.dead:
        raise Refusal("This character is already dead.", code="dead")
    propose(work, RULING)


def _revive(work: Work, command: Revive) -> None:
    if not work.state.fate.dead:
        raise Refusal("Only a dead character can be revived.", code="not_applicable")
    work.set(fate=Fate(spared=True))
    work.note(REVIVED)


HANDLERS: Handlers[Mortal, object] = {
    ConfirmDeath: _confirm,
    RejectDeath: _reject,
    ProposeDeath: _kill,
    Revive: _revive,
}
