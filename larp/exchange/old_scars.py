"""Scars that a file lists, matched with those that a character has."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from django.utils import timezone

from larp.exchange import dates
from larp.exchange.choices import Choices, Suggestion
from larp.exchange.found import PASTED, FileError
from larp.exchange.matching import MOST_COMPARISONS, MOST_SUGGESTIONS, alike
from larp.exchange.previous_imports import PreviousImports
from larp.exchange.spreadsheets import columns
from larp.exchange.spreadsheets.cells import reads_the_same
from larp.models import BattleScar, Character, Chronicle
from larp.models.scar import BY_HAND
from larp.play.imports.characters import OldScar
from rules.core.spreadsheets import bare

WORDS = [c for c in columns.SCAR_COLUMNS if c.name not in ("character", "grade", "date", "review")]


class Row(NamedTuple):
    bearer: int
    cells: dict[str, str]
    day: date | None

    @property
    def name(self) -> str:
        return self.cells.get("name", "").casefold()

    def is_called(self, name: str) -> bool:
        return reads_the_same(self.name, name.casefold())


class ScarMatcher:
    def __init__(self, chronicle: Chronicle, previous: PreviousImports, choices: Choices) -> None:
        self.previous, self.choices = previous, choices
        self.zone, self.grades = chronicle.zone, chronicle.system.scars.grades
        self.usual_grades = chronicle.system.scars.grades_under(chronicle.house)
        self.listed = chronicle.listed_scar
        self.suggestions: dict[str, list[Suggestion]] = {}
        self._rows: dict[str, Row] = {}
        self._known: dict[str, BattleScar] = {}
        # The places of traits that Scarbook wrote itself.
        self._own: set[str] = set()
        self._free = defaultdict[int, list[BattleScar]](list)
        scars: Iterable[BattleScar] = (
            chronicle.scars.order_by("vanished", "id") if chronicle.pk else ()
        )
        for scar in scars:
            self._free[scar.character_id].append(scar)

    def pair(self, listed: Iterable[tuple[str, Character, dict[str, str]]], file_name: str) -> None:
        """From (place, bearer, cells). Sure matches come first, wherever they are in the file."""
        for place, bearer, cells in listed:
            # `read` reports a bad date.
            with suppress(FileError):
                self._rows[place] = Row(bearer.pk, cells, self._day(cells))
        taken = self.choices.matches
        self._own = set(self._take(lambda _, row, scar: row.cells.get("id") in scar.ids))
        chosen = self._take(lambda place, _, scar: taken.get(place) == str(scar.uuid))
        self._take(lambda _, row, scar: self._as_last_said(row, scar))
        self._take(lambda _, row, scar: self._as_it_is(row, scar))
        for place in chosen:
            self.suggestions[place] = [self._suggest(place, self._known[place], taken=True)]
        left = (row for place, row in self._rows.items() if place not in self._known)
        if sum(len(self._free[row.bearer]) for row in left) <= MOST_COMPARISONS:
            self._pair_the_rest(file_name)

    def _pair_the_rest(self, file_name: str) -> None:
        taken = self.choices.matches
        # A log that lost one row and gained its near twin was corrected. Another log was not.
        logs = {self.previous.values_for(scar).file_name for scar in self._known.values()}
        logs = (logs | ({file_name} - {PASTED})) - {""}
        corrected = self._take(
            lambda place, row, scar: place not in taken and self._corrects(row, scar, logs)
        )
        for place in corrected:
            self.suggestions[place] = [self._suggest(place, self._known[place], taken=True)]
        for place, row in self._rows.items():
            if place not in self._known:
                likely = (scar for scar in self._free[row.bearer] if self._may_be(row, scar))
                self.suggestions[place] = [
                    self._suggest(place, scar) for scar in islice(likely, MOST_SUGGESTIONS)
                ]

    def read(self, place: str, cells: dict[str, str], assumed: list[str]) -> OldScar | None:
        """None for one that is voided, was gained in play, or was written from here."""
        if place in self._own:
            return None
        day, known = self._day(cells), self._known.get(place)
        values = {c.name: columns.value_of(c, cells[c.name]) for c in WORDS if cells.get(c.name)}
        dated = {"date": day.isoformat()} if day else {}
        if cells.get("review", "").casefold() == "voided":
            return None
        if known and (known.cause != BY_HAND or known.voided):
            return None
        known, undone = (None, known) if known and known.vanished else (known, None)
        if cells.get("grade") or not known:
            values["grade"] = self._grade(cells, assumed)
        if known:
            return self._amended(known, values | dated)
        if day is None:
            assumed.append(f"“{cells.get('name', 'A scar')}” has no date, so is dated today.")
        return OldScar(day, values, news=values | dated, undone=undone)

    def _amended(self, scar: BattleScar, given: dict[str, Any]) -> OldScar:
        """Whatever has been said of it in Scarbook stands."""
        said, blank = self.previous.values_for(scar), BattleScar()
        now = {c: scar.day.isoformat() if c == "date" else getattr(scar, c) for c in given}
        differing = {column: value for column, value in given.items() if value != now[column]}
        last = {c: said.values.get(c, getattr(blank, c, now[c])) for c in differing}
        follows = {
            column: value
            for column, value in differing.items()
            if self.choices.overwrite or (said.values and last[column] == now[column])
        }
        kept = tuple(column for column in differing if column not in follows)
        day = date.fromisoformat(follows.pop("date")) if "date" in follows else None
        return OldScar(day, follows, scar, said.unrecorded(given), kept)

    def _take(self, fits: Callable[[str, Row, BattleScar], bool]) -> list[str]:
        places = []
        for place, row in self._rows.items():
            hers = () if place in self._known else self._free[row.bearer]
            if scar := next((scar for scar in hers if fits(place, row, scar)), None):
                self._known[place] = scar
                self._free[row.bearer].remove(scar)
                places.append(place)
        return places

    def _as_last_said(self, row: Row, scar: BattleScar) -> bool:
        said = self.previous.values_for(scar)
        return any(
            row.is_called(each.get("name", ""))
            and (row.day is None or row.day.isoformat() == each.get("date"))
            for each in ([said.own] if said.own else said.by_each)
        )

    def _as_it_is(self, row: Row, scar: BattleScar) -> bool:
        # A log that an older release exported has the calendar's date, not the game's day.
        by_calendar = scar.gained_at.astimezone(self.zone).date()
        return row.is_called(scar.name) and row.day in (None, scar.day, by_calendar)

    def _may_be(self, row: Row, scar: BattleScar) -> bool:
        names = {scar.name, *self.previous.values_for(scar).names}
        return (scar.stands and not scar.is_death) and (
            row.day == scar.day
            or row.cells.get("description") == (scar.description or False)
            or any(alike(row.name[:80], name) for name in names)
        )

    def _corrects(self, row: Row, scar: BattleScar, logs: set[str]) -> bool:
        said = self.previous.values_for(scar)
        if said.file_name not in logs or not self._may_be(row, scar):
            return False
        written = {c: row.cells[c] for c in ("name", "description", "effect") if row.cells.get(c)}
        if row.day:
            written["date"] = row.day.isoformat()
        return len(said.news(written)) <= 1

    def _suggest(self, place: str, scar: BattleScar, taken: bool = False) -> Suggestion:
        label = f"“{scar}” of {dates.in_words(scar.day)}"
        return Suggestion(place, str(scar.uuid), label, taken)

    def _day(self, cells: dict[str, str]) -> date | None:
        text = cells.get("date", "")
        day = dates.parse(text, self.choices.dates) if text else None
        if day and day > timezone.now().astimezone(self.zone).date():
            raise FileError(f"The date “{text}” is in the future.")
        return day

    def _grade(self, cells: dict[str, str], assumed: list[str]) -> str:
        """One that is written is kept, even if the chronicle's own play never gives it."""
        written, usual = cells.get("grade", ""), self.usual_grades
        said, name = bare(written or cells.get("name", "")), cells.get("name", "A scar")
        for grade in self.grades if written else usual:
            if bare(self.grades[grade]) in said:
                return grade
        listed = None if written else self.listed(cells.get("name", ""))
        if listed and listed["grade"] in usual:
            return str(listed["grade"])
        if len(usual) == 1 and said != "death":
            if written and len(self.grades) > 1:
                assumed.append(f"“{name}” is taken as {usual[0]}, not as “{written[:30]}”.")
            return usual[0]
        if written:
            raise FileError(f"Grade is “{written[:30]}”. Use one of: {', '.join(usual)}.")
        assumed.append(f"“{name}” has no grade, so is taken as {usual[0]}.")
        return usual[0]
