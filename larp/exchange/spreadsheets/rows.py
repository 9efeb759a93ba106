"""Finding the headings in a grid, and reading the rows under them."""

import re
import unicodedata
from collections import Counter
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from larp.exchange.found import FileError, Found, Reading, check_count
from larp.exchange.spreadsheets import columns
from larp.exchange.spreadsheets.grids import Grid
from rules.system import System

# Below any title.
HEADINGS_WITHIN = 30
# A roster may well have a name, a character and a date, but has none of these.
SCAR_LOG_MARKS = {"scar", "scarname", "battlescar", "wound", "grade", "severity"}
# A row of sums, or the fence around cells pasted from a chat.
A_FOOTER = re.compile(r"(?i)\t*(?:(?:grand )?totals?:?|`{3})(?:\t[\d.,]*)*")
FREE_TEXT = ("description", "effect", "track", "physical_traits")


class Headings(NamedTuple):
    known: int
    written: list[str]
    # Each column's field, or "" where it is unknown.
    fields: list[str]
    is_scar_log: bool
    below: Grid


def read(grids: list[Grid], file_name: str, system: System[Any, Any]) -> Reading:
    candidates = [headings for grid in grids if (headings := _find_headings(grid, system))]
    if not candidates:
        raise FileError("No row has a “Name” heading. Add one above the characters’ names.")
    # Of a workbook, the first sheet that will do; of text, the separator that reads best.
    best = candidates[0] if grids[0].title else max(candidates, key=lambda each: each.known)
    if twice := [field for field, count in Counter(best.fields).items() if field and count > 1]:
        raise FileError(f"Two columns both give {twice[0].replace('_', ' ')}. Remove one.")
    found: list[Found] = []
    for number, cells in best.below.rows:
        if any(cells) and cells != best.written and not A_FOOTER.fullmatch("\t".join(cells)):
            found.append(_row(best, number, cells))
            check_count(len(found), "rows")
    if not found:
        raise FileError("There is nothing under the headings.")
    unknown = [h for h, field in zip(best.written, best.fields, strict=True) if h and not field]
    notes = [f"Unknown columns, left out: {', '.join(unknown)[:500]}."] if unknown else []
    if len(candidates) > 1 and best.below.title:
        notes.append(f"Only the sheet “{best.below.title}” was read.")
    return Reading(file_name, tuple(found), tuple(notes), best.is_scar_log)


def _find_headings(grid: Grid, system: System[Any, Any]) -> Headings | None:
    roster = columns.by_heading(columns.of_roster(system), columns.OTHER_HEADINGS)
    scar_log = columns.by_heading(columns.SCAR_COLUMNS, columns.OTHER_SCAR_HEADINGS)
    top: list[tuple[int, list[str]]] = []
    rest, found = grid.rows, []
    try:
        top += islice(grid.rows, HEADINGS_WITHIN)
    except FileError as error:
        # It counts only if this turns out to be the right grid.
        rest = _raising(error)
    for place, (_, written) in enumerate(top):
        bare = [columns.bare(heading[:60]) for heading in written]
        as_roster, as_log = ([known.get(each, "") for each in bare] for known in (roster, scar_log))
        if "character" not in as_log and "name" in bare:
            as_log[bare.index("name")] = "character"
        of_scars = "character" in as_log and SCAR_LOG_MARKS.intersection(bare)
        is_log = bool(of_scars) and _count(as_log) >= _count(set(as_roster))
        if is_log or "name" in as_roster:
            fields, below = as_log if is_log else as_roster, chain(top[place + 1 :], rest)
            found.append(Headings(_count(fields), written, fields, is_log, Grid(grid.title, below)))
    return max(found, key=lambda each: each.known, default=None)


def _count(fields: Any) -> int:
    return sum(map(bool, fields))


def _raising(error: FileError) -> Any:
    raise error
    yield


def _row(headings: Headings, number: int, written: list[str]) -> Found:
    cells, where = {}, f"Row {number}"
    for field, text in zip_longest(headings.fields, written, fillvalue=""):
        if field and text and text.casefold() not in columns.NOTHING:
            cells[field] = _tidy(text, keep_lines=field in FREE_TEXT)
    name = cells.pop("character" if headings.is_scar_log else "name", "")
    error = "" if name else "It has no name."
    if any(written[len(headings.fields) :]):
        error = "It has more cells than there are headings. Is there a comma in a name?"
    if headings.is_scar_log:
        return Found(name, where, scars=(cells,), error=error)
    return Found(name, where, cells=cells, error=error)


def _tidy(text: str, *, keep_lines: bool) -> str:
    text = unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "")
    return text.strip() if keep_lines else " ".join(text.split())
