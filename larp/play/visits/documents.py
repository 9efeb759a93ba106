"""What travel papers and returns hold. docs/formats.md has their format."""

from datetime import datetime
from typing import Annotated, Any, ClassVar
from uuid import UUID

from msgspec import Meta, Struct

from larp.models import BattleScar, Chronicle
from larp.models.character import LONGEST_NOTE
from larp.text import json_files
from rules.parts.scar_list import MOST_TRAITS_DOWN

MOST_SCARS = 200
LONGEST_STORY, LONGEST_LINE = 100, 500


ONE_LINE = r"^[^\x00-\x1f]*\Z"


Short = Annotated[str, Meta(max_length=80, pattern=ONE_LINE)]


Person = Annotated[str, Meta(max_length=150, pattern=ONE_LINE)]


Prose = Annotated[str, Meta(max_length=LONGEST_NOTE, pattern=json_files.ANY_TEXT)]


Time = Annotated[datetime, Meta(tz=True)]


Line = Annotated[str, Meta(max_length=LONGEST_LINE, pattern=json_files.ANY_TEXT)]


Story = Annotated[list[Line], Meta(max_length=LONGEST_STORY)]


class Source(Struct):
    """Whose claim it is."""

    chronicle: Annotated[str, Meta(min_length=1, max_length=80, pattern=ONE_LINE)]
    at: Time
    by: Annotated[str, Meta(max_length=150, pattern=json_files.ANY_TEXT)] = ""


class Traveller(Struct):
    id: UUID
    name: Annotated[str, Meta(min_length=1, max_length=120, pattern=ONE_LINE)]
    player: Person = ""
    pack: Short = ""
    tribe: Short = ""
    auspice: Short = ""

    @property
    def lineage(self) -> str:
        return " · ".join(filter(None, [self.tribe, self.auspice, self.pack]))


class Scar(Struct):
    id: UUID
    grade: Short
    cause: Short
    gained_at: Time
    chop: Annotated[str, Meta(max_length=30, pattern=ONE_LINE)] = ""
    name: Short = ""
    description: Prose = ""
    effect: Prose = ""
    glory: Annotated[int, Meta(ge=0, le=99)] | None = None
    story: Story = []
    traits_down: Annotated[int, Meta(ge=1, le=MOST_TRAITS_DOWN)] | None = None
    category: Annotated[str, Meta(max_length=20, pattern=ONE_LINE)] = ""
    applies_when: Short = ""


Scars = Annotated[list[Scar], Meta(max_length=MOST_SCARS)]


class Death(Struct):
    how: Annotated[str, Meta(min_length=1, max_length=80, pattern=ONE_LINE)]
    story: Story = []
    last_act: Line = ""


class File(json_files.Heading, kw_only=True):
    FORMAT: ClassVar[str]

    id: UUID
    source: Source
    character: Traveller
    wounds: dict[str, Any]
    scars: Scars = []


class PapersFile(File, kw_only=True):
    FORMAT = "scarbook-papers"

    sheet: dict[str, Any]


class ReturnFile(File, kw_only=True):
    FORMAT = "scarbook-return"

    # None for a walk-in's, which is only printed.
    papers: UUID | None
    edition: Annotated[int, Meta(ge=1, le=10**6)] = 1
    death: Death | None = None


def heading(kind: type[File], chronicle: Chronicle, at: datetime) -> dict[str, Any]:
    source = Source(one_line(chronicle.name), _local(at, chronicle))
    return {"format": kind.FORMAT, "system": chronicle.system_key, "source": source}


def scar_of(row: BattleScar, chronicle: Chronicle, story: list[str]) -> Scar:
    """One that came home with her keeps the id that her host gave it."""
    id = UUID(row.hosts_id) if row.hosts_id else row.uuid
    when = _local(row.gained_at, chronicle)
    words = one_line(row.name), row.description[:LONGEST_NOTE], row.effect[:LONGEST_NOTE]
    figure = row.traits_down, row.category, one_line(row.applies_when)
    return Scar(id, row.grade, row.cause, when, row.chop, *words, row.glory, story, *figure)


def one_line(text: str) -> str:
    return "".join(letter if letter >= " " else " " for letter in text)


def _local(when: datetime, chronicle: Chronicle) -> datetime:
    return when.astimezone(chronicle.zone).replace(microsecond=0)
