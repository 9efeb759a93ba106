"""The scar log as a CSV file."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, compress

from larp.exchange.spreadsheets import writing
from larp.history.flags import flags_of
from larp.models import BattleScar, Chronicle
from larp.models.scar import has_chops


def csv_chunks(scars: Iterable[BattleScar], chronicles: Collection[Chronicle]) -> Iterator[str]:
    return writing.csv_chunks(rows(scars, chronicles))


def rows(scars: Iterable[BattleScar], chronicles: Collection[Chronicle]) -> writing.Rows:
    headings = _headings(chronicles)
    return (compress(row, headings) for row in chain([headings], map(_row, scars)))


def _headings(chronicles: Collection[Chronicle]) -> tuple[str, ...]:
    """Empty for a column that none of the chronicles has."""
    words = next(iter(chronicles)).words
    chop = "Chop" if any(map(has_chops, chronicles)) else ""
    glory = "Glory" if any(each.system.scars.has_glory for each in chronicles) else ""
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
        scar.where or scar.paper_fight,
        scar.storyteller,
        scar.recorded_by,
        "yes" if scar.healed else "",
        scar.review_label,
        "; ".join(flags_of(scar)),
        "yes" if character.guest else "",
    )
