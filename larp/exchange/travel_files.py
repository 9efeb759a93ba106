"""Travel papers and returns as files. docs/formats.md has their format."""

from datetime import UTC

from larp.exchange import shared_files
from larp.exchange.dates import YEARS
from larp.exchange.foe_values import check_fields
from larp.exchange.found import MEGABYTE, FileError
from larp.models import Chronicle
from larp.play.visits.documents import File, PapersFile, ReturnFile
from rules import Refusal

LARGEST_FILE = 10 * MEGABYTE


KINDS: dict[str, type[File]] = {kind.FORMAT: kind for kind in (PapersFile, ReturnFile)}


def read(data: bytes, chronicle: Chronicle) -> File:
    """Raises FileError."""
    file = shared_files.read(
        data,
        chronicle,
        KINDS,
        largest=LARGEST_FILE,
        called="papers or a return",
        advice="Both come from a chronicle’s Visitors page.",
    )
    try:
        check(file, chronicle)
    except Refusal as refusal:
        raise FileError(f"That file is damaged. {refusal.reason}") from refusal
    return file


def check(file: File, chronicle: Chronicle) -> None:
    """What its types cannot say. Raises Refusal."""
    system = chronicle.system
    check_fields(system.travel.fields, file.wounds)
    if empty := [name for name, value in file.wounds.items() if value is None]:
        raise Refusal(f"“{empty[0]}” is empty. Leave out what is not tracked.", code="invalid")
    if isinstance(file, PapersFile):
        check_fields(system.sheets.fields(chronicle.house), file.sheet)
    # A scar may still be owed as she leaves home, but not as she leaves her host.
    grades = {*system.scars.grades, *([""] if isinstance(file, PapersFile) else [])}
    if unknown := {scar.grade for scar in file.scars} - grades:
        raise Refusal(f"There is no grade called “{min(unknown)}”.", code="invalid")
    if len({scar.id for scar in file.scars}) < len(file.scars):
        raise Refusal(f"It lists one {chronicle.words.scar} twice.", code="invalid")
    for when in (file.source.at, *(scar.gained_at for scar in file.scars)):
        if when.year not in YEARS or when.astimezone(UTC).year not in YEARS:
            raise Refusal(f"{when.date()} is not a date of play.", code="invalid")
