"""Sorting what a file holds into new, changed, the same, and in error. It stores nothing."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from textwrap import shorten
from typing import Any

from larp.exchange import dates, statuses
from larp.exchange.choices import Choices, Suggestion
from larp.exchange.found import FileError, Found, Reading
from larp.exchange.matching import CharacterMatcher, key_of
from larp.exchange.old_scars import ScarMatcher
from larp.exchange.previous_imports import PreviousImports
from larp.exchange.spreadsheets import columns, natures
from larp.exchange.spreadsheets.cells import reads_the_same
from larp.models import Character, Chronicle
from larp.play.imports.characters import ImportRow, OldScar
from larp.play.roster import character_edits
from larp.text.names import pack_key
from rules import Refusal
from rules.commands import EditSheet
from rules.core.display import Description
from rules.core.fields import Number
from rules.core.records import Imported
from rules.core.system import State

EMPTY = (None, "")
STAYS_AN_NPC = "Stays an NPC, though the file says a player’s character."
STAYS_A_PLAYERS = "Stays a player’s character, though the file says NPC."


class Status(StrEnum):
    ERROR = "error"
    CHANGED = "changed"
    NEW = "new"
    SAME = "same"


@dataclass
class Candidate(ImportRow):
    found: Found
    # Her place in the file, by which she is ticked.
    number: int
    status: Status = Status.ERROR
    changes: list[str] = field(default_factory=list)
    # What differs from the file, and stays so.
    kept: list[str] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str = ""

    @property
    def applies(self) -> bool:
        return self.status in (Status.NEW, Status.CHANGED)


def candidates(chronicle: Chronicle, reading: Reading, choices: Choices) -> Iterator[Candidate]:
    """An unsaved chronicle stands for none. Raises EitherKind, or dates.Ambiguous."""
    reading = choices.chosen_reading(reading)
    dated = ((row.where, scar.get("date", "")) for row in reading.rows for scar in row.scars)
    choices = replace(choices, dates=choices.dates or dates.order_of(dated))
    classifier = _Classifier(chronicle, reading, choices)
    for number, found in enumerate(reading.rows):
        candidate = Candidate(found, number, name=found.name, notes=list(found.notes))
        try:
            classifier.classify(candidate)
        except (FileError, Refusal) as fault:
            candidate.status, candidate.error = Status.ERROR, f"{found.where}: {fault}"
        yield candidate


def describe(chronicle: Chronicle, state: State) -> Description:
    return chronicle.system.describe(state, chronicle.house, staff=True)


class _Classifier:
    def __init__(self, chronicle: Chronicle, reading: Reading, choices: Choices) -> None:
        self.chronicle, self.system, self.choices = chronicle, chronicle.system, choices
        self.is_scar_log = reading.is_scar_log
        self.own_columns = columns.of_character(self.system)
        self.fields = self.system.sheets.fields(chronicle.house)
        blank = self.system.sheets.values(self.system.new_state({}))
        self.start_empty = {name for name, value in blank.items() if value in EMPTY}
        self.lists = chronicle.own_lists
        self.previous = PreviousImports(chronicle, reading.source)
        self.roster = CharacterMatcher(chronicle, reading, self.previous, choices.matches)
        self.scars = ScarMatcher(chronicle, self.previous, choices)
        listed = (
            (place, bearer, cells)
            for number, bearer in sorted(self.roster.matched.items())
            for place, cells in _scars_of(reading.rows[number], number)
        )
        self.scars.pair(listed, reading.file_name)

    def classify(self, candidate: Candidate) -> None:
        found, number = candidate.found, candidate.number
        if found.error:
            raise FileError(found.error)
        columns.value_of(columns.NAME, found.name)
        candidate.news |= _values([columns.GUEST], found.cells)
        character = candidate.character = self.roster.matched.get(number)
        candidate.suggestions += self.roster.suggestions(number)
        candidate.notes += self.roster.warnings(number)
        if character:
            self._read_name(candidate, character)
        elif self.chronicle.pk or not self.is_scar_log:
            self.roster.check_may_be_new(number)
        if not self.is_scar_log:
            self._read_sheet(candidate)
            candidate.notes += _status_in_words(candidate)
        self._read_scars(candidate)
        new_scar = self.is_scar_log and any(scar.known is None for scar in candidate.scars)
        if new_scar or not (character or self.is_scar_log):
            candidate.status = Status.NEW
        else:
            candidate.status = Status.CHANGED if candidate.changes else Status.SAME

    def _read_name(self, candidate: Candidate, character: Character) -> None:
        name, key = candidate.found.name, key_of(candidate.found.name)
        if key not in map(key_of, self.previous.values_for(character).names):
            candidate.news["name"] = name
        if key == key_of(character.name):
            return
        if candidate.number not in self.roster.chosen or "name" not in candidate.news:
            candidate.notes.append(f"Called {character} here.")
        elif self.is_scar_log or key in map(key_of, self.previous.former_names(character)):
            candidate.changes.append(f"“{name}” in a file now means {character}.")
        else:
            candidate.columns["name"] = name

    def _read_scars(self, candidate: Candidate) -> None:
        for place, cells in _scars_of(candidate.found, candidate.number):
            if scar := self.scars.read(place, cells, candidate.notes):
                candidate.scars.append(scar)
                candidate.suggestions += self.scars.suggestions.get(place, [])
                if scar.applies:
                    candidate.changes.append(_scar_in_words(scar))
                if scar.kept:
                    candidate.kept.append(f"“{scar.known}” keeps its {', '.join(scar.kept)}.")

    def _read_sheet(self, candidate: Candidate) -> None:
        found, character = candidate.found, candidate.character
        given = _values(self.own_columns, found.cells)
        if found.record:
            imported = self.system.sheets.from_record(found.record, self.lists)
        else:
            imported = self._from_cells(found)
        if character:
            self._revise(candidate, character, given | imported.given, imported.inferred)
        else:
            candidate.state = imported.state
            candidate.columns = given | _values([columns.GUEST], found.cells)
            if _is_out_of_play(candidate):
                candidate.columns["retired"] = True
            candidate.news |= {"name": found.name, **given, **imported.given}
            candidate.notes += [*imported.assumed, *self._assumed_ratings(imported)]
        candidate.notes += imported.left_out

    def _revise(
        self,
        candidate: Candidate,
        character: Character,
        given: dict[str, Any],
        inferred: Collection[str],
    ) -> None:
        now = character_edits.values_of(character)
        player = {"player": given["player"].casefold()} if "player" in given else {}
        said = self.previous.values_for(character)
        candidate.news |= said.unrecorded(given | player)
        if player == {"player": now["player"].casefold()}:
            del given["player"]
        if "pack" in given and pack_key(given["pack"]) == pack_key(now["pack"]):
            del given["pack"]
        given |= candidate.columns
        # What the file left empty before, and is so no longer, was typed in Scarbook.
        before = said.own or said.values
        unsaid = (name for name in self.start_empty if before.get(name) in EMPTY)
        typed = {name for name in unsaid if before and now[name] not in EMPTY}
        typed |= {name for name in inferred if said.was_changed(name, now[name])}
        follows = {"name", *said.news(given | player)} - typed
        for column in (columns.NAME, *self.own_columns, *self.fields):
            if (value := given.get(column.name, now[column.name])) == now[column.name]:
                continue
            was, new = (str(columns.cell_of(column, v)) for v in (now[column.name], value))
            if reads_the_same(was, new):
                continue
            label = character.column_labels.get(column.name, column.label)
            if column.name in follows or self.choices.overwrite:
                to_change = candidate.sheet if column in self.fields else candidate.columns
                to_change[column.name] = value
                candidate.changes.append(f"{label}: {was or 'empty'} → {new}.")
            elif column.name == "npc":
                candidate.kept.append(STAYS_AN_NPC if character.npc else STAYS_A_PLAYERS)
            else:
                candidate.kept.append(f"{label} stays {was or 'empty'}; the file has {new}.")
        candidate.state = self._edited(character, candidate.sheet)
        if "player" in candidate.columns and now["player"]:
            candidate.notes.append("A new player gets a new card.")
        if self.previous.retired_by_undo(character) and not _is_out_of_play(candidate):
            candidate.returns = True
            candidate.changes.append("Back on the roster.")
        elif character.retired:
            candidate.notes.append("Retired, and stays so.")

    def _assumed_ratings(self, imported: Imported) -> list[str]:
        sheet = self.system.sheets.values(imported.state)
        missing = (f for f in self.fields if isinstance(f, Number) and f.name not in imported.given)
        told = [
            f"{f.label} {sheet[f.name]}" for f in missing if sheet[f.name] and f.matters_for(sheet)
        ]
        return [f"Not in the file, so assumed: {', '.join(told)}."] if told else []

    def _from_cells(self, found: Found) -> Imported:
        """A cell that matters only for one kind of creature, such as a breed, gives her kind."""
        natural, cells, told = natures.read(self.chronicle, self.fields, found.cells)
        given = natural | _values(self.fields, cells)
        narrow = (f.only_for for f in self.fields if f.only_for and given.get(f.name))
        implied = [(name, value) for name, value, *others in narrow if not others]
        given = dict(implied[:1]) | given
        defaults, assumed = self.system.sheets.row_defaults(given)
        state = self.system.new_state({**defaults, **given})
        # The rules may take one cell in the light of another.
        taken = self.system.sheets.values(state)
        return Imported(state, {name: taken[name] for name in given}, [*told, *assumed])

    def _edited(self, character: Character, sheet: dict[str, Any]) -> State:
        if not sheet:
            return character.state
        state = self.system.apply(character.state, EditSheet(sheet), self.chronicle.house).state
        before, after = (describe(self.chronicle, each) for each in (character.state, state))
        if _wounds(before) != _wounds(after):
            raise FileError("That would change wounds gained in play. Edit the sheet by hand.")
        return state


def _is_out_of_play(candidate: Candidate) -> bool:
    return statuses.is_out_of_play(candidate.found.cells)


def _status_in_words(candidate: Candidate) -> list[str]:
    cells, character = candidate.found.cells, candidate.character
    if statuses.is_active(cells):
        return []
    told = f"Status in the file: {cells['status'][:60]}."
    if not _is_out_of_play(candidate) or (character and character.retired):
        return [told]
    return [f"{told} {'Stays on the roster' if character else 'Comes in retired'}."]


def _wounds(description: Description) -> tuple[object, ...]:
    marks = [mark for level in description.levels for mark in level.boxes if mark]
    return marks, description.dying, description.looks == "Down"


def _values(fields: Any, cells: dict[str, str]) -> dict[str, Any]:
    return {f.name: columns.value_of(f, cells[f.name]) for f in fields if f.name in cells}


def _scars_of(found: Found, number: int) -> list[tuple[str, dict[str, str]]]:
    return [(f"{number}.{count}", cells) for count, cells in enumerate(found.scars)]


def _scar_in_words(scar: OldScar) -> str:
    day = [dates.in_words(scar.day)] if scar.day else []
    if scar.known:
        changed = {**scar.values, **({"date": day[0]} if day else {})}
        now = (
            f"{c.name} is now “{shorten(str(columns.cell_of(c, changed[c.name])), 60)}”"
            for c in columns.SCAR_COLUMNS
            if c.name in changed
        )
        return f"“{scar.known}”: {', '.join(now)}."
    return f"{scar.values.get('name', 'Unnamed')} ({', '.join([scar.values['grade'], *day])})."
