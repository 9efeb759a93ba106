"""An XML file's own items, which give figures to its characters' equipment."""

import re
from collections.abc import Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element

from larp.exchange.found import Found
from larp.exchange.grapevine.trait_lists import text_of
from rules.core.presets import plain
from rules.core.records import Equipment


def read(element: Element) -> Equipment:
    bonus, amount = (_figure(text_of(element, name)) for name in ("bonus", "amount"))
    damage = text_of(element, "damage")[:40].casefold()
    return Equipment(text_of(element, "name"), bonus, amount, damage)


def equipped(found: Found, items: Mapping[str, Equipment]) -> Found:
    """`items` are by their plain names."""
    if not (items and found.record):
        return found
    hers = (replace(items.get(plain(e.name), e), name=e.name) for e in found.record.equipment)
    return replace(found, record=replace(found.record, equipment=tuple(hers)))


def _figure(text: str) -> int:
    whole = re.fullmatch(r"\+?([0-9]{1,3})(?:[.,]0+)?", text)
    return int(whole[1]) if whole else 0
