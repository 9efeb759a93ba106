"""Sorting what a file holds into new, changed, the same, and in error. It stores nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from larp.exchange import dates, roster_export
from larp.exchange.found import FileError, Found, Reading
from larp.exchange.old_scars import OldScar, ScarMatcher
from larp.exchange.spreadsheets import columns, natures
from larp.models import Character, Chronicle
from rules import Refusal
from rules.commands import EditSheet
from rules.display import Description
from rules.fields import Number
from rules.records import Imported


class Status(StrEnum):
    ERROR = "error"
    CHANGED = "changed"
    NEW = "new"
    SAME = "same"


@dataclass
class Candidate:
    found: Found
    # Her place in the file, by which she is ticked.
    number: int
    status: Status = Status.ERROR
    character: Character | None = None
    # As she would be.
    state: Any = None
    # For a newcomer, all that the file gives; otherwise, what differs.
    columns: dict[str, Any] = field(default_factory=dict)
    sheet: dict[str, Any] = field(default_factory=dict)
    scars: list[OldScar] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str = ""

    @property
    def applies(self) -> bool:
        return self.status in (Status.NEW, Status.CHANGED)


def candidates(chronicle: Chronicle, reading: Reading, date_order: str = "") -> Iterator[Candidate]:
    """An unsaved chronicle stands for none. Raises dates.Ambiguous."""
    dated = ((row.where, scar.get("date", "")) for row in reading.rows for scar in row.scars)
    sorter = _Sorter(chronicle, reading.is_scar_log, date_order or dates.order_of(dated))
    for number, found in enumerate(reading.rows):
        candidate = Candidate(found, number, notes=list(found.notes))
        try:
            sorter.sort(candidate)
        except (FileError, Refusal) as fault:
            candidate.status, candidate.error = Status.ERROR, f"{found.where}: {fault}"
        yield candidate


def describe(chronicle: Chronicle, state: Any) -> Description:
    return chronicle.system.describe(state, chronicle.house, staff=True)


class _Sorter:
    def __init__(self, chronicle: Chronicle, is_scar_log: bool, date_order: str) -> None:
        self.chronicle, self.system, self.is_scar_log = chronicle, chronicle.system, is_scar_log
        self.scars = ScarMatcher(chronicle, date_order)
        self.own_columns = columns.of_character(self.system)
        self.fields = self.system.sheet_fields(chronicle.house)
        self.taken: dict[str, str] = {}
        self.roster = defaultdict[str, list[Character]](list)
        if chronicle.pk:
            known = chronicle.characters.filter(copy_of="").select_related("player")
            for character in known.order_by("retired", "npc", "id"):
                self.roster[_key(character.name)].append(character)

    def sort(self, candidate: Candidate) -> None:
        found = candidate.found
        if found.error:
            raise FileError(found.error)
        character = candidate.character = self._known(found)
        if not self.is_scar_log:
            self._read_sheet(candidate)
        bearer = str(character.pk) if character else f"new {found.name}"
        matched = (self.scars.match(bearer, cells, candidate.notes) for cells in found.scars)
        candidate.scars = list(filter(None, matched))
        candidate.changes += map(_scar_in_words, candidate.scars)
        new_scar = self.is_scar_log and any(scar.known is None for scar in candidate.scars)
        if new_scar or not (character or self.is_scar_log):
            candidate.status = Status.NEW
        else:
            candidate.status = Status.CHANGED if candidate.changes else Status.SAME

    def _known(self, found: Found) -> Character | None:
        """Namesakes in the file are matched with those on the roster in order."""
        key = _key(columns.value_of(columns.NAME, found.name))
        namesakes = self.roster[key]
        if self.is_scar_log:
            if self.chronicle.pk and len(namesakes) != 1:
                fault = "Several characters have" if namesakes else "Nobody on the roster has"
                raise FileError(f"{fault} that name.")
            return namesakes[0] if namesakes else None
        if key in self.taken and not namesakes:
            raise FileError(f"{self.taken[key]} has the same name.")
        self.taken[key] = found.where
        return namesakes.pop(0) if namesakes else None

    def _read_sheet(self, candidate: Candidate) -> None:
        found, character = candidate.found, candidate.character
        given = _values(self.own_columns, found.cells)
        if found.record:
            imported = self.system.from_record(found.record, self.chronicle.house)
        else:
            imported = self._from_cells(found)
        if character is None:
            candidate.state, candidate.columns = imported.state, given
            candidate.notes += [*imported.assumed, *self._assumed_ratings(imported)]
            return
        now = roster_export.values_of(character)
        if given.get("player", "").casefold() == now["player"].casefold():
            given.pop("player", None)
        candidate.columns = {name: v for name, v in given.items() if v != now[name]}
        candidate.sheet = {name: v for name, v in imported.given.items() if v != now[name]}
        candidate.state = self._edited(character, candidate.sheet)
        for column in (*self.own_columns, *self.fields):
            if column.name in (differing := candidate.columns | candidate.sheet):
                was, new = (columns.cell_of(column, v[column.name]) for v in (now, differing))
                candidate.changes.append(
                    f"{column.label}: {was if was != '' else 'empty'} → {new}."
                )
        if "player" in candidate.columns and now["player"]:
            candidate.notes.append("A new player gets a new card.")
        if character.retired:
            candidate.notes.append("Retired, and stays so.")

    def _assumed_ratings(self, imported: Imported) -> list[str]:
        sheet = self.system.sheet_values(imported.state)
        missing = (f for f in self.fields if isinstance(f, Number) and f.name not in imported.given)
        told = [
            f"{f.label} {sheet[f.name]}" for f in missing if sheet[f.name] and f.matters_for(sheet)
        ]
        return [f"Not in the file, so assumed: {', '.join(told)}."] if told else []

    def _from_cells(self, found: Found) -> Imported:
        """A cell that matters only for one kind of creature, such as a breed, gives her kind."""
        natural, cells, told = natures.read(self.chronicle, self.fields, found.cells)
        given = natural | _values(self.fields, cells)
        implied = [f.only_for for f in self.fields if f.only_for and given.get(f.name)]
        given = dict(implied[:1]) | given
        defaults, assumed = self.system.row_defaults(given)
        return Imported(self.system.new_state({**defaults, **given}), given, [*told, *assumed])

    def _edited(self, character: Character, sheet: dict[str, Any]) -> Any:
        if not sheet:
            return character.state
        state = self.system.apply(character.state, EditSheet(sheet), self.chronicle.house).state
        before, after = (describe(self.chronicle, each) for each in (character.state, state))
        if _wounds(before) != _wounds(after):
            raise FileError("That would change wounds gained in play. Edit the sheet by hand.")
        return state


def _wounds(description: Description) -> tuple[object, ...]:
    marks = [mark for level in description.levels for mark in level.boxes if mark]
    return marks, description.dying, description.looks == "Down"


def _values(fields: Any, cells: dict[str, str]) -> dict[str, Any]:
    return {f.name: columns.value_of(f, cells[f.name]) for f in fields if f.name in cells}


def _key(name: str) -> str:
    """A spreadsheet may have curled the quotes, or taken those round a whole name for its own."""
    return name.casefold().translate(str.maketrans("‘’", "''", '“”"'))


def _scar_in_words(scar: OldScar) -> str:
    if scar.known:
        return f"“{scar.known}”: {', '.join(scar.values)} changed."
    when = f", {scar.day.day} {scar.day:%b %Y}" if scar.day else ""
    return f"{scar.values.get('name', 'Unnamed')} ({scar.values['grade']}{when})."
