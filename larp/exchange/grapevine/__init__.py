"""Grapevine's exchange and game files. Both forms are read into the elements of the XML form."""

from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from larp.exchange.found import FileError, Found, Reading
from larp.exchange.grapevine import binary_form, characters, xml_form
from rules.core import records


def read_binary(data: bytes, file_name: str) -> Reading:
    return _reading(binary_form.elements(data), file_name)


def read_xml(text: str, file_name: str) -> Reading:
    return _reading(xml_form.elements(text), file_name)


def _reading(elements: Iterable[Element], file_name: str) -> Reading:
    found: list[Found] = []
    others = Counter[str]()
    for element in elements:
        if element.tag in records.CREATURES:
            found.append(characters.read(element, f"Character {len(found) + 1}"))
        else:
            others[element.tag[:40]] += 1
    if not found:
        raise FileError("That Grapevine file holds no characters.")
    notes = ["Only what bears on a fight comes in: Abilities, equipment and notes are left out."]
    if others:
        counts = ", ".join(f"{count} {tag}" for tag, count in others.most_common(10))
        notes.append(f"Left out, not being characters: {counts}.")
    return Reading(file_name, "grapevine", tuple(found), tuple(notes))
