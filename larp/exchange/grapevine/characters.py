"""What bears on a fight, from one character's element."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from larp.exchange import name_lists, statuses
from larp.exchange.found import FileError, Found
from rules.core.records import Record

LARGEST_COUNT = 999

POOLS = {
    "werewolf": ("rage", "gnosis", "willpower"),
    "fera": ("rage", "gnosis", "willpower"),
    "vampire": ("blood", "willpower"),
    "mortal": ("blood", "willpower"),
}
# Features also lists Metis deformities.
A_SCAR = re.compile(r"(?:battle[ -]?)?scars? ?: ?(.+)|((?:battle[ -]?)?scars?\b.*)", re.IGNORECASE)
# A fetish that is bound into a scar is a thing that she owns.
A_SCAR_FETISH = re.compile(r"scars?(?: fetish| ?: ?fetish(?:es)? ?(?:$|[-:(,]))", re.IGNORECASE)
MOST_SCARS = 200


def read(element: Element, where: str) -> Found:
    name, creature = _text(element, "name"), element.tag
    notes = []
    if not name:
        name = f"Unnamed {creature}"
        notes.append("The file gives no name.")
    known = "Disciplines" if creature == "vampire" else "Gifts"
    try:
        # A Gift's value is what it cost to learn, not a count.
        gifts, mended = name_lists.from_grapevine(_names(element, known))
        notes += mended
        record, scars = _record(element, gifts), _scars(element, notes)
    except FileError as fault:
        return Found(name, where, Record(creature, _text(element, "breed")), error=str(fault))
    return Found(name, where, record, _cells(element), scars, tuple(notes))


def _cells(element: Element) -> dict[str, str]:
    cells = {column: _text(element, column) for column in ("player", "status", "auspice", "npc")}
    cells |= {"pack": _text(element, "pack") or _text(element, "coterie"), "tribe": _tribe(element)}
    # The binary form says no wherever the box was left unticked, and the XML form says nothing.
    if cells["npc"] == "no":
        del cells["npc"]
    return {"npc": "no"} | statuses.with_npc({c: text for c, text in cells.items() if text})


def _tribe(element: Element) -> str:
    return _text(element, "tribe") or _text(element, "fera") or _text(element, "clan")


def _scars(element: Element, notes: list[str]) -> tuple[dict[str, str], ...]:
    scars = []
    for trait in _traits(element, "Features"):
        if A_SCAR_FETISH.match(name := _text(trait, "name")):
            notes.append(f"“{name[:80]}” is left out, not being a Battle Scar.")
        elif found := A_SCAR.fullmatch(name):
            scar = {"name": found[1] or found[2], "description": _text(trait, "note")}
            count = _text(trait, "val")
            scars += [scar] * (int(count) if re.fullmatch("[1-9][0-9]?", count) else 1)
    if len(scars) > MOST_SCARS:
        raise FileError(f"Features lists more than {MOST_SCARS} scars.")
    return tuple(scars)


def _record(element: Element, gifts: tuple[str, ...]) -> Record:
    return Record(
        creature=element.tag,
        breed=_text(element, "breed"),
        tribe=_tribe(element),
        track=_each(element, "Health Levels"),
        physical_traits=_each(element, "Physical"),
        gifts=gifts,
        merits=_names(element, "Merits"),
        pools=_pools(element),
        generation=_generation(element),
    )


def _generation(element: Element) -> int:
    """It is free text, such as “9th” or “unknown”, and not worth losing her for."""
    number = re.fullmatch(r"([0-9]{1,2})(?:[^0-9].*)?", _text(element, "generation"))
    return int(number[1]) if number else 0


def _pools(element: Element) -> dict[str, tuple[int, int]]:
    if element.tag == "various":
        tempers = Counter(name.casefold() for name in _each(element, "Tempers"))
        return {name: (count, count) for name, count in tempers.items()}
    pools = {}
    for pool in POOLS.get(element.tag, ("willpower",)):
        permanent = _count(_text(element, pool), 0, pool.title())
        temporary = _count(_text(element, f"temp{pool}"), permanent, f"Temporary {pool.title()}")
        pools[pool] = permanent, temporary
    return pools


def _traits(element: Element, list_name: str) -> list[Element]:
    lists = element.findall("traitlist")
    named = (each for each in lists if _text(each, "name").casefold() == list_name.casefold())
    return [trait for each in named for trait in each.findall("trait")]


def _names(element: Element, list_name: str) -> tuple[str, ...]:
    return tuple(_text(trait, "name") for trait in _traits(element, list_name))


def _each(element: Element, list_name: str) -> tuple[str, ...]:
    """A trait list with each name repeated by its count."""
    names: list[str] = []
    for trait in _traits(element, list_name):
        name = _text(trait, "name") or "Unnamed"
        names += [name] * _count(_text(trait, "val"), 1, f"{name} in {list_name}")
        if len(names) > LARGEST_COUNT:
            raise FileError(f"{list_name} adds up to more than {LARGEST_COUNT}.")
    return tuple(names)


def _count(text: str, absent: int, what: str) -> int:
    if not text:
        return absent
    if whole := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?", text):
        return int(whole[1])
    raise FileError(f"{what} is “{text[:20]}”, not a whole number from 0 to {LARGEST_COUNT}.")


def _text(element: Element, attribute: str) -> str:
    return " ".join(element.get(attribute, "").replace("\0", "").split())
