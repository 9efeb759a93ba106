"""What a character takes to another chronicle."""

from rules.classic import sheet
from rules.classic.state import Attribute, State, Work
from rules.core import codec
from rules.core.fields import Tally
from rules.core.travel import Travel, Wounds
from rules.parts import fate
from rules.wod import marks, paper

FIELDS = paper.TRACK, Tally("points_lost", "Points lost", 99, required=True)


def _wounds_of(state: State) -> Wounds:
    return {"marks": state.marks, "points_lost": sorted(state.points_lost)}


def _set_wounds(work: Work, wounds: Wounds) -> None:
    if "marks" in wounds:
        sheet.set_track(work, marks.SetTrack(wounds["marks"]))
    if "points_lost" in wounds:
        lost = codec.build(tuple[Attribute, ...], wounds["points_lost"])
        was, now = (", ".join(each).title() or "none" for each in (work.state.points_lost, lost))
        work.note("sheet", field="points_lost", was=was, now=now)
        work.set(points_lost=lost)


TRAVEL = Travel(FIELDS, _wounds_of, _set_wounds, sheet.new_state, fate.propose)
