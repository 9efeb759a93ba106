"""Making and editing a sheet, and setting its track by ruling or from paper."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.classic import clock
from rules.classic.state import ORDER, Sheet, State, Work
from rules.commands import EditSheet
from rules.core import sheets
from rules.core.fields import Choice, Number
from rules.core.presets import StoredLists
from rules.core.records import Imported, Record
from rules.core.system import Kind
from rules.parts import scar_list
from rules.wod import garou, initiative, marks, paper
from rules.wod.garou import BREED_FORMS
from rules.wod.seven_levels import LEVELS

SHEET_FIELDS = (
    Choice("kind", "Kind", (("garou", "Garou"), ("human", "Human or animal")), "garou"),
    Choice("breed", "Breed", garou.BREEDS, "homid", only_for=("kind", "garou")),
    Number("stamina", "Stamina", 1, 15, Sheet.stamina, blank=Sheet.stamina),
    initiative.RATING,
    sheets.NEVER_SCARS,
)

KINDS = (
    Kind("human", "Human or animal", {"kind": "human"}),
    *garou.KINDS,
)


@dataclass(frozen=True)
class FromPaper(paper.FromPaper):
    scars: int = 0


def new_state(values: Mapping[str, Any], minor: bool = False) -> State:
    sheet = sheets.build(Sheet, {**values, "minor": minor}, SHEET_FIELDS)
    return State(sheet, BREED_FORMS[sheet.breed])


def from_record(record: Record, lists: StoredLists) -> Imported:
    assumed: list[str] = []
    given = {"kind": "human"}
    if record.creature in garou.SHIFTERS:
        given = {"kind": "garou", "breed": garou.breed_of(record, assumed)}
    elif record.creature not in garou.HUMANS:
        assumed.append(f"Type “{record.creature}” comes in as a human.")
    return Imported(new_state(given), given, assumed)


def edit(work: Work, command: EditSheet) -> None:
    was = work.state.sheet
    sheet = sheets.build(Sheet, sheets.edited(work.state, command.changes), SHEET_FIELDS)
    sheets.note_changes(work, sheet)
    work.set(sheet=sheet)
    if (sheet.kind, sheet.breed) != (was.kind, was.breed):
        critical = work.state.critical and work.state.garou
        work.set(form=BREED_FORMS[sheet.breed], critical=critical)


def set_track(work: Work, command: marks.SetTrack) -> None:
    """It also ends the hour that a critical wound costs."""
    now = marks.worst_on_top(marks.read(command.marks, ORDER, len(LEVELS)), ORDER)
    marks.note_set(work, now, work.state.marks)
    work.set(marks=now, critical=False, out_for=0)


def from_paper(work: Work, command: FromPaper) -> None:
    work.note("from_paper")
    if command.marks:
        set_track(work, marks.SetTrack(command.marks))
    paper.gain_scars(work, command.origin, scar_list.GRADE, command.scars)
    care = None if work.state.garou else True
    paper.follow_with_downtime(
        work, command, clock.pass_downtime, partial(clock.Downtime, care=care)
    )
