"""Healing with Blood."""

from dataclasses import dataclass

from rules.commands import DAY, Command
from rules.core.display import roughly
from rules.core.outcome import Refusal
from rules.minds_eye import falling
from rules.minds_eye.state import Work
from rules.minds_eye.track import lowest, without_lowest
from rules.minds_eye.vampire import blood
from rules.parts import pools

# How many marks of each kind one Blood clears.
CLEARED = {"L": 1, "B": 2}


@dataclass(frozen=True)
class HealWithBlood(Command):
    verb = "heal_with_blood"
    aggravated: bool = False


def heal(work: Work, command: HealWithBlood) -> None:
    before = work.state.marks
    if not work.state.vampire:
        raise Refusal("Only a vampire heals with Blood.", code="wrong_kind")
    box = lowest(before, "A" if command.aggravated else "LB")
    if box is None:
        kinds = "aggravated" if command.aggravated else "bashing or lethal"
        raise Refusal(f"There is no {kinds} wound to heal.", code="not_applicable")
    if command.aggravated:
        _pay_for_aggravated(work)
    else:
        blood.pay(work, 1)
    mark = before[box]
    marks = without_lowest(before, mark, CLEARED.get(mark, 1))
    work.note("blood_heals", levels=mark * (len(before) - len(marks)))
    falling.change_track(work, marks=marks)


def _pay_for_aggravated(work: Work) -> None:
    state, house = work.state, work.house
    work.require(
        not state.in_fight,
        "An aggravated wound cannot be healed in a fight.",
        code="not_applicable",
    )
    again = f"One aggravated wound heals a day. The next can in {roughly(state.aggravated_wait)}."
    work.require(not state.aggravated_wait, again, code="already_used")
    blood.pay(work, house.aggravated_blood)
    if house.aggravated_willpower:
        pools.pay(work, "willpower", house.aggravated_willpower)
    work.set(aggravated_wait=DAY)
