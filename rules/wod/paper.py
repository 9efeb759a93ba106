"""The result of a fight that was run on paper. It is over, so it raises no questions."""

from dataclasses import dataclass

from rules import commands
from rules.core.actions import Action
from rules.core.fields import Field, Number, Text
from rules.core.outcome import Scar, check_range
from rules.core.working import Working
from rules.parts.paper_downtime import DAYS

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
