"""What a referee can simply declare, and the result of a fight that was run on paper."""

from dataclasses import dataclass
from functools import partial

from rules import commands
from rules.commands import Command, LeaveScene
from rules.core.outcome import Refusal, check_range
from rules.hit_points import clock, health
from rules.hit_points.state import DEAD_AT, GRAPPLED, Work
from rules.parts import conditions, paper_downtime


@dataclass(frozen=True)
class SetHP(Command):
    verb = "set_hp"
    hp: int


@dataclass(frozen=True)
class Wake(Command):
    verb = "wake"


@dataclass(frozen=True)
class FromPaper(commands.FromPaper):
    hp: int | None = None


def set_hp(work: Work, command: SetHP) -> None:
    state = work.state
    check_range("HP", command.hp, DEAD_AT, state.sheet.max_hp)
    work.note("hp_set", hp=command.hp, was=state.hp)
    if command.hp < state.hp:
        health.lose(work, state.hp - command.hp)
    else:
        health.regain(work, command.hp - state.hp)


def wake(work: Work, command: Wake) -> None:
    if not work.state.unconscious:
        raise Refusal("This character is already awake.", code="no_change")
    health.wake(work)


def from_paper(work: Work, command: FromPaper) -> None:
    work.note("from_paper")
    if command.hp is not None:
        set_hp_after_a_fight(work, command.hp)
    paper_downtime.follow(work, command, clock.pass_downtime, partial(clock.Downtime, care=True))


def set_hp_after_a_fight(work: Work, hp: int) -> None:
    """It is over, so nothing is left bleeding."""
    work.set(wounds=())
    set_hp(work, SetHP(hp))
    if hp > 0:
        health.wake(work)


def leave(work: Work, command: LeaveScene) -> None:
    conditions.end(work, GRAPPLED)
