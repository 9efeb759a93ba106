"""A track written out by hand, a letter for each box."""

from dataclasses import dataclass

from rules.commands import Command
from rules.core.actions import Action
from rules.core.fields import Text
from rules.core.outcome import Refusal
from rules.core.working import Working

UNHURT = ("unhurt", "none", "-")


@dataclass(frozen=True)
class SetTrack(Command):
    verb = "set_track"
    marks: str = ""


def setting(marks: str, guide: str) -> Action:
    field = Text("marks", "Marks", marks, longest=200, help=f"{guide} Empty is unhurt.")
    return Action("set_track", "Set the track", SetTrack, (field,), group="Overrule", ruling=True)


def read(written: str, letters: str, boxes: int) -> str:
    marks = "".join(written.replace(",", " ").split()).upper()
    if marks.lower() in UNHURT:
        return ""
    if strays := set(marks) - set(letters):
        allowed = f"{', '.join(letters[:-1])} or {letters[-1]}"
        raise Refusal(
            f"“{min(strays)}” is not a mark. Write {allowed} for each box.", code="invalid"
        )
    if len(marks) > boxes:
        raise Refusal(f"That is {len(marks)} marks, on a track of {boxes} boxes.", code="invalid")
    return marks


def worst_on_top(marks: str, order: str) -> str:
    return "".join(sorted(marks, key=order.index))


def note_set(work: Working[object, object], marks: str, was: str) -> None:
    work.note("track_set", marks=marks or "unhurt", was=was or "unhurt")
