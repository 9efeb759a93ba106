"""The result of a fight that was run on paper. It is over, so it raises no questions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules import commands
from rules.core.actions import Action
from rules.core.fields import Field, Number, Text
from rules.core.outcome import Scar, check_range
from rules.core.working import HouseT, Working
from rules.parts import paper_downtime
from rules.parts.paper_downtime import DAYS, DowntimeT

MOST_SCARS = 9
TRACK = Text("marks", "Track", longest=200)


@dataclass(frozen=True)
class FromPaper(commands.FromPaper):
    marks: str = ""


def action(command: type[FromPaper], track_guide: str, *more: Field) -> Action:
    guide = (
        f"Write a track as {track_guide} Or write “unhurt”. Tracks and pools are totals as the "
        "fight ended, with all that was marked before it. Scars are only the new ones. What you "
        "leave empty stays as it was."
    )
    return Action(command.verb, "From paper", command, (TRACK, *more, DAYS), help=guide)


def scars_field(name: str, label: str) -> Number:
    return Number(name, label, 0, MOST_SCARS, blank=0)


def gain_scars(work: Working[object, object], origin: str, grade: str, count: int) -> None:
    check_range("The number of scars", count, 0, MOST_SCARS)
    for number in range(count):
        work.scars.append(Scar(f"{origin}/{number}", "paper", grade))
        work.note("scar_gained", grade=grade)


class Fights(Protocol):
    @property
    def in_fight(self) -> bool: ...


FightsT = TypeVar("FightsT", bound=Fights)


def follow_with_downtime(
    work: Working[FightsT, HouseT],
    command: FromPaper,
    pass_downtime: Callable[[Working[FightsT, HouseT], DowntimeT], None],
    lasting: Callable[[int], DowntimeT],
) -> None:
    """Downtime ends her fight, but one can be left running until the next game, with her in it."""
    in_fight = work.state.in_fight
    paper_downtime.follow(work, command, pass_downtime, lasting)
    work.set(in_fight=in_fight)
