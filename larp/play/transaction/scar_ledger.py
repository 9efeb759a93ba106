"""Keeping BattleScar rows in step with a character's history, and keeping every change to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import dropwhile
from typing import Any

from larp.models import BattleScar, Character, Entry, EntryKind, Review, ScarEdit
from larp.models.scar import BY_HAND, DEATH
from larp.play.transaction.listed_scars import brought_by_name
from larp.play.transaction.results import Result, as_stored
from rules.core import codec
from rules.core.outcome import REVIVED, WAIVED, Claim, Note, Scar
from rules.parts.scar_list import FIGURE

Kind = ScarEdit.Kind
# Steps about to be saved, by place: the id of the entry that gave the command, and the result.
# The id is None for the entry being written.
Unsaved = Mapping[int, tuple[int | None, Result]]
# What a review is of. When history changes any of these, the review starts again.
FACTS = ("played_grade", "chop", "overruled", "revived", "vanished")
CLAIMED = ("gained_in", "name", "description", "effect", *FIGURE, "glory")
BACK_TO_REVIEW: dict[str, Any] = {"review": Review.PENDING, "self_approved": False}


@dataclass
class Played:
    """One scar or death, as her history has it."""

    scar: Scar
    first: Entry
    last: Entry
    overruled: bool
    revived: bool = False


class ScarLedger:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.edits: list[ScarEdit] = []

    def follow_history(self, character: Character, unsaved: Unsaved, kind: Kind) -> None:
        if character.minor:
            return
        rows = {(row.origin, row.cause): row for row in character.scars.exclude(cause=BY_HAND)}
        history = played(character, unsaved, self.entry)
        for identity, row in rows.items():
            row.character, row.chronicle = character, character.chronicle
            if identity not in history:
                self.edit(row, kind, vanished=True)
        for (origin, cause), each in history.items():
            row = rows.get((origin, cause)) or self._new_row(character, each)
            waived: dict[str, Any] = {"voided": True} if each.scar.waived and not row.pk else {}
            columns = _columns(row, each)
            self.edit(row, kind, **columns | self._put_back(row, columns), **waived)

    def edit(self, row: BattleScar, kind: Kind, remark: str = "", **columns: Any) -> bool:
        """Returns whether there was anything to keep."""
        changes = {}
        for column, value in {**columns, **brought_by_name(row, columns)}.items():
            before = getattr(row, column, None)
            if before != value:
                changes[column] = [as_stored(before), as_stored(value)]
                setattr(row, column, value)
        if not (changes or remark or row.pk is None):
            return False
        row.revision = self.entry.number
        self.edits.append(
            ScarEdit(scar=row, entry=self.entry, kind=kind, changes=changes, remark=remark)
        )
        return True

    def save(self) -> None:
        rows = list({id(edit.scar): edit.scar for edit in self.edits}.values())
        for row in (row for row in rows if row.pk):
            row.save()
        BattleScar.objects.bulk_create([row for row in rows if row.pk is None])
        ScarEdit.objects.bulk_create(self.edits)

    def _put_back(self, row: BattleScar, columns: Mapping[str, Any]) -> dict[str, Any]:
        """When an undo returns a scar to what it was, what people had made of that returns too."""
        undone = self.entry.corrects_id if self.entry.kind == EntryKind.UNDO else None
        if not (undone and row.pk and "review" in columns):
            return {}
        since = list(dropwhile(lambda edit: edit.entry_id != undone, row.edits.order_by("id")))
        # These include whatever a name brought with it.
        written = {column for edit in since[:1] for column in edit.changes}
        written -= {column for edit in since[1:] for column in edit.changes}
        worded = [column for column in ("grade", *CLAIMED) if column in {*columns, *written}]
        was = {column: getattr(row, column) for column in (*FACTS, *BACK_TO_REVIEW, *worded)}
        for edit in reversed(since):
            was |= {column: before for column, (before, _) in edit.changes.items()}
        if any(was[fact] != columns.get(fact, getattr(row, fact)) for fact in FACTS):
            return {}

        back = {column: was[column] for column in worded}
        said = {edit.kind for edit in since}
        if Kind.QUERIED in said and row.review == Review.QUERIED:
            return back | {"review": Review.QUERIED}
        # The earlier verdict did not see what has been changed by hand since.
        if said & {Kind.AMENDED, Kind.HEALED, Kind.RESTORED}:
            return back
        return back | {column: was[column] for column in BACK_TO_REVIEW}

    def _new_row(self, character: Character, each: Played) -> BattleScar:
        return BattleScar(
            chronicle=character.chronicle,
            character=character,
            origin=each.scar.origin,
            cause=each.scar.cause,
            scene=None if each.scar.claim else each.first.scene,
            gained_at=each.first.made_at,
            entry=each.first,
        )


def played(
    character: Character, unsaved: Unsaved | None = None, builder: Entry | None = None
) -> dict[tuple[str, str], Played]:
    """By (origin, cause), from the steps in force."""
    places = character.steps.filter(stored_scars__isnull=False).values("place")
    columns = ("place", "source_id", "stored_notes", "stored_scars")
    rows = character.steps.filter(place__in=places).order_by("id").values_list(*columns)
    steps: dict[int, tuple[int | None, Result]] = {
        place: (source, Result(None, None, notes, scars)) for place, source, notes, scars in rows
    }
    steps |= unsaved or {}
    in_order = [steps[place] for place in sorted(steps) if steps[place][1].stored_scars]
    entries = Entry.objects.using(character._state.db).select_related("member", "asked_by", "scene")
    sources: dict[Any, Any] = {None: builder, **entries.in_bulk({pk for pk, _ in in_order if pk})}

    found: dict[tuple[str, str], Played] = {}
    for pk, result in in_order:
        assert result.stored_scars
        notes = codec.load(result.stored_notes, tuple[Note, ...]) if result.stored_notes else ()
        overruled = any(note.rule == WAIVED for note in notes)
        for scar in codec.load(result.stored_scars, tuple[Scar, ...]):
            if scar.cause == REVIVED:
                for each in found.values():
                    each.revived = each.scar.grade == DEATH
            elif earlier := found.get((scar.origin, scar.cause)):
                earlier.scar, earlier.last = scar, sources[pk]
            else:
                found[scar.origin, scar.cause] = Played(scar, sources[pk], sources[pk], overruled)
    return found


def _columns(row: BattleScar, each: Played) -> dict[str, Any]:
    scar, reporter = each.scar, each.last.asked_by or each.last.member
    staff = [e.member for e in (each.last, each.first) if e.member and e.member.is_staff]
    if not staff and each.first.scene:
        staff = [e.member for e in each.first.scene.entries.order_by("number")[:1] if e.member]
    columns: dict[str, Any] = {
        "last_entry": each.last,
        "recorded_by": reporter,
        "storyteller": next(iter(staff), None),
        "own_chop": bool(scar.chop and reporter and not reporter.is_staff),
    }
    played = scar.grade, scar.chop, each.overruled, each.revived, False
    facts = dict(zip(FACTS, played, strict=True))
    if any(getattr(row, column) != value for column, value in facts.items()):
        columns |= facts | BACK_TO_REVIEW
    if scar.claim:
        columns |= {"storyteller": None} | _claimed(row, scar.claim)
    # A grade that was amended by hand stands until the chop itself changes.
    return columns | ({"grade": scar.grade} if scar.grade != row.played_grade else {})


def _claimed(row: BattleScar, claim: Claim) -> dict[str, Any]:
    """A word that was amended at home stands until the host changes that very word."""
    if claim == (was := row.claim or Claim("", "")):
        return {}
    # Those that are still the host's are written again, so that a new name does not replace them.
    words = {
        each: getattr(claim, each)
        for each in CLAIMED
        if getattr(was, each) != getattr(claim, each) or getattr(was, each) == getattr(row, each)
    }
    when = datetime.fromisoformat(claim.gained_at)
    return words | {"stored_claim": codec.dump(claim), "gained_at": when} | BACK_TO_REVIEW
