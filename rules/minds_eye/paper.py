"""The result of a fight that was run on paper. It is over, so it raises no questions."""

from dataclasses import dataclass

from rules.commands import Command
from rules.core.actions import Action
from rules.core.fields import Number, Tally, Text
from rules.core.outcome import Refusal, Scar, check_range
from rules.minds_eye import falling, pools, rulings
from rules.minds_eye.scars import GRADES
from rules.minds_eye.state import Work

UNHURT = ("unhurt", "none", "-")
MOST_SCARS = 9


@dataclass(frozen=True)
class FromPaper(Command):
    """Whatever is empty or None stays as it was."""

    verb = "from_paper"
    marks: str = ""
    rage_spent: int | None = None
    willpower_spent: int | None = None
    traits_spent: tuple[str, ...] | None = None
    superficial: int = 0
    minor: int = 0
    major: int = 0


def from_paper(work: Work, command: FromPaper) -> None:
    work.note("from_paper")
    if command.marks:
        _set_marks(work, "" if command.marks.casefold() in UNHURT else command.marks)
    for pool in ("rage", "willpower"):
        spent, rating = getattr(command, f"{pool}_spent"), getattr(work.state.sheet, pool)
        if spent is not None and rating is None:
            raise Refusal(f"{pool.title()} is untracked. Give it a rating on the sheet first.")
        if spent is not None:
            check_range(f"{pool.title()} spent", spent, 0, rating)
            work.set(**{f"{pool}_spent": spent})
            work.note("pool_set", pool=pool.title(), left=rating - spent)
    if command.traits_spent is not None:
        work.set(traits_spent=())
        for trait in command.traits_spent:
            pools.pay_trait(work, trait)
    for grade in GRADES:
        check_range(f"{GRADES[grade]} scars", getattr(command, grade), 0, MOST_SCARS)
        for number in range(getattr(command, grade)):
            work.scars.append(Scar(f"{command.origin}/{grade}/{number}", "paper", grade))
            work.note("scar_gained", grade=grade)


def _set_marks(work: Work, written: str) -> None:
    marks = rulings.read_marks(work, written)
    work.note("track_set", marks=marks or "unhurt", was=work.state.marks or "unhurt")
    # Clear the old marks by the rules, so that whatever hung on them ends. The new ones just stand.
    notes = len(work.notes)
    falling.change_track(work, marks="", averts_scar=False)
    del work.notes[notes:]
    work.set(marks=marks, out_for=None)
    if work.state.mortally_wounded and not work.state.dead:
        work.set(out_for=0)


PAPER = Action(
    "from_paper",
    "From paper",
    FromPaper,
    (
        Text("marks", "Track", longest=200, help="B, L or A for each box, top first; or “unhurt”."),
        Number("rage_spent", "Rage spent", 0, pools.LARGEST_POOL),
        Number("willpower_spent", "Willpower spent", 0, pools.LARGEST_POOL),
        Tally("traits_spent", "Stamina traits spent", 60),
        *(Number(grade, f"{GRADES[grade]} scars", 0, MOST_SCARS, blank=0) for grade in GRADES),
    ),
    help="Write a track as B, L or A for each box, top first, or “unhurt”. A pool’s figure is all "
    "that is spent at the end. Whatever you leave empty stays as it was.",
)
