"""How a system's sheets are written in a spreadsheet, beyond its fields' names and labels."""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from rules.core.display import Description
from rules.core.fields import Field
from rules.core.records import Record


class Row(NamedTuple):
    # By field, as written.
    cells: Mapping[str, str]
    # The choices whose cells name none of their options.
    unrecognised: Collection[str]
    # Reads a cell, or raises the caller's own error.
    value_of: Callable[[Field], Any]


def _no_natures(row: Row) -> dict[str, Record]:
    return {}


def _no_record(sheet: Mapping[str, Any], shown: Description, cells: Mapping[str, str]) -> Record:
    return Record("")


@dataclass(frozen=True)
class SpreadsheetRules:
    # By field: other headings for its column, and an example of a cell.
    headings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    examples: Mapping[str, str] = field(default_factory=dict)
    # Columns that are read though the sheet may have no place for them.
    extra_columns: tuple[Field, ...] = ()
    # By bare heading, where a cell may list things or count them: the field for each.
    names_or_count: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # By field: what a cell in other words than the sheet's own says that she is.
    natures: Callable[[Row], dict[str, Record]] = _no_natures
    # A character who was read from a row, in the terms of one from Grapevine.
    as_record: Callable[[Mapping[str, Any], Description, Mapping[str, str]], Record] = _no_record


@lru_cache(maxsize=2048)
def bare(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if letter.isalnum() or letter == "✓")
