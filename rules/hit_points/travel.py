"""What a character takes to another chronicle."""

from rules.core.fields import Number
from rules.core.travel import Travel, Wounds
from rules.hit_points import rulings, sheet
from rules.hit_points.state import DEAD_AT, MOST_HP, State, Work
from rules.parts import fate

HP = Number("hp", "HP", DEAD_AT + 1, MOST_HP, blank=0)


def _wounds_of(state: State) -> Wounds:
    """A death is reported apart, so that it can be rejected at home."""
    return {"hp": max(state.hp, HP.lowest)}


def _set_wounds(work: Work, wounds: Wounds) -> None:
    if "hp" in wounds:
        rulings.set_hp_after_a_fight(work, wounds["hp"])


TRAVEL = Travel((HP,), _wounds_of, _set_wounds, sheet.new_state, fate.propose)
