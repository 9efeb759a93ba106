"""Scars that a file lists, matched with those that a character has."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from larp.exchange import dates
from larp.exchange.found import FileError
from larp.exchange.spreadsheets import columns
from larp.models import BattleScar, Chronicle
from larp.models.scar import BY_HAND

WORDS = [c for c in columns.SCAR_COLUMNS if c.name not in ("character", "grade", "date", "review")]


@dataclass(frozen=True)
class OldScar:
    # From what the file says of it, so that it is known again even after it is renamed.
    origin: str
    day: date | None
    # All of them for a new scar; for a known one, those that differ.
    values: dict[str, Any]
    known: BattleScar | None = None


class ScarMatcher:
    def __init__(self, chronicle: Chronicle, date_order: str) -> None:
        self.chronicle, self.date_order = chronicle, date_order
        self.zone, self.grades = ZoneInfo(chronicle.time_zone), chronicle.system.scar_grades
        self._unmatched = defaultdict[str, list[BattleScar]](list)
        self._seen = Counter[tuple[str, ...]]()
        scars: Iterable[BattleScar] = chronicle.scars.order_by("id") if chronicle.pk else ()
        for scar in scars:
            self._unmatched[str(scar.character_id)].append(scar)

    def match(self, bearer: str, cells: dict[str, str], assumed: list[str]) -> OldScar | None:
        """`bearer` is her id, or a newcomer's name. None if there is nothing to add or change."""
        day = self._day(cells.get("date", ""))
        values = {c.name: columns.value_of(c, cells[c.name]) for c in WORDS if cells.get(c.name)}
        name = values.get("name", "").casefold()
        self._seen[bearer, name, str(day)] += 1
        identity = f"{name}/{day}/{self._seen[bearer, name, str(day)]}"
        origin = f"import/{sha256(identity.encode()).hexdigest()[:32]}"
        known = self._take(bearer, origin, name, day)
        if cells.get("review", "").casefold() == "voided" or (known and known.cause != BY_HAND):
            return None
        if known is None:
            values["grade"] = self._grade(cells, assumed)
            if day is None:
                assumed.append(f"“{cells.get('name', 'A scar')}” has no date, so is dated today.")
            return OldScar(origin, day, values)
        if cells.get("grade"):
            values["grade"] = self._grade(cells, assumed)
        # Whatever has been said of it in Scarbook since then stands.
        untouched = not known.edits.exclude(entry__kind="sheet").exists()
        differing = {column: v for column, v in values.items() if getattr(known, column) != v}
        return OldScar(origin, day, differing, known) if differing and untouched else None

    def _take(self, bearer: str, origin: str, name: str, day: date | None) -> BattleScar | None:
        def alike(scar: BattleScar) -> bool:
            same_day = day in (None, scar.gained_at.astimezone(self.zone).date())
            return same_day and scar.name.casefold() == name

        hers = self._unmatched[bearer]
        same = [scar for scar in hers if scar.origin == origin] or list(filter(alike, hers))
        return hers.pop(hers.index(same[0])) if same else None

    def _day(self, text: str) -> date | None:
        day = dates.parse(text, self.date_order) if text else None
        if day and day > timezone.now().astimezone(self.zone).date():
            raise FileError(f"The date “{text}” is in the future.")
        return day

    def _grade(self, cells: dict[str, str], assumed: list[str]) -> str:
        written, first = cells.get("grade", ""), next(iter(self.grades))
        said = columns.bare(written or cells.get("name", ""))
        named = [key for key, label in self.grades.items() if columns.bare(label) in said]
        if named or (len(self.grades) == 1 and said != "death"):
            return (*named, first)[0]
        if written:
            raise FileError(f"Grade is “{written[:30]}”. Use one of: {', '.join(self.grades)}.")
        assumed.append(f"“{cells.get('name', 'A scar')}” has no grade, so is taken as {first}.")
        return first
