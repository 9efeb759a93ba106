"""Reading Grapevine's XML exchange and game files."""

import re
from collections import Counter
from pathlib import PurePath
from typing import IO
from xml.etree.ElementTree import Element, ParseError

import charset_normalizer
from defusedxml import DefusedXmlException, ElementTree

from larp.exchange.found import FileError, Found, Reading
from rules.records import Record

LARGEST_FILE = 20 * 1024 * 1024
MOST_CHARACTERS = 5000
LARGEST_COUNT = 999

CREATURES = (
    *("changeling", "demon", "fera", "hunter", "kueijin", "mage"),
    *("mortal", "mummy", "vampire", "various", "werewolf", "wraith"),
)
# Grapevine writes `aura` twice for a vampire with an aura bonus, which is not well-formed.
SECOND_AURA = re.compile(r'(\saura="[^"<]*")((?:\s+\w+="[^"<]*")*?)\s+aura="[^"<]*"')


def read(file: IO[bytes], file_name: str) -> Reading:
    root = _parse(file.read(LARGEST_FILE + 1))
    elements = [child for child in root if child.tag in CREATURES]
    if not elements:
        raise FileError("That Grapevine file holds no characters.")
    if len(elements) > MOST_CHARACTERS:
        raise FileError(f"That file holds over {MOST_CHARACTERS:,} characters. Export it in parts.")
    notes = ["Only what bears on health comes in: Gifts, equipment, scars and notes are left out."]
    if others := Counter(child.tag for child in root if child.tag not in CREATURES):
        counts = ", ".join(f"{count} {tag}" for tag, count in others.most_common(10))
        notes.append(f"Left out, not being characters: {counts}.")
    return Reading(PurePath(file_name).name, tuple(map(_character, elements)), tuple(notes))


def _parse(data: bytes) -> Element:
    if len(data) > LARGEST_FILE:
        raise FileError(f"That file is over the limit of {LARGEST_FILE // 1024**2} MB.")
    if not data.strip():
        raise FileError("That file is empty.")
    if data.startswith((b"\x04\x00GVB", b"<-")):
        raise FileError("That Grapevine file is not XML. In Grapevine, save or export it as XML.")
    # Grapevine declares no encoding, and writes whatever the PC uses.
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    source = str(text or "").strip()
    if not source.startswith("<"):
        raise FileError("That is not a Grapevine XML file.")
    try:
        root = ElementTree.fromstring(SECOND_AURA.sub(r"\1\2", source))
    except ParseError as error:
        raise FileError(f"The file is damaged or cut short: {error}.") from error
    except DefusedXmlException as error:
        raise FileError("That file defines XML entities, which Grapevine never does.") from error
    if root.tag != "grapevine":
        raise FileError(f"That is not a Grapevine file: it starts with <{root.tag[:40]}>.")
    return root


def _character(element: Element) -> Found:
    name, creature = _text(element, "name"), element.tag
    notes = []
    if not name:
        name = f"Unnamed {creature}"
        notes.append("The file gives no name.")
    if (status := _text(element, "status")).casefold() not in ("", "active"):
        notes.append(f"Status in Grapevine: {status}.")
    try:
        record, error = _record(element), ""
    except FileError as fault:
        record, error = Record(creature, _text(element, "breed")), str(fault)
    return Found(
        name,
        record,
        player=_text(element, "player"),
        pack=_text(element, "pack"),
        npc=_text(element, "npc").casefold() == "yes",
        notes=tuple(notes),
        error=error,
    )


def _record(element: Element) -> Record:
    return Record(
        creature=element.tag,
        breed=_text(element, "breed"),
        tribe=_text(element, "tribe") or _text(element, "fera"),
        track=_each(element, "Health Levels"),
        physical_traits=_each(element, "Physical"),
        merits=tuple(_text(trait, "name") for trait in _traits(element, "Merits")),
        pools=_pools(element),
    )


def _pools(element: Element) -> dict[str, tuple[int, int]]:
    if element.tag == "various":
        tempers = Counter(name.casefold() for name in _each(element, "Tempers"))
        return {name: (count, count) for name, count in tempers.items()}
    pools = {}
    for pool in ("rage", "willpower") if element.tag in ("werewolf", "fera") else ("willpower",):
        permanent = _count(_text(element, pool), 0, pool.title())
        temporary = _count(_text(element, f"temp{pool}"), permanent, f"Temporary {pool.title()}")
        pools[pool] = permanent, temporary
    return pools


def _traits(element: Element, list_name: str) -> list[Element]:
    lists = element.findall("traitlist")
    named = (each for each in lists if _text(each, "name").casefold() == list_name.casefold())
    return [trait for each in named for trait in each.findall("trait")]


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
    return " ".join(element.get(attribute, "").split())
