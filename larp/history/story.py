"""How a scar came about, and all that has been said and done about it since."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from larp.history import journal
from larp.history.steps import from_paper, played_in
from larp.models import BattleScar, Chronicle, Entry, Review, ScarEdit
from larp.models.scar import BY_HAND, grade_labels
from larp.play.corrections.steps import in_force

LONGEST_STORY = 60
Kind = ScarEdit.Kind
TALK = (Kind.QUERIED, Kind.REPLIED)
TOLD_COLUMNS = (
    "grade",
    "chop",
    "name",
    "description",
    "effect",
    "traits_down",
    "category",
    "applies_when",
    "glory",
    "proposed_name",
    "proposed_description",
)


@dataclass(frozen=True)
class Event:
    what: str
    who: str
    when: datetime
    remark: str
    reason: str = ""
    changes: tuple[str, ...] = ()


def blows(scar: BattleScar, *, staff: bool) -> list[journal.Line]:
    """Her part in what led to it, up to its chop, oldest first, corrections and all."""
    if scar.cause == BY_HAND or scar.gained_in:
        return []
    span = _start(scar), scar.last_entry.position
    gist, explain = scar.chronicle.system.blame.gist, scar.chronicle.system.explain
    steps = scar.character.steps.filter(source__position__range=span, stored_notes__isnull=False)
    newest_first = steps.order_by("-source__position", "id").only(
        "character_id", "source_id", "stored_notes"
    )
    told: set[int] = set()
    for step in newest_first:
        if len(told) == LONGEST_STORY:
            break
        if explain(gist(step.notes), staff=staff, names={}):
            told.add(step.source_id)
    entries = journal.of_character(scar.character).filter(pk__in=told)
    return journal.Reader(scar.chronicle, scar.character, staff, gist).lines(list(entries)[::-1])


def _start(scar: BattleScar) -> str:
    """The position of her joining its scene. With no scene, of the first wound that she bore."""
    if _is_from_paper(scar):
        return scar.entry.position
    if scar.scene:
        there = played_in([scar.scene]).filter(character=scar.character).order_by("place")
        if joined := there.select_related("source").first():
            return joined.source.position
    steps = scar.character.steps.select_related("source")
    earlier = steps.filter(source__position__lte=scar.entry.position, before__isnull=False)
    for step in in_force(earlier).order_by("-place")[:LONGEST_STORY]:
        levels = journal.levels_of(scar.chronicle, step.before)
        unhurt = not any(any(level.boxes) for level in levels)
        # Confirming a death is never the start: the proposal came before it.
        if unhurt and not (scar.is_death and step.source == scar.entry):
            return step.source.position
    return Entry.BEGINNING


def _is_from_paper(scar: BattleScar) -> bool:
    return from_paper(scar.chronicle).filter(pk=scar.entry_id).exists()


def talk(scar: BattleScar) -> list[Event]:
    """Its queries and replies, which its player reads too."""
    return [
        Event(edit.get_kind_display(), edit.entry.author, edit.entry.received_at, edit.remark)
        for edit in _edits(scar).filter(kind__in=TALK)
    ]


def record(scar: BattleScar) -> list[Event]:
    """Everything else, for staff."""
    return [
        Event(
            _what(scar, edit, first=number == 0),
            edit.entry.author,
            edit.entry.received_at,
            edit.remark,
            edit.entry.reason,
            _changes(scar.chronicle, edit),
        )
        for number, edit in enumerate(_edits(scar).exclude(kind__in=TALK))
    ]


def _edits(scar: BattleScar) -> QuerySet[ScarEdit]:
    return scar.edits.select_related("entry__member", "entry__asked_by").order_by("id")


def _what(scar: BattleScar, edit: ScarEdit, *, first: bool) -> str:
    """Paper goes into a history as a correction does, so the two are stored alike."""
    if first and scar.gained_in:
        return f"Brought home from {scar.gained_in}"
    if first and scar.is_imported:
        return "Imported from a file"
    if first and edit.kind == Kind.CORRECTED:
        return "Entered from paper" if _is_from_paper(scar) else "Added by a correction"
    return edit.get_kind_display()


def _changes(chronicle: Chronicle, edit: ScarEdit) -> tuple[str, ...]:
    told = []
    for column in TOLD_COLUMNS:
        if column in edit.changes:
            labels = grade_labels(chronicle) if column == "grade" else {}
            before, after = (
                labels.get(v, v) if v not in (None, "") else "" for v in edit.changes[column]
            )
            was = f"“{before}” → " if before != "" else ""
            told.append(f"{column.replace('_', ' ').capitalize()}: {was}“{after}”")
    if "vanished" in edit.changes:
        gone = edit.changes["vanished"][1]
        told.append("What caused it is gone, so it is voided." if gone else "It is restored.")
    if "review" in edit.changes and edit.kind == Kind.CORRECTED:
        before, after = (Review(each).label for each in edit.changes["review"])
        told.append(f"Review: “{before}” → “{after}”")
    return tuple(told)
