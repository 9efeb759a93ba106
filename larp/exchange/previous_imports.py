"""What earlier files said of each character and scar, leaving out imports that were undone."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec

from larp.models import (
    BattleScar,
    Character,
    Chronicle,
    Entry,
    EntryKind,
    ImportedFile,
    ScarEdit,
    Step,
)
from larp.play.imports.characters import IMPORTED
from larp.text.names import pack_key
from rules.core import codec

COLUMNS = ("name", "pack", "tribe", "auspice", "npc")


@dataclass
class ImportedValues:
    # By earlier versions of the file in hand, and last by each other file.
    own: dict[str, Any] = field(default_factory=dict)
    others: dict[str, dict[str, Any]] = field(default_factory=dict)
    # All of those together. The file in hand has the last word.
    values: dict[str, Any] = field(default_factory=dict)
    # Every name that a file has known it by.
    names: list[str] = field(default_factory=list)
    # The last that had news of it.
    file_name: str = ""

    @property
    def by_each(self) -> list[dict[str, Any]]:
        return [values for values in (self.own, *self.others.values()) if values]

    def unrecorded(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What this file has not said before."""
        return {c: value for c, value in given.items() if not _says(self.own, c, value)}

    def was_changed(self, column: str, now: Any) -> bool:
        """Whether it is no longer what the files last said."""
        return column in self.values and not _says(self.values, column, now)

    def news(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What has changed in this file, or where it was silent, what no other file says."""
        return {
            column: value
            for column, value in self.unrecorded(given).items()
            if column in self.own or not any(_says(each, column, value) for each in self.by_each)
        }


class PreviousImports:
    def __init__(self, chronicle: Chronicle, source: str) -> None:
        """`source` is that of the file in hand."""
        self.chronicle, self.source = chronicle, source
        self._values = defaultdict[str, ImportedValues](ImportedValues)
        # By a character's UUID and a column: what it was before each change.
        self._before = defaultdict[tuple[str, str], list[Any]](list)
        self._undone: set[int] = set()
        self._made_by_undone: set[int] = set()
        if chronicle.pk:
            self._read()

    def values_for(self, subject: Character | BattleScar) -> ImportedValues:
        return self._values[str(subject.uuid)]

    def former_names(self, character: Character) -> list[str]:
        return self._before[str(character.uuid), "name"]

    def retired_by_undo(self, character: Character) -> bool:
        """Undoing the import that made her retired her, and nobody has done so by hand since."""
        by_hand = self._before[str(character.uuid), "retired"][-1:] == [False]
        return character.retired and character.pk in self._made_by_undone and not by_hand

    def _read(self) -> None:
        entries = self.chronicle.entries.order_by("number")
        imports = list(entries.filter(kind=EntryKind.SHEET, summary__startswith=IMPORTED))
        undoes = entries.filter(kind=EntryKind.UNDO).reverse().values_list("pk", "corrects")
        if imports:
            # Newest first, so that an undo which was itself undone counts for nothing.
            for undo, undone in undoes:
                if undone and undo not in self._undone:
                    self._undone.add(undone)
        made = Step.objects.filter(entry__in=[e for e in imports if e.pk in self._undone], place=1)
        self._made_by_undone = set(made.values_list("character", flat=True))
        for changes in entries.filter(kind=EntryKind.SHEET).values_list("changes", flat=True):
            for uuid, columns in changes.items():
                for column, (before, _) in columns.items():
                    self._before[uuid, column].append(before)

        self._read_files([entry for entry in imports if entry.pk not in self._undone])

    def _read_files(self, imports: list[Entry]) -> None:
        recorded = {file.entry_uuid: file for file in self.chronicle.imported_files.all()}
        files = [recorded.get(entry.uuid) or self._from_the_journal(entry) for entry in imports]
        players = {str(member.uuid): member.name for member in self.chronicle.members.all()}
        for file in sorted(files, key=lambda file: file.source == self.source):
            for uuid, values in file.said.items():
                said = self._values[uuid]
                if "name" in values:
                    said.names.append(values["name"])
                if "player" in values:
                    values["player"] = players.get(values["player"], "").casefold()
                if file.source == self.source:
                    said.own |= values
                else:
                    said.others.setdefault(file.source or file.name, {}).update(values)
                said.values |= values
                said.file_name = file.name

    def _from_the_journal(self, entry: Entry) -> ImportedFile:
        """An import with no record of its file is taken to have said what it wrote."""
        name = entry.summary.removeprefix(IMPORTED).partition(": ")[0]
        return ImportedFile(name=name, said=self._characters_in(entry) | self._scars_in(entry))

    def _characters_in(self, entry: Entry) -> dict[str, Any]:
        told, system = {}, self.chronicle.system
        for step in entry.steps.select_related("character__player"):
            character, uuid = step.character, str(step.character.uuid)
            if step.command:
                columns = {c: after for c, (_, after) in entry.changes.get(uuid, {}).items()}
                sheet = step.command["data"].get("changes", {})
            else:
                now = {column: getattr(character, column) for column in COLUMNS}
                now["player"] = character.player and str(character.player.uuid)
                columns = {c: (*self._before[uuid, c], value)[0] for c, value in now.items()}
                sheet = system.sheets.values(codec.load(step.after, system.state_type))
            told[uuid] = _as_stored(columns | sheet)
        return told

    def _scars_in(self, entry: Entry) -> dict[str, Any]:
        told, zone = {}, self.chronicle.zone
        for edit in ScarEdit.objects.filter(entry=entry).select_related("scar"):
            scar, values = edit.scar, {c: after for c, (_, after) in edit.changes.items()}
            if edit.kind == ScarEdit.Kind.ADDED and scar.gained_at != entry.made_at:
                values["gained_at"] = scar.gained_at.isoformat()
            if when := values.pop("gained_at", None):
                values["date"] = datetime.fromisoformat(when).astimezone(zone).date().isoformat()
            told[str(scar.uuid)] = values
        return told


def _says(values: Mapping[str, Any], column: str, value: Any) -> bool:
    if column == "pack" and column in values:
        return pack_key(values[column]) == pack_key(value)
    return column in values and values[column] == _as_stored(value)


def _as_stored(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
