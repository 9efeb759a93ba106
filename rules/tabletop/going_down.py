"""Marking a blow level by level, and what happens at Incapacitated."""

from dataclasses import replace
from enum import Enum, auto

from rules.parts import fate
from rules.tabletop.state import MARK_NAMES, ORDER, Offer, State, Work
from rules.wod.garou import BREED_FORMS
from rules.wod.marks import worst_on_top
from rules.wod.seven_levels import name_of

# Causes of death.
WOUNDS, DROWNED, FINAL_DEATH = "wounds", "drowned", "final_death"
CAUSES = {
    WOUNDS: "Died of wounds",
    DROWNED: "Drowned",
    FINAL_DEATH: "Final Death",
    **fate.CAUSES,
}


class Landed(Enum):
    MARKED = auto()
    UPGRADED = auto()
    # Those that follow are past the track, and dropped.
    HARMLESS = auto()
    FATAL = auto()
    MAY_DESTROY = auto()


def wound(work: Work, mark: str, levels: int) -> None:
    """The whole blow lands before anything is decided."""
    if not levels:
        work.note("no_damage")
        return
    fate.hurt_again(work)
    landed = [_land(work, mark, levels) for _ in range(levels)]
    if (mark != "B" or Landed.UPGRADED in landed) and work.state.care == "treated":
        work.set(care="untreated")
    _follow_blow(work, mark, landed)


def slide(work: Work) -> None:
    """The track has shrunk, so the marks that no longer fit land again."""
    size, wounds = len(work.state.boxes), work.state.wounds
    work.set(wounds=wounds[:size])
    for mark in wounds[size:]:
        _follow_blow(work, mark, [_land(work, mark, 1)])
    if len(wounds) == size:
        go_down(work)


def _land(work: Work, mark: str, blow: int) -> Landed:
    state, house = work.state, work.house
    if not state.incapacitated:
        work.set(wounds=worst_on_top(state.wounds + mark, ORDER))
        fills = work.state.incapacitated and mark in "AR"
        work.set(felled_by_aggravated=fills and house.aggravated_fills)
        return Landed.MARKED
    if state.last_box == "B" and (mark == "B" or not (state.garou or state.vampire)):
        work.set(wounds=state.wounds.replace("B", "L", 1))
        return Landed.UPGRADED
    if state.vampire:
        return Landed.FATAL if mark in "AR" else Landed.MAY_DESTROY
    if state.garou and state.last_box == "B" and house.replaces_bashing:
        work.set(wounds=worst_on_top(state.wounds[:-1] + mark, ORDER))
        return Landed.UPGRADED
    if state.garou and mark == "B" and blow < 2 and house.only_heavy_bashing_kills:
        return Landed.HARMLESS
    return Landed.FATAL


def _follow_blow(work: Work, mark: str, landed: list[Landed]) -> None:
    marked, upgraded = landed.count(Landed.MARKED), landed.count(Landed.UPGRADED)
    if marked:
        work.note("marked", levels=marked, damage=MARK_NAMES[mark], now=name_of(work.state.level))
    if upgraded:
        work.note("upgraded", levels=upgraded)
    if dropped := len(landed) - marked - upgraded:
        work.note("dropped", levels=dropped)
    state = work.state
    if Landed.MAY_DESTROY in landed and not state.sheet.minor and state.asked_destroyed is None:
        work.set(asked_destroyed=work.command.origin)
    go_down(work, fatal=Landed.FATAL in landed or (state.torpor and mark in "AR"))


def go_down(work: Work, *, fatal: bool = False) -> None:
    state = work.state
    if state.dead or not (state.incapacitated or fatal):
        return
    if not state.garou:
        knock_out(work)
        follow_blood(work)
        if fatal:
            propose(work, FINAL_DEATH if state.vampire else WOUNDS)
        return
    doomed = fatal or state.last_box == "A"
    if state.offer:
        work.set(offer=replace(state.offer, doomed=state.offer.doomed or doomed))
    elif (doomed or state.last_box == "L") and _may_roll_rage(work):
        work.set(offer=Offer(work.command.origin, doomed=doomed))
        work.note("rage_offered")
    else:
        collapse(work, doomed)


def has_raged(state: State) -> bool:
    return state.scene in state.raged_in


def _may_roll_rage(work: Work) -> bool:
    state = work.state
    if has_raged(state):
        work.note("rage_used")
        return False
    return bool(state.sheet.rage) and not (state.sheet.minor or state.fate.proposed)


def collapse(work: Work, doomed: bool) -> None:
    """A werewolf goes down. Only bashing leaves her in her form."""
    by_bashing = work.state.last_box == "B" and work.state.garou
    work.set(offer=None, knockout="out" if by_bashing else "")
    knock_out(work)
    if not by_bashing:
        revert(work)
    if doomed:
        propose(work, WOUNDS)


def knock_out(work: Work) -> None:
    if not work.state.unconscious:
        work.set(unconscious=True)
        work.note("unconscious")


def revert(work: Work) -> None:
    natural = BREED_FORMS[work.state.sheet.breed]
    if work.state.garou and work.state.form != natural:
        work.set(form=natural)
        work.note("reverts", form=natural.title())


def follow_blood(work: Work) -> None:
    state = work.state
    if state.vampire and state.incapacitated and state.left("blood") <= 0 and not state.torpor:
        work.set(torpor=True)
        work.note("torpor")


def propose(work: Work, cause: str) -> None:
    """A death that healing could withdraw never replaces one that it could not."""
    if cause == FINAL_DEATH or not work.state.fate.proposed:
        fate.propose(work, cause)
        work.set(offer=None, asked_destroyed=None)
