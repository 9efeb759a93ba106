"""What someone who keeps the master sheets must copy. Wounds heal, and are left out.

Each goes by when it was entered, so that one which is entered late is in the next report.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Q, QuerySet

from larp.models import BattleScar, Character, Chronicle, EntryKind, ScarEdit, Step
from larp.models.scar import BY_HAND
from larp.play.corrections.steps import in_force
from rules.core.sheets import EDIT_RULES

Span = tuple[datetime, datetime]
# When a scar was edited, and {column: [before, after]}.
Edit = tuple[datetime, dict[str, list[Any]]]
TOLD = {"name", "grade", "effect", "glory", "healed", "voided", "vanished", "revived"}
RENAMED = ("name", "pack", "tribe", "auspice")


@dataclass(frozen=True)
class Change:
    character: Character
    when: datetime
    what: str

    @property
    def day(self) -> date:
        return self.character.chronicle.day_of(self.when)


def during(chronicle: Chronicle, span: Span) -> list[Change]:
    """Oldest first. A guest's master sheet is at her home."""
    own = chronicle.characters.filter(copy_of="", guest=False).select_related("player").in_bulk()
    found = [*_of_sheets(chronicle, span), *_of_scars(chronicle, span)]
    changes = (Change(own[pk], when, what) for pk, when, what in found if what and pk in own)
    return sorted(changes, key=lambda change: change.when)


def newcomers(chronicle: Chronicle, span: Span) -> QuerySet[Character]:
    made = Step.objects.filter(
        place=1, source__in=chronicle.entries.filter(received_at__range=span)
    )
    own = chronicle.characters.on_roster().filter(guest=False).select_related("player")
    return own.filter(pk__in=made.values("character")).order_by("name", "id")


def _of_sheets(chronicle: Chronicle, span: Span) -> Iterator[tuple[int, datetime, str]]:
    system, entered = chronicle.system, chronicle.entries.filter(received_at__range=span)
    lasting = Q(command__verb__in=[each.verb for each in system.sheets.lasting])
    wanted = Q(source__kind=EntryKind.SHEET) | lasting
    new = Q(source__in=entered, void=False)
    # An earlier report has what these first said.
    corrected = Q(entry__in=entered, source__received_at__lt=span[0]) & ~Q(edit="")
    steps = in_force(Step.objects.filter(wanted, new | corrected))
    uuids = dict(chronicle.characters.values_list("pk", "uuid"))
    for step in steps.defer("before", "after").prefetch_related("source", "entry").order_by("id"):
        of_sheet = step.source.kind == EntryKind.SHEET
        notes = [note for note in step.notes if note.rule in EDIT_RULES or not of_sheet]
        told = list(_of_columns(step.source.changes.get(str(uuids[step.character_id]), {})))
        told.append(system.explain(notes, staff=True, names={}))
        what, when = " ".join(filter(None, told)), step.source.received_at
        if what and when < span[0]:
            what, when = f"{'Undone' if step.void else 'Corrected'}: {what}", step.entry.received_at
        yield step.character_id, when, what


def _of_columns(changes: dict[str, list[str]]) -> Iterator[str]:
    for column, (before, after) in changes.items():
        if column in RENAMED:
            yield f"{column.title()}: {before or 'empty'} → {after or 'empty'}."
        elif column == "retired":
            yield "Retired." if after else "Back on the roster."
        elif column == "player":
            yield "Handed to another player."


def _of_scars(chronicle: Chronicle, span: Span) -> Iterator[tuple[int, datetime, str]]:
    telling = ScarEdit.objects.filter(scar__chronicle=chronicle).exclude(
        kind__in=ScarEdit.ONLY_TALK
    )
    edited = telling.filter(entry__received_at__range=span).values("scar")
    edits = defaultdict(list)
    rows = telling.filter(scar__in=edited).order_by("id")
    for pk, when, changes in rows.values_list("scar", "entry__received_at", "changes"):
        edits[pk].append((when, changes))
    for scar in chronicle.scars.filter(pk__in=edited).order_by("id"):
        for when, what in _of_scar(scar, edits[scar.pk], span):
            yield scar.character_id, when, what


def _of_scar(scar: BattleScar, edits: list[Edit], span: Span) -> Iterator[tuple[datetime, str]]:
    """It is told as it stood when the span ended. What came later is for the next report."""
    for _, changes in reversed([each for each in edits if each[0] > span[1]]):
        for column in changes.keys() & TOLD:
            setattr(scar, column, changes[column][0])
    within = [(when, changes) for when, changes in edits if span[0] <= when <= span[1]]
    is_new = edits[0][0] >= span[0]
    healings = [when for when, changes in within if scar.healed and "healed" in changes]
    if is_new and scar.stands:
        yield within[0][0], _told(scar, "Already had" if scar.cause == BY_HAND else "Gained")
    if healings and scar.stands:
        yield healings[-1], _told(scar, "Healed")
    elif within and not is_new:
        yield within[-1][0], _told(scar, "Changed" if scar.stands else "Removed")


def _told(scar: BattleScar, verb: str) -> str:
    if scar.is_death:
        verb = "Died" if scar.stands and not scar.revived else "No longer dead"
        return f"{verb} ({scar.cause_label})."
    about = [scar.grade_if_any.lower(), scar.cause_label, scar.gained_in and f"in {scar.gained_in}"]
    glory = "" if scar.glory is None else f"Glory {scar.glory}."
    told = f"{verb}: {scar} ({', '.join(filter(None, about))})."
    return " ".join(filter(None, [told, scar.effect, glory]))
