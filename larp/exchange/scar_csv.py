"""The scar log as a CSV file."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, compress
from typing import Any

from larp.exchange.spreadsheets import writing
from larp.history.flags import flags_of
from larp.models import BattleScar
from rules.core.system import System


def csv_chunks(scars: Iterable[BattleScar], systems: Collection[System[Any, Any]]) -> Iterator[str]:
    return writing.csv_chunks(rows(scars, systems))


def rows(scars: Iterable[BattleScar], systems: Collection[System[Any, Any]]) -> writing.Rows:
    headings = _headings(systems)
    return (compress(row, headings) for row in chain([headings], map(_row, scars)))


def _headings(systems: Collection[System[Any, Any]]) -> tuple[str, ...]:
    """Empty for a column that none of the systems has."""
    words = next(iter(systems)).words
    chop = "Chop" if any(system.scars.by_chop for system in systems) else ""
    glory = "Glory" if any(system.scars.has_glory for system in systems) else ""
    return (
        *("Date", "Chronicle", "Character", "Player", words.pack, "Name", "Grade", "Cause", chop),
        *("Description", "Effect", glory, "Scene", words.storyteller.title(), "Recorded by"),
        *("Healed", "Review", "Flags", "Guest"),
    )


def _row(scar: BattleScar) -> tuple[object, ...]:
    character = scar.character
    return (
        scar.day,
        scar.chronicle,
        character,
        character.player_name,
        character.pack,
        scar.name,
        scar.grade_label,
        scar.cause_label,
        scar.chop,
        scar.description,
        scar.effect,
        scar.glory,
        scar.where,
        scar.storyteller,
        scar.recorded_by,
        "yes" if scar.healed else "",
        scar.review_label,
        "; ".join(flags_of(scar)),
        "yes" if character.guest else "",
    )
