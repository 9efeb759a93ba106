"""A Battle Scar as a trait in Features. The note of one that Scarbook wrote has the scar's id."""

import re
from dataclasses import dataclass
from uuid import UUID
from xml.etree.ElementTree import Element

from larp.exchange.grapevine.trait_lists import text_of
from larp.models.chronicle import A_UUID

# Features also lists Metis deformities.
A_SCAR = re.compile(r"(?:battle[ -]?)?scars? ?: ?(.+)|((?:battle[ -]?)?scars?\b.*)", re.IGNORECASE)
# A fetish that is bound into a scar is a thing that she owns.
A_SCAR_FETISH = re.compile(r"scars?(?: fetish| ?: ?fetish(?:es)? ?(?:$|[-:(,]))", re.IGNORECASE)
OWN_NOTE = re.compile(
    rf"(?:Glory (?P<glory>[0-9]{{1,2}}), )?Scarbook (?P<id>{A_UUID.pattern})", re.IGNORECASE
)


@dataclass(frozen=True)
class ScarTrait:
    name: str
    description: str
    count: int
    id: str = ""
    # What was added with it, which the scar may no longer be worth.
    glory: int = 0


def read(trait: Element) -> ScarTrait | None:
    """None for any other feature."""
    title, note, value = (text_of(trait, each) for each in ("name", "note", "val"))
    found, own = A_SCAR.fullmatch(title), OWN_NOTE.search(note)
    name = (found[1] or found[2]) if found else title
    count = int(value) if re.fullmatch("[1-9][0-9]?", value) else 1
    if own:
        description = " ".join(OWN_NOTE.sub("", note).split()).strip(",; ")
        return ScarTrait(name, description, count, own["id"].lower(), int(own["glory"] or 0))
    return ScarTrait(name, note, count) if found and not A_SCAR_FETISH.match(title) else None


def title_for(name: str) -> str:
    return f"Scar: {name}"


def note_for(scar: UUID, glory: int) -> str:
    return f"Glory {glory}, Scarbook {scar}" if glory else f"Scarbook {scar}"
