"""What someone who keeps the master sheets must copy. Wounds heal, and are left out.

A change is the difference between a character at one entry and at a later one. So whatever is
entered late, or undone, is told after the last entry that was copied, whatever its date.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import F, Q

from larp.history import scar_changes
from larp.history.scar_changes import Edit, Told
from larp.models import BattleScar, Character, Chronicle, EntryKind, ScarEdit, Step
from rules.core.sheets import EDIT_RULES

JOINED = "Joined the roster."
RENAMED = ("name", "pack", "tribe", "auspice")


@dataclass(frozen=True)
class Change:
    day: date
    what: str
    # To add to the sheet, or below zero to take off it.
    glory: int

    @property
    def glory_in_words(self) -> str:
        return f"{'Add' if self.glory > 0 else 'Take off'} {abs(self.glory)} Glory"


class SheetHistory:
    """It reads a chronicle once, and then tells any character's changes with no query."""

    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle = chronicle
        # A guest's master sheet is at her home.
        own = chronicle.characters.filter(copy_of="", guest=False).select_related("player")
        self.characters = own.defer("stored_state").in_bulk()
        self._made = self._read_making()
        self._imported = self._read_imported()
        self._steps = self._read_steps()
        self._columns = self._read_columns()
        self._labels = self._read_labels()
        self._scars = self._read_scars()

    def between(self, character: Character, after: int, up_to: int) -> list[Change]:
        """Oldest first. The two bounds are entries' numbers."""
        found = [*self._of_columns(character, after, up_to)]
        for versions in self._steps[character.pk].values():
            found += self._of_step(versions, after, up_to)
        for scar, edits in self._scars[character.pk]:
            found += scar_changes.between(scar, edits, after, up_to)
        found.sort(key=lambda each: each.when)
        return [Change(self.chronicle.day_of(when), what, glory) for when, what, glory in found]

    def _read_making(self) -> dict[int, tuple[int, datetime]]:
        first = Step.objects.filter(character__chronicle=self.chronicle, place=1)
        rows = first.values_list("character", "source__number", "source__received_at")
        return {pk: (number, when) for pk, number, when in rows}

    def _read_imported(self) -> set[int]:
        """Those who came from the keeper's own file, and so have a master sheet already."""
        imports = self.chronicle.imported_files.values("entry_uuid")
        first = Step.objects.filter(character__chronicle=self.chronicle, place=1)
        return set(first.filter(source__uuid__in=imports).values_list("character", flat=True))

    def _read_steps(self) -> dict[int, dict[int, list[Any]]]:
        """For each character and command, every version that corrections have made of its step."""
        lasting = Q(command__verb__in=[each.verb for each in self.chronicle.system.sheets.lasting])
        steps = Step.objects.filter(
            Q(source__kind=EntryKind.SHEET) | lasting, source__chronicle=self.chronicle
        ).annotate(number=F("entry__number"), when=F("entry__received_at"), kind=F("source__kind"))
        found: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for step in steps.defer("before", "after").order_by("id"):
            found[step.character_id][step.source_id].append(step)
        return found

    def _read_columns(self) -> dict[str, list[tuple[str, Edit]]]:
        """By a character's UUID, each with the kind of its entry."""
        kinds = (EntryKind.SHEET, EntryKind.UNDO, EntryKind.CORRECTION)
        entries = self.chronicle.entries.filter(kind__in=kinds).order_by("number")
        found = defaultdict(list)
        for kind, number, when, all_changes in entries.values_list(
            "kind", "number", "received_at", "changes"
        ):
            for uuid, changes in all_changes.items():
                found[uuid].append((kind, Edit(number, when, changes)))
        return found

    def _read_scars(self) -> dict[int, list[tuple[BattleScar, list[Edit]]]]:
        # Before their edits, so that one which is changed meanwhile is still wound back rightly.
        scars = list(self.chronicle.scars.order_by("id"))
        rows = ScarEdit.objects.filter(scar__chronicle=self.chronicle).order_by("id")
        edits = defaultdict(list)
        for pk, *edit in rows.values_list("scar", "entry__number", "entry__received_at", "changes"):
            edits[pk].append(Edit._make(edit))
        found = defaultdict(list)
        for scar in (each for each in scars if edits[each.pk]):
            found[scar.character_id].append((scar, edits[scar.pk]))
        return found

    def _read_labels(self) -> dict[int, dict[str, str]]:
        """They follow from a state, so only those are read whose pack or tribe has changed."""
        changed = [
            uuid
            for uuid, edits in self._columns.items()
            if any({"pack", "tribe"} & edit.changes.keys() for _, edit in edits)
        ]
        found = self.chronicle.characters.filter(uuid__in=changed)
        return {each.pk: each.column_labels for each in found}

    def _of_columns(self, character: Character, after: int, up_to: int) -> Iterator[Told]:
        made, made_at = self._made.get(character.pk, (0, None))
        net: dict[str, tuple[Any, Any, datetime]] = {}
        unmade = False
        for kind, edit in self._columns[str(character.uuid)]:
            if max(after, made) < edit.number <= up_to:
                for column, (before, now) in edit.changes.items():
                    net[column] = net.get(column, [before])[0], now, edit.when
                    if column == "retired":
                        unmade = now and kind == EntryKind.UNDO
        if made_at and after < made <= up_to:
            if unmade:
                return
            if character.pk not in self._imported:
                yield Told(made_at, JOINED)
        labels = self._labels.get(character.pk, {})
        # PostgreSQL does not keep the order of a document's keys.
        for column, (before, now, when) in sorted(net.items()):
            if before != now and (what := _of_column(labels, column, before, now)):
                yield Told(when, what)

    def _of_step(self, versions: list[Any], after: int, up_to: int) -> Iterator[Told]:
        copied = [each for each in versions if each.number <= after]
        if not (since := [each for each in versions if after < each.number <= up_to]):
            return
        was, now = self._explain(copied[-1]) if copied else "", self._explain(since[-1])
        if now and not was:
            yield Told(since[0].when, now)
        elif now != was:
            yield Told(
                since[-1].when, f"Corrected: {now} It was: {was}" if now else f"Undone: {was}"
            )

    def _explain(self, step: Any) -> str:
        notes = [n for n in step.notes if n.rule in EDIT_RULES or step.kind != EntryKind.SHEET]
        return "" if step.void else self.chronicle.system.explain(notes, staff=True, names={})


def _of_column(labels: Mapping[str, str], column: str, before: Any, now: Any) -> str:
    if column in RENAMED:
        label = labels.get(column, column.title())
        return f"{label}: {before or 'empty'} → {now or 'empty'}."
    if column == "retired":
        return "Retired." if now else "Back on the roster."
    return "Handed to another player." if column == "player" else ""
