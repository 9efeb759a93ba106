"""Healing by Gift or care, regeneration by the round, and a shifter's healing by the day."""

from dataclasses import dataclass

from rules.core.outcome import check_range
from rules.minds_eye import conditions, costs, falling, known_powers
from rules.minds_eye.house import House
from rules.minds_eye.state import Ask, Mending, State, Work
from rules.minds_eye.track import MOST_BOXES, lowest, without_lowest
from rules.parts import doers


@dataclass(frozen=True)
class Heal(costs.Costly):
    """With no healer named, nobody pays."""

    verb = "heal"
    levels: int
    source: str
    supernatural: bool = True
    reaches_aggravated: bool = True
    healer: str = ""


def heal(work: Work, command: Heal) -> None:
    check_range("Levels healed", command.levels, 1, MOST_BOXES)
    if command.pays:
        doers.require_able(work, command)
    if command.pays and command.healer:
        _require_known(work, command)
        costs.require_within_reach(work, command, command.source)
        if not command.receives:
            work.note("uses_gift", source=command.source)
        if command.supernatural:
            conditions.warn_if_frenzied(work)
        costs.pay(work, command)
    if command.receives:
        clear_marks(work, command)


def _require_known(work: Work, command: Heal) -> None:
    """Anyone can give mundane care, and a source that was typed is the storyteller's own."""
    if command.on and command.supernatural:
        reason = f"{command.source} is not on the healer’s sheet."
        known = known_powers.knows(work.state, work.house, command.source)
        work.require(known, reason, code="not_known")


def clear_marks(work: Work, command: Heal) -> None:
    before = work.state.marks
    marks = without_lowest(before, "ALB" if command.reaches_aggravated else "LB", command.levels)
    work.require(before, "There are no wounds to heal.", code="no_wounds")
    if before and marks == before:
        work.require(
            False,
            f"Only aggravated wounds are left, which {command.source} cannot heal.",
            code="aggravated_only",
        )
        marks = without_lowest(before, "A", command.levels)
    work.note(
        "heals", source=command.source, levels=len(before) - len(marks), healer=command.healer
    )
    falling.change_track(work, marks=marks, averts_scar=command.supernatural)


def regenerating(state: State, house: House) -> bool:
    """Whether the end of this round will heal a mark."""
    if state.clocks_stopped or lowest(state.marks, "LB") is None:
        return False
    if state.dying is not None and not house.regeneration_saves:
        return False
    if not state.shifter:
        # What a full track means is for the storyteller to say, and her word stands.
        decided_for_her = state.asked(Ask.LAST_BOX) or state.has(conditions.OUT_OF_ACTION)
        return state.sheet.kind == "other" and state.sheet.regenerates and not decided_for_her
    if state.sheet.breed == "metis":
        return True
    return not state.in_natural_form and not state.asked(Ask.RAGE_HEAL)


def regenerate(work: Work) -> None:
    if regenerating(work.state, work.house):
        work.note("regenerates")
        marks = without_lowest(work.state.marks, "LB")
        falling.change_track(work, marks=marks, averts_scar=work.house.regeneration_saves)


def follow_mending(work: Work) -> None:
    """Point the day's clock at the lowest mark she cannot regenerate; a new mark restarts it."""
    state, was = work.state, work.state.mending
    box = lowest(state.marks, "ALB" if state.in_natural_form else "A") if state.shifter else None
    now = None
    if box is not None:
        mark = state.marks[box]
        ordinal = state.marks.count(mark)
        same = was and was.mark == mark and (was.box == box or was.ordinal == ordinal)
        now = Mending(mark, box, ordinal, was.seconds if was and same else 0)
    if now != was:
        work.set(mending=now)


def mend(work: Work, mending: Mending) -> None:
    work.note("mends")
    marks = without_lowest(work.state.marks, mending.mark)
    falling.change_track(work, marks=marks, mending=None, averts_scar=False)
