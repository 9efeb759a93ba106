"""The journal as staff read it: a line for each entry, with its working."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import F, Q, QuerySet

from larp.models import Chronicle, Entry, EntryKind, Scene, Step
from larp.play.undo import UNDOABLE

A_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Telling:
    who: str
    what: str
    struck: bool


@dataclass(frozen=True)
class Line:
    uuid: UUID
    summary: str
    tellings: tuple[Telling, ...]
    author: str
    made_at: datetime
    reason: str
    struck: bool
    # Who struck it out, and why.
    correction: str
    can_undo: bool


def listed(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Newest first. An undo has no line of its own: it strikes out the one that it undoes."""
    shown = entries.exclude(kind=EntryKind.UNDO).select_related("member", "asked_by")
    return shown.defer("house", "changes").order_by("-number")


def of_scene(scene: Scene) -> QuerySet[Entry]:
    return listed(Entry.objects.filter(Q(scene=scene) | Q(left_scene=scene)))


def fresh_line(chronicle: Chronicle, entry: Entry, steps: list[Step]) -> Line:
    """For an entry that has just been written, so that nothing can have undone it."""
    return _line(chronicle, entry, steps, None, _names(chronicle, steps))


def lines(chronicle: Chronicle, entries: Sequence[Entry]) -> list[Line]:
    if not entries:
        return []
    # A re-run step may have nothing to say, and must still replace the one before it.
    telling = Q(stored_notes__isnull=False) | ~Q(entry=F("source"))
    steps = Step.objects.filter(telling, source__in=entries)
    columns = ("source_id", "void", "stored_notes", "entry_id", "character__name")
    newest: dict[int, dict[int, Step]] = defaultdict(dict)
    for step in steps.select_related("character").only(*columns).order_by("id"):
        newest[step.source_id][step.character_id] = step

    undoing = Entry.objects.filter(undoes__in=entries)
    undone = {each.undoes_id: each for each in undoing.select_related("member", "asked_by")}
    names = _names(chronicle, [step for found in newest.values() for step in found.values()])
    return [
        _line(chronicle, entry, list(newest[entry.pk].values()), undone.get(entry.pk), names)
        for entry in entries
    ]


def _line(
    chronicle: Chronicle, entry: Entry, steps: list[Step], undo: Entry | None, names: dict[str, str]
) -> Line:
    # Characters to whom the same thing happened share a sentence.
    alike = defaultdict(list)
    for step in steps:
        if working := chronicle.system.explain(step.notes, staff=True, names=names):
            alike[working, step.void].append(step.character.name)
    dropped = entry.kind == EntryKind.ACT and bool(steps) and all(step.void for step in steps)
    struck = undo is not None or dropped
    correction = ""
    if struck:
        correction = f"Undone by {undo.author}" if undo else "Dropped by an undo"
        correction += f": {undo.reason}" if undo and undo.reason else ""
    return Line(
        uuid=entry.uuid,
        summary=entry.summary,
        tellings=tuple(Telling(", ".join(who), *what) for what, who in alike.items()),
        author=entry.author,
        made_at=entry.made_at,
        reason=entry.reason,
        struck=struck,
        correction=correction,
        can_undo=entry.kind in UNDOABLE and not struck,
    )


def _names(chronicle: Chronicle, steps: list[Step]) -> dict[str, str]:
    """The attackers, healers and others whom the notes name by UUID."""
    values = {value for step in steps for note in step.notes for value in note.values.values()}
    named = [value for value in values if isinstance(value, str) and A_UUID.fullmatch(value)]
    found = chronicle.characters.filter(uuid__in=named).values_list("uuid", "name") if named else []
    return {str(uuid): name for uuid, name in found}
