"""The Rage-Heal, and the frenzy test that follows it."""

from dataclasses import dataclass
from typing import Literal

from rules.commands import Command, Thrown
from rules.minds_eye import conditions, consciousness, falling, questions, scars, traits
from rules.minds_eye.house import House
from rules.minds_eye.state import Ask, Condition, State, Work
from rules.minds_eye.track import Severity, boxes_through
from rules.parts import pools

DIFFICULTY = 8


@dataclass(frozen=True)
class RageHeal(Command):
    verb = "rage_heal"
    # Empty for the first Stamina trait that she has left.
    trait: str = ""
    free: bool = False
    # Where the house rules ask for a test.
    test: Literal["", "won", "lost"] = ""

    @property
    def by_chance(self) -> bool:
        return bool(self.test)


@dataclass(frozen=True)
class FrenzyTest(Thrown):
    verb = "frenzy_test"
    frenzied: bool


def rage_heal(work: Work, command: RageHeal) -> None:
    state, house = work.state, work.house
    work.note("rage_heal")
    work.require(state.shifter, "Only a shifter can Rage-Heal.", code="wrong_kind")
    work.require(
        state.incapacitated,
        "Only someone who is Incapacitated or worse can Rage-Heal.",
        code="not_applicable",
    )
    limit = falling.limit_reached(state, house)
    work.require(not limit, limit, code="limit")
    if command.free:
        work.require(False, f"A Rage-Heal costs {price(house)}.", code="cannot_pay")
    else:
        pools.pay(work, "rage")
        if house.rage_heal_costs == "trait":
            traits.pay_stamina(work, command.trait)
    # Checked last, so that a refusal names the reason why there was no offer.
    if state.incapacitated and not falling.rage_heal_obstacle(state, house):
        work.require(
            state.asked(Ask.RAGE_HEAL), "No Rage-Heal is on offer.", code="question_closed"
        )

    questions.withdraw(work, Ask.RAGE_HEAL)
    if command.test == "lost":
        work.note("rage_heal_fails")
        work.set(rage_heals_used=state.rage_heals_used + 1)
        consciousness.knock_out(work)
        return
    if state.mortally_wounded and house.rage_heal_covers_mortal:
        scars.cover_mortal_wound(work)
    kept = _left_marked(state, house)
    work.note("cleared", levels=wounds_healed(state, house))
    falling.change_track(work, marks=state.marks[:kept], rage_heals_used=state.rage_heals_used + 1)
    scars.owe(work, "rage_heal")
    if house.frenzy_after == "test":
        questions.ask(work, Ask.FRENZY)
    else:
        conditions.add(work, Condition(conditions.FRENZY))
        work.note("frenzy")


def price(house: House) -> str:
    return "one Rage and a Stamina trait" if house.rage_heal_costs == "trait" else "one Rage"


def wounds_healed(state: State, house: House) -> int:
    return len(state.marks[_left_marked(state, house) :])


def _left_marked(state: State, house: House) -> int:
    healthy, bruised, wounded = (
        boxes_through(state.boxes, level)
        for level in (Severity.HEALTHY, Severity.BRUISED, Severity.WOUNDED)
    )
    counts = {"healthy": healthy, "bruised": bruised, "wounded": min(bruised + 1, wounded)}
    return counts.get(house.rage_heal_leaves, 0)


def frenzy_test(work: Work, command: FrenzyTest) -> None:
    questions.answer(work, Ask.FRENZY)
    if command.frenzied:
        conditions.add(work, Condition(conditions.FRENZY))
    work.note("frenzy" if command.frenzied else "no_frenzy")
