"""Coming round, when the Incapacitated box clears or by the waking roll."""

from dataclasses import dataclass, replace

from rules.commands import Command
from rules.core.outcome import Refusal
from rules.parts import dice, fate
from rules.tabletop import going_down, modifiers
from rules.tabletop.state import House, State, Work

WAKING = "waking"


@dataclass(frozen=True)
class Wake(Command):
    """By ruling. It also ends torpor."""

    verb = "wake"


def check(state: State, house: House) -> dice.Check:
    rating = modifiers.stamina(state, house) + state.sheet.primal_urge
    pool = modifiers.pool(state, rating + modifiers.total(state, "dexterity_abilities"))
    return dice.Check(WAKING, pool, 4 + len(state.wounds))


def roll(work: Work, given: dice.Roll) -> None:
    state = work.state
    if not state.knockout:
        raise Refusal(
            "Only a werewolf who was knocked out by bashing damage rolls to wake.",
            code="not_applicable",
        )
    work.require(
        state.knockout != "out",
        "A werewolf stays unconscious for at least one turn before rolling to wake.",
        code="not_applicable",
    )
    work.require(
        state.knockout != "tried", "The waking roll has been tried this turn.", code="already_used"
    )
    if dice.make(work, check(state, work.house), given) > 0:
        wake(work)
    else:
        work.set(knockout="tried")


def next_turn(work: Work) -> None:
    if work.state.knockout:
        work.set(knockout="may_wake")


def wake_by_ruling(work: Work, command: Wake) -> None:
    if not work.state.unconscious:
        raise Refusal("This character is already awake.", code="no_change")
    wake(work)


def wake(work: Work) -> None:
    if work.state.unconscious:
        work.set(unconscious=False, knockout="", torpor=False)
        work.note("wakes")


def follow_track(work: Work) -> None:
    """All that hangs on the Incapacitated box ends when it clears."""
    state = work.state
    if state.incapacitated or state.dead:
        return
    if state.offer:
        work.note("offer_closes")
    breath = state.breath and replace(state.breath, dies_in=None)
    work.set(offer=None, felled_by_aggravated=False, asked_destroyed=None, breath=breath)
    fate.withdraw(work, going_down.WOUNDS, going_down.DROWNED)
    stays_out = state.torpor or (state.knockout and state.wounds) or work.state.fate.proposed
    if not stays_out:
        wake(work)
