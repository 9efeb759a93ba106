"""The scar log as a CSV file for Excel."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from zoneinfo import ZoneInfo

from larp.models import BattleScar
from larp.record.flags import flags_of

HEADINGS = (
    *("Date", "Chronicle", "Character", "Player", "Pack", "Name", "Grade", "Cause", "Chop"),
    *("Description", "Effect", "Glory", "Scene", "Storyteller", "Recorded by", "Healed"),
    *("Review", "Flags"),
)
CHUNK = 64 * 1024
# Without the byte order mark, Excel reads UTF-8 as the PC's code page.
BYTE_ORDER_MARK = "\ufeff"


def csv_chunks(scars: Iterable[BattleScar]) -> Iterator[str]:
    buffer = StringIO()
    buffer.write(BYTE_ORDER_MARK)
    # Quoted throughout, so that a semicolon splits nothing where Excel takes that as the separator.
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    writer.writerow(HEADINGS)
    for scar in scars:
        writer.writerow(map(as_text, _row(scar)))
        if buffer.tell() > CHUNK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def as_text(value: object) -> str:
    """An apostrophe stops a spreadsheet from running what looks like a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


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
