"""Finding the headings in a grid, and reading the rows under them."""

import re
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from larp.exchange import statuses
from larp.exchange.found import FileError, Found, Reading, check_count
from larp.exchange.spreadsheets import columns
from larp.exchange.spreadsheets.grids import Grid
from rules.core.fields import Choice, Names, Tally
from rules.core.spreadsheets import bare
from rules.core.system import System

# Below any title.
HEADINGS_WITHIN = 30
# A scar log has one of these.
SCAR_LOG_MARKS = {"scar", "scarname", "battlescar", "wound", "grade", "severity"}
# A row of sums, or the fence around cells pasted from a chat.
A_FOOTER = re.compile(r"(?i)\t*(?:(?:grand )?totals?:?|`{3})(?:\t[\d.,]*)*")
A_NUMBER = re.compile(r"[-−+]?[\d.,]+")


class Headings(NamedTuple):
    written: list[str]
    # Read each way: every column's field, or "" where it is unknown. Empty if that way will not do.
    as_roster: list[str]
    as_log: list[str]
    below: Grid

    @property
    def known(self) -> int:
        return max(_count(self.as_roster), _count(self.as_log))


class _Layout:
    """What a system's columns need, by field."""

    def __init__(self, system: System[Any, Any]) -> None:
        fields = columns.of_roster(system)
        # Where several columns give one of these, all count. Of any other, they must agree.
        self.joined = {"description", *(f.name for f in fields if isinstance(f, Names))}
        self.free_text = {"effect", *self.joined, *(f.name for f in fields if isinstance(f, Tally))}
        self._choices = {f.name for f in fields if isinstance(f, Choice)}
        self._names_or_count = system.sheets.spreadsheets.names_or_count

    def field_for(self, field: str, heading: str, text: str) -> str:
        """Under some headings, only the cell shows what it gives."""
        if either := self._names_or_count.get(bare(heading[:60])):
            names, count = either
            return count if A_NUMBER.fullmatch(text) else names
        return "npc" if field in self._choices and bare(text[:10]) in ("pc", "npc") else field


def read(grids: list[Grid], file_name: str, system: System[Any, Any]) -> Reading:
    candidates = [headings for grid in grids if (headings := _find_headings(grid, system))]
    if not candidates:
        raise FileError("No row has a “Name” heading. Add one above the characters’ names.")
    # Of a workbook, the first sheet that will do; of text, the separator that reads best.
    best = candidates[0] if grids[0].title else max(candidates, key=lambda each: each.known)
    rows = []
    for number, cells in best.below.rows:
        if any(cells) and cells != best.written and not A_FOOTER.fullmatch("\t".join(cells)):
            rows.append((number, cells))
            check_count(len(rows), "rows")
    several = len(candidates) > 1 and best.below.title
    only = [f"Only the sheet “{best.below.title}” was read."] if several else []
    layout = _Layout(system)

    def reading(fields: list[str], is_scar_log: bool) -> Reading:
        if twice := _named_twice(fields):
            raise FileError(f"Two columns both give {twice}. Remove one.")
        if not rows:
            raise FileError("There is nothing under the headings.")
        found = tuple(_row(layout, fields, best.written, is_scar_log, *row) for row in rows)
        unknown = [h for h, field in zip(best.written, fields, strict=True) if h and not field]
        notes = [f"Unknown columns, left out: {', '.join(unknown)[:500]}."] if unknown else []
        source = " ".join(sorted(set(filter(None, fields))))
        return Reading(file_name, source, found, (*notes, *only), is_scar_log)

    may_be_roster, may_be_log = _could_be(best, [cells for _, cells in rows], system)
    if not may_be_roster:
        return reading(best.as_log, True)
    log = reading(best.as_log, True) if may_be_log else None
    return replace(reading(best.as_roster, False), or_scar_log=log)


def _could_be(
    headings: Headings, rows: list[list[str]], system: System[Any, Any]
) -> tuple[bool, bool]:
    """(A roster, a scar log). A roster may list scars, and a log may give a player and a pack."""
    roster, log = headings.as_roster, headings.as_log
    if not log or not roster:
        return bool(roster), bool(log)
    if _named_twice(roster) or _named_twice(log):
        return not _named_twice(roster), bool(_named_twice(roster))
    # In a log, a Type is as likely that of the wound.
    telling = {f for f, h in zip(roster, headings.written, strict=True) if h.casefold() != "type"}
    ratings = telling & {field.name for field in system.sheets.fields(system.house_type())}
    if "grade" in log or "date" in log:
        return bool(ratings), "grade" in log or len(ratings) < 2
    if _count(roster) > 1:
        return True, len(ratings) < 2
    # Every row of a log names a scar.
    scars = (dict(zip(log, cells, strict=False)).get("name", "") for cells in rows)
    no_name = (*columns.YES, *columns.NO, "none")
    return any(bare(scar[:10]) in no_name for scar in scars), True


def _named_twice(fields: list[str]) -> str:
    return next((field for field in ("name", "character") if fields.count(field) > 1), "")


def _find_headings(grid: Grid, system: System[Any, Any]) -> Headings | None:
    roster = columns.roster_headings(system)
    scar_log = columns.by_heading(
        (*columns.SCAR_COLUMNS, columns.GUEST), columns.OTHER_SCAR_HEADINGS
    )
    top: list[tuple[int, list[str]]] = []
    rest, found = grid.rows, []
    try:
        top += islice(grid.rows, HEADINGS_WITHIN)
    except FileError as error:
        # It counts only if this turns out to be the right grid.
        rest = _raising(error)
    for place, (_, written) in enumerate(top):
        plain = [bare(heading[:60]) for heading in written]
        as_roster, as_log = (
            [known.get(each, "") for each in plain] for known in (roster, scar_log)
        )
        if "character" not in as_log and "name" in plain:
            as_log[plain.index("name")] = "character"
        # Beside the column that it would stand for, a Type is something else.
        if "type" in plain and roster.get("type") in set(plain) - {"type"}:
            as_roster[plain.index("type")] = ""
        as_roster = as_roster if "name" in as_roster else []
        as_log = as_log if "character" in as_log and SCAR_LOG_MARKS.intersection(plain) else []
        if as_roster or as_log:
            below = Grid(grid.title, chain(top[place + 1 :], rest))
            found.append(Headings(written, as_roster, as_log, below))
    return max(found, key=lambda each: each.known, default=None)


def _count(fields: list[str]) -> int:
    return sum(map(bool, fields))


def _raising(error: FileError) -> Any:
    raise error
    yield


def _row(
    layout: _Layout,
    fields: list[str],
    headings: list[str],
    is_scar_log: bool,
    number: int,
    written: list[str],
) -> Found:
    cells: dict[str, str] = {}
    under: dict[str, str] = {}
    error = ""
    for known, heading, typed in zip(fields, headings, written, strict=False):
        if not (known and typed):
            continue
        field = layout.field_for(known, heading, typed)
        text = typed if field in layout.free_text else " ".join(typed.split())
        if field not in cells:
            cells[field], under[field] = text, heading
        elif field in layout.joined:
            cells[field] += f"\n{text}"
        elif not _agree(field, cells[field], text):
            error = f"{under[field]} is “{cells[field][:30]}”, but {heading} is “{text[:30]}”. "
            error += "Keep one of them."
    name, where = cells.pop("character" if is_scar_log else "name", ""), f"Row {number}"
    if not name:
        error = "It has no name."
    if any(written[len(fields) :]):
        error = "It has more cells than there are headings. Is there a comma in a name?"
    if is_scar_log:
        about_her = {"guest": cells.pop("guest")} if "guest" in cells else {}
        return Found(name, where, cells=about_her, scars=(cells,), error=error)
    return Found(name, where, cells=statuses.with_npc(cells), error=error)


def _agree(field: str, one: str, other: str) -> bool:
    if field == "npc":
        return columns.is_yes(one) == columns.is_yes(other)
    return one.casefold() == other.casefold()
