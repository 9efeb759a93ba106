"""The Rage-Heal, and the frenzy test that follows it."""

from dataclasses import dataclass

from rules.commands import Command, Thrown
from rules.minds_eye import conditions, falling, questions, scars, traits
from rules.minds_eye.state import Ask, Condition, Work
from rules.minds_eye.track import Severity, boxes_through
from rules.parts import pools

LEFT_MARKED = {"healthy": Severity.HEALTHY, "bruised": Severity.BRUISED}


@dataclass(frozen=True)
class RageHeal(Command):
    verb = "rage_heal"
    # Empty for the first Stamina trait that she has left.
    trait: str = ""
    free: bool = False


@dataclass(frozen=True)
class FrenzyTest(Thrown):
    verb = "frenzy_test"
    frenzied: bool


def rage_heal(work: Work, command: RageHeal) -> None:
    state, house = work.state, work.house
    work.note("rage_heal")
    work.require(state.shifter, "Only a shifter can Rage-Heal.", code="wrong_kind")
    work.require(state.incapacitated, "Not Incapacitated, so no Rage-Heal.", code="not_applicable")
    limit = falling.limit_reached(state, house)
    work.require(not limit, limit, code="limit")
    if command.free:
        work.require(False, "A Rage-Heal costs one Rage and a Stamina trait.", code="cannot_pay")
    else:
        pools.pay(work, "rage")
        traits.pay_trait(work, command.trait)
    # Checked last, so that a refusal names the reason why there was no offer.
    if state.incapacitated and not falling.rage_heal_obstacle(state, house):
        work.require(
            state.asked(Ask.RAGE_HEAL), "No Rage-Heal is on offer.", code="question_closed"
        )

    questions.withdraw(work, Ask.RAGE_HEAL)
    if state.mortally_wounded and house.rage_heal_covers_mortal:
        scars.cover_mortal_wound(work)
    left = LEFT_MARKED.get(house.rage_heal_leaves)
    kept = 0 if left is None else boxes_through(state.boxes, left)
    work.note("cleared", levels=len(state.marks[kept:]))
    falling.change_track(work, marks=state.marks[:kept], rage_heals_used=state.rage_heals_used + 1)
    scars.owe(work, "rage_heal")
    questions.ask(work, Ask.FRENZY)


def frenzy_test(work: Work, command: FrenzyTest) -> None:
    questions.answer(work, Ask.FRENZY)
    if command.frenzied:
        conditions.add(work, Condition(conditions.FRENZY))
    work.note("frenzy" if command.frenzied else "no_frenzy")
