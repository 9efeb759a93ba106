"""Channelling Rage to stay on her feet."""

from dataclasses import dataclass, replace

from rules.commands import Command
from rules.core.outcome import Refusal, Scar
from rules.core.questions import NO_LONGER_OPEN
from rules.parts import conditions, dice, scar_list
from rules.tabletop import going_down, modifiers, recovery, waking
from rules.tabletop.state import State, Work
from rules.wod import blame

RAGE = "rage"
FRENZY = "frenzy"
DIFFICULTY = 8
SCENES_REMEMBERED = 8
CAUSES = {"remained_active": "Remained active", "paper": "From paper"}
BLAME = blame.rules(
    {"remained_active": "channelled Rage to remain active", going_down.DROWNED: "drowned"},
    scarring=("rage_offered", "rage_used", "unconscious"),
    unaided=[going_down.DROWNED],
)


@dataclass(frozen=True)
class GoDown(Command):
    verb = "go_down"


def check(state: State) -> dice.Check:
    difficulty = DIFFICULTY + modifiers.total(state, modifiers.RAGE_ROLLS)
    return dice.Check(RAGE, modifiers.pool(state, state.sheet.rage), difficulty)


def roll(work: Work, given: dice.Roll) -> None:
    state = work.state
    if not (state.garou and state.incapacitated):
        raise Refusal(
            "Only an Incapacitated werewolf rolls to remain active.", code="not_applicable"
        )
    if going_down.has_raged(state):
        work.require(False, "The Rage roll has been used this scene.", code="already_used")
    else:
        work.require(state.offer, "The Rage roll is not on offer.", code="question_closed")
    use_in(work, state.scene)
    successes = dice.make(work, check(state), given)
    if successes <= 0:
        work.note("rage_fails")
        going_down.collapse(work, bool(state.offer and state.offer.doomed))
        return
    work.note("remains_active")
    work.set(offer=None, knockout="")
    if state.burned_down and not state.sheet.never_scars:
        work.set(asked_burns=work.command.origin, burned_down=False)
    recovery.clear(work, successes, "heals")
    waking.follow_track(work)
    conditions.add(work, FRENZY)
    if not state.sheet.never_scars:
        work.scars.append(Scar(work.command.origin, "remained_active", scar_list.GRADE))
        work.note("scar_gained")


def use_in(work: Work, scene: str) -> None:
    others = (each for each in work.state.raged_in if each != scene)
    work.set(raged_in=(*others, scene)[-SCENES_REMEMBERED:])


def decline(work: Work, command: GoDown) -> None:
    if work.state.offer is None:
        raise Refusal(NO_LONGER_OPEN, code="question_closed")
    work.note("rage_declined")
    going_down.collapse(work, work.state.offer.doomed)


def count_down(work: Work) -> None:
    if offer := work.state.offer:
        work.set(offer=replace(offer, turns=offer.turns - 1))
        if offer.turns == 1:
            work.note("offer_lapses")
            going_down.collapse(work, offer.doomed)
