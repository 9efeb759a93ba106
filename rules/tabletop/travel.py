"""What a character takes to another chronicle."""

from rules.core.fields import Number
from rules.core.travel import Travel, Wounds
from rules.parts import fate, pools
from rules.tabletop import rulings, sheet, spending
from rules.tabletop.state import POOLS, State, Work
from rules.wod import paper

FIELDS = (
    paper.TRACK,
    *(Number(f"{p}_spent", f"{p.title()} spent", 0, pools.LARGEST_POOL, blank=0) for p in POOLS),
    Number("appearance_lost", "Appearance lost for good", 0, 2, blank=0),
)


def _wounds_of(state: State) -> Wounds:
    spent = {f"{pool}_spent": max(pools.spent(state, pool), 0) for pool in state.pools}
    return {"marks": state.wounds, **spent, "appearance_lost": state.lasting_burns}


def _set_wounds(work: Work, wounds: Wounds) -> None:
    if "marks" in wounds:
        rulings.set_marks_after_a_fight(work, wounds["marks"])
    for pool in POOLS:
        if (spent := wounds.get(f"{pool}_spent")) is not None:
            spending.set_left(work, pool, pools.left_after(work.state, pool, spent))
    if (lost := wounds.get("appearance_lost")) is not None:
        work.note("sheet", field="appearance_lost", was=work.state.lasting_burns, now=lost)
        work.set(lasting_burns=lost)


TRAVEL = Travel(FIELDS, _wounds_of, _set_wounds, sheet.new_state, fate.propose)
