"""Healthy boxes from Gifts and Skin armor, and a track that changes length."""

from dataclasses import dataclass, replace
from typing import Any

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.minds_eye import falling, track
from rules.minds_eye.state import LevelGift, State, Work

MOST_EXTRA_LEVELS = 20
MOST_GIFTS = 10


@dataclass(frozen=True)
class AddLevels(Command):
    verb = "add_levels"
    source: str
    levels: int


@dataclass(frozen=True)
class EndLevels(Command):
    verb = "end_levels"
    source: str
    # The marks in the Gift's boxes go with it, instead of sliding down the track.
    drop_marks: bool = False


@dataclass(frozen=True)
class EndNamedLevels(Command):
    """An ending is sent with a `name`, and the stored fields of EndLevels cannot be renamed."""

    verb = "end_named_levels"
    name: str

    @property
    def subject(self) -> str:
        return EndLevels.verb


def add(work: Work, command: AddLevels) -> None:
    check_range("Extra levels", command.levels, 1, MOST_EXTRA_LEVELS)
    others = [gift for gift in work.state.gifts if gift.name != command.source]
    check_range("The number of Gifts that add levels", len(others) + 1, 1, MOST_GIFTS)
    work.note("adds_levels", source=command.source, levels=command.levels)
    if any(gift.levels >= command.levels for gift in work.state.gifts):
        work.note("does_not_stack")
    earlier = (gift.levels for gift in work.state.gifts if gift.name == command.source)
    resize(work, gifts=(*others, LevelGift(command.source, max([command.levels, *earlier]))))


def end(work: Work, command: EndLevels) -> None:
    state = work.state
    others = tuple(gift for gift in state.gifts if gift.name != command.source)
    if others == state.gifts:
        raise Refusal(f"{command.source} is not adding any levels.", code="already_ended")
    work.note("levels_end", source=command.source)
    lost = len(state.boxes) - len(replace(state, gifts=others).boxes)
    dropped = state.marks[:lost] if command.drop_marks else ""
    if dropped:
        work.note("marks_dropped", levels=dropped)
    if state.mending:
        # The mark that is healing moves up, and is still the same mark.
        work.set(mending=replace(state.mending, box=state.mending.box - len(dropped)))
    resize(work, gifts=others, marks=state.marks[len(dropped) :])


def resize(work: Work, **changes: Any) -> None:
    """Apply changes that may add or remove boxes. The marks are kept, and slide."""
    resized = replace(work.state, **changes)
    if _shape(resized) == _shape(work.state):
        falling.change_track(work, **changes)
        return
    landing = track.slide(resized.marks, resized.boxes, work.house, resized.vampire)
    if landing.upgraded or landing.dropped:
        work.note("slides", marked=0, upgraded=landing.upgraded, dropped=landing.dropped)
    falling.take_landing(work, landing, **changes)


def _shape(state: State) -> tuple[int, int | None]:
    return len(state.boxes), track.upgrade_point(state.boxes)
