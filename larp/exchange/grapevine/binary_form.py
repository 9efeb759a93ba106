import re
from collections.abc import Iterator
from functools import cache
from struct import Struct
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from larp.exchange.found import FileError, check_count
from larp.exchange.grapevine import layouts

NUMBERS = {kind: Struct(f"<{code}") for kind, code in zip("HIFD", "hifd", strict=True)}
MOST_TRAITS = 5000
FIELD = re.compile(r"(\d*)(\[?)([A-Za-z]+)\]?(?::(\w+))?(?:@([\d.]+))?(?:<([\d.]+))?")


class Field(NamedTuple):
    times: int
    counted: bool
    kind: str
    attribute: str
    since: float
    until: float


@cache
def fields_of(layout: str) -> list[Field]:
    return [
        Field(
            int(times or 1), bool(bracket), kind, attribute, float(since or 0), float(until or 99)
        )
        for times, bracket, kind, attribute, since, until in FIELD.findall(layout)
    ]


def elements(data: bytes) -> Iterator[Element]:
    """It stops after the characters. A game file goes on to sections that nothing here needs."""
    reader = _Reader(data)
    form, reader.version = reader.text(), reader.number("D")
    if form not in ("GVBE", "GVBG"):
        raise FileError("That is not a Grapevine exchange or game file.")
    if not 2 <= reader.version < 4:
        raise FileError(f"Scarbook reads Grapevine 2.4 and 3, and this says {reader.version:g}.")
    reader.record(layouts.RECORDS[form], Element("unwanted"))
    count = reader.count("H")
    check_count(count, "characters")
    for number in range(1, count + 1):
        reader.where = f"character {number} of {count}"
        code = reader.number("H")
        if code not in layouts.CHARACTERS:
            raise FileError(f"The file is damaged: {reader.where} is of no known type ({code}).")
        tag, layout = layouts.CHARACTERS[code]
        element = Element(tag)
        reader.record(layout, element)
        yield element


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at, self.version, self.where = data, 0, 0.0, "its opening sections"

    def take(self, size: int) -> bytes:
        self.at += size
        if self.at > len(self.data):
            raise FileError(f"The file is damaged or cut short: it ends in {self.where}.")
        return self.data[self.at - size : self.at]

    def number(self, kind: str) -> Any:
        return NUMBERS[kind].unpack(self.take(NUMBERS[kind].size))[0]

    def count(self, kind: str) -> int:
        count: int = self.number(kind)
        if count < 0:
            raise FileError(f"The file is damaged: there is a negative count in {self.where}.")
        return count

    def text(self) -> str:
        return self.take(self.count("H")).decode("cp1252", "replace")

    def record(self, layout: str, into: Element) -> None:
        version = self._version_for(into)
        for field in fields_of(layout):
            # The exemption covers only pools and `common`.
            at = version if layout == layouts.RECORDS["common"] else self.version
            if field.since <= at < field.until:
                for _ in range(self.count("H") if field.counted else field.times):
                    self._field(field, into)

    def _version_for(self, element: Element) -> float:
        exempt = element.tag in layouts.ALWAYS_PAIRED
        return max(self.version, layouts.PAIRED_POOLS_SINCE) if exempt else self.version

    def _field(self, field: Field, into: Element) -> None:
        kind, attribute = field.kind, field.attribute
        if kind == "S":
            into.set(attribute, self.text())
        elif kind == "P":
            into.set(attribute, str(self.number("H")))
            if self._version_for(into) >= layouts.PAIRED_POOLS_SINCE:
                into.set(f"temp{attribute}", str(self.number("H")))
        elif kind == "N":
            into.set(attribute, str(self.number("H")))
        elif kind == "L":
            self._trait_list(into)
        elif kind in NUMBERS:
            into.set(attribute, "yes" if self.number(kind) else "no")
        else:
            self.record(layouts.RECORDS[kind], into)

    def _trait_list(self, into: Element) -> None:
        traits = SubElement(into, "traitlist", name=self.text())
        self.take(3 * NUMBERS["H"].size + NUMBERS["I"].size)
        if (count := self.count("H")) > MOST_TRAITS:
            raise FileError(f"The file is damaged: a list in {self.where} has {count:,} traits.")
        for _ in range(count):
            SubElement(traits, "trait", name=self.text(), val=self.text(), note=self.text())
