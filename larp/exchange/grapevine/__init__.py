"""Grapevine's exchange and game files. Both forms are read into the elements of the XML form."""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element

from larp.exchange.found import FileError, Found, Reading
from larp.exchange.grapevine import binary_form, characters, items, xml_form
from rules.core import records
from rules.core.presets import plain
from rules.core.system import System

BINARY = b"\x04\x00GVB"


def read_binary(data: bytes, file_name: str, system: System[Any, Any]) -> Reading:
    return _reading(binary_form.elements(data), file_name, system)


def read_xml(text: str, file_name: str, system: System[Any, Any]) -> Reading:
    return _reading(xml_form.elements(text), file_name, system)


def _reading(elements: Iterable[Element], file_name: str, system: System[Any, Any]) -> Reading:
    fields = {field.name: field for field in system.sheets.fields(system.house_type())}
    found: list[Found] = []
    own_items: dict[str, records.Equipment] = {}
    others, unused = Counter[str](), Counter[str]()
    for element in elements:
        if element.tag in records.CREATURES:
            found.append(characters.read(element, f"Character {len(found) + 1}", fields))
            unused.update(characters.unused_lists(element, fields))
        elif element.tag == "item":
            item = items.read(element)
            own_items.setdefault(plain(item.name), item)
        else:
            others[element.tag[:40]] += 1
    if not found:
        raise FileError("That Grapevine file holds no characters.")
    lists = [title for title, _ in unused.most_common(40)]
    notes = [f"Left out, having no place on a sheet: {', '.join([*lists, 'notes'])}."]
    if others:
        counts = ", ".join(f"{count} {tag}" for tag, count in others.most_common(10))
        notes.append(f"Left out, not being characters: {counts}.")
    rows = tuple(items.equipped(each, own_items) for each in found)
    return Reading(file_name, "grapevine", rows, tuple(notes))
