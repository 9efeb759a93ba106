"""The scar log as a CSV file for Excel."""

import csv
from collections.abc import Collection, Iterable, Iterator
from io import StringIO
from itertools import compress
from typing import Any
from zoneinfo import ZoneInfo

from larp.models import BattleScar
from larp.record.flags import flags_of
from rules.system import System

CHUNK = 64 * 1024
# Without the byte order mark, Excel reads UTF-8 as the PC's code page.
BYTE_ORDER_MARK = "\ufeff"


def csv_chunks(scars: Iterable[BattleScar], systems: Collection[System[Any, Any]]) -> Iterator[str]:
    buffer = StringIO()
    buffer.write(BYTE_ORDER_MARK)
    # Quoted throughout, so that a semicolon splits nothing where Excel takes that as the separator.
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    headings = _headings(systems)
    writer.writerow(filter(None, headings))
    for scar in scars:
        writer.writerow(map(as_text, compress(_row(scar), headings)))
        if buffer.tell() > CHUNK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def as_text(value: object) -> str:
    """An apostrophe stops a spreadsheet from running what looks like a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _headings(systems: Collection[System[Any, Any]]) -> tuple[str, ...]:
    """Empty for a column that none of the systems has."""
    words = next(iter(systems)).words
    chop = "Chop" if any(system.scars_by_chop for system in systems) else ""
    glory = "Glory" if any(system.scar_list for system in systems) else ""
    return (
        *("Date", "Chronicle", "Character", "Player", words.pack, "Name", "Grade", "Cause", chop),
        *("Description", "Effect", glory, "Scene", words.storyteller.title(), "Recorded by"),
        *("Healed", "Review", "Flags"),
    )


def _row(scar: BattleScar) -> tuple[object, ...]:
    character = scar.character
    return (
        scar.gained_at.astimezone(ZoneInfo(scar.chronicle.time_zone)).strftime("%Y-%m-%d %H:%M"),
        scar.chronicle,
        character,
        character.player.name if character.player else "",
        character.pack,
        scar.name,
        scar.grade_label,
        scar.cause_label,
        scar.chop,
        scar.description,
        scar.effect,
        scar.glory,
        scar.scene,
        scar.storyteller,
        scar.recorded_by,
        "yes" if scar.healed else "",
        scar.review_label,
        "; ".join(flags_of(scar)),
    )
