"""What a character takes to another chronicle."""

from dataclasses import replace

from rules.core import codec
from rules.core.fields import Tally
from rules.core.travel import Travel, Wounds
from rules.minds_eye import death, paper, sheet
from rules.minds_eye.sheet_fields import MOST_TRAITS
from rules.minds_eye.state import SPENT, State, Work
from rules.parts import pools
from rules.wod import marks
from rules.wod.paper import TRACK


def _wounds_of(state: State) -> Wounds:
    """Boxes from a Gift stay behind, and so do points held above a rating."""
    own_boxes = len(replace(state, gifts=()).boxes)
    wounds: Wounds = {"marks": state.marks[:own_boxes]}
    for pool in state.pools:
        if state.rating(pool) is not None:
            wounds[f"{pool}_spent"] = max(pools.spent(state, pool), 0)
    for kind, field in SPENT.items():
        if state.sheet.listed(kind) is not None:
            wounds[field] = sorted(state.spent(kind))
    if state.shifter and state.sheet.traits is not None:
        wounds["form_traits_spent"] = sorted(state.form_traits_spent)
    return wounds


def _set_wounds(work: Work, wounds: Wounds) -> None:
    written = {"marks": marks.UNHURT[0]} if wounds.get("marks") == "" else {}
    # Paper has one box for her own traits and her form's, so setting hers would clear those.
    kept = {"form_traits_spent": work.state.form_traits_spent}
    paper.set_results(work, codec.build(paper.FromPaper, kept | wounds | written))


TRAVEL = Travel(
    (
        *(TRACK, *paper.POOLS_SPENT, paper.TRAITS_SPENT, *paper.OTHERS_SPENT),
        Tally("form_traits_spent", "A form’s traits spent", MOST_TRAITS),
    ),
    _wounds_of,
    _set_wounds,
    sheet.new_state,
    death.propose,
)
