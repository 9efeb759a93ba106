"""A Grapevine XML file that is edited by splicing, so that all its other bytes stay."""

import codecs
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element
from xml.parsers import expat
from xml.sax.saxutils import escape

import ftfy

from larp.exchange.found import FileError
from larp.exchange.grapevine import xml_form
from larp.exchange.grapevine.trait_lists import text_of
from rules.core.records import CREATURES

# The parser says where a tag starts. These find its parts, once it is known to be well-formed.
ATTRIBUTE = re.compile(rb"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
START_TAG = re.compile(rb"<[^\s/>]+(?P<attributes>(?:%b)*)\s*(?P<close>/?>)" % ATTRIBUTE.pattern)
MARGIN = re.compile(rb"(\r\n|\r|\n)?[ \t]*\Z")
WIDEST_MARGIN = 200
BY_BOM = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(eq=False)
class Tag:
    """A character, its Features list, or a trait in that. Offsets are into the text as UTF-8."""

    element: Element
    opening: re.Match[bytes]
    # Where its end tag starts and ends. With none, both are where its start tag ends.
    closing: int = 0
    end: int = 0
    children: list["Tag"] = field(default_factory=list)

    @property
    def start(self) -> int:
        return self.opening.start()

    @property
    def is_self_closed(self) -> bool:
        return self.opening["close"] == b"/>"

    def text(self, attribute: str) -> str:
        return text_of(self.element, attribute)


class MasterFile:
    def __init__(self, data: bytes) -> None:
        """`data` has been read as an import reads it, which refuses entities and damage."""
        self._encoding = BY_BOM.get(data[:2]) or ftfy.guess_bytes(data)[1]
        text = data.decode(self._encoding)
        if text.encode(self._encoding, "replace") != data:
            raise FileError("That file’s encoding is damaged. Save it again from Grapevine.")
        # ASCII does not tell which code page Grapevine will read it in, so it stays ASCII.
        self.encoding = "ascii" if data.isascii() else self._encoding
        self._source = text.encode()
        self._splices: list[tuple[int, int, bytes]] = []
        self.version, self.characters = _outline(text)

    def set(self, tag: Tag, attribute: str, value: str) -> None:
        for found in self._attributes(tag):
            if found[1] == attribute.encode():
                self._splices.append((*found.span(2), self._quoted(value, found[2][:1])))
                return
        end = tag.opening.end("attributes")
        self._splices.append((end, end, self._written(tag, {attribute: value})))

    def revise(
        self, character: Tag, added: list[dict[str, str]], removed: list[tuple[Tag, Tag]]
    ) -> None:
        """Adds traits by their attributes, and removes (list, trait)s. Once for each character."""
        for _, trait in removed:
            self._splices.append((trait.start - len(self._margin(trait.start)), trait.end, b""))
        # Of several lists with one name, Grapevine keeps the last.
        last = character.children[-1]
        if added:
            self._add(character, last, added)
        for each in character.children:
            more = len(added) * (each is last) - sum(within is each for within, _ in removed)
            if more and re.fullmatch("[0-9]{1,9}", size := each.text("size")):
                self.set(each, "size", str(max(int(size) + more, 0)))

    def copy(self) -> bytes:
        pieces, done = [], 0
        for start, end, new in sorted(self._splices, key=lambda splice: splice[:2]):
            pieces += [self._source[done:start], new]
            done = end
        return b"".join([*pieces, self._source[done:]]).decode().encode(self._encoding)

    def _add(self, character: Tag, features: Tag, traits: list[dict[str, str]]) -> None:
        outer = self._margin(features.start)
        if features.children:
            margin = self._margin(features.children[-1].start)
        else:
            step = outer.lstrip(b"\r\n").removeprefix(self._margin(character.start).lstrip(b"\r\n"))
            margin = outer + step
        # Grapevine does not sort a list as it reads it.
        is_sorted = features.text("abc") != "no"
        if is_sorted:
            traits = sorted(traits, key=lambda trait: trait["name"].lower())
        at_the_end = b""
        for trait in traits:
            line = b"%b<trait%b/>" % (margin, self._written(features, trait))
            later = (t for t in features.children if t.text("name").lower() > trait["name"].lower())
            if is_sorted and (following := next(later, None)):
                self._insert_line(following.start, line)
            else:
                at_the_end += line
        if features.is_self_closed:
            opened = b">%b%b</traitlist>" % (at_the_end, outer)
            self._splices.append((*features.opening.span("close"), opened))
        else:
            closes_on_its_line = features.closing == features.opening.end()
            self._insert_line(features.closing, at_the_end + outer * closes_on_its_line)

    def _insert_line(self, before: int, line: bytes) -> None:
        place = before - len(self._margin(before))
        self._splices.append((place, place, line))

    def _margin(self, offset: int) -> bytes:
        """The line end and indentation that come before it, if any."""
        found = MARGIN.search(self._source, max(offset - WIDEST_MARGIN, 0), offset)
        return found[0] if found else b""

    def _attributes(self, tag: Tag) -> list[re.Match[bytes]]:
        return list(ATTRIBUTE.finditer(self._source, *tag.opening.span("attributes")))

    def _written(self, like: Tag, attributes: dict[str, str]) -> bytes:
        quote = next((found[2][:1] for found in self._attributes(like)), b'"')
        return b"".join(
            b" %b=%b" % (name.encode(), self._quoted(value, quote))
            for name, value in attributes.items()
        )

    def _quoted(self, value: str, quote: bytes) -> bytes:
        escaped = escape(value, {'"': "&quot;"} if quote == b'"' else {"'": "&apos;"})
        fitted = escaped.encode(self.encoding, "xmlcharrefreplace").decode(self.encoding)
        return quote + fitted.encode() + quote


def _outline(text: str) -> tuple[str, list[Tag]]:
    """The file's version, and its characters in the order that an import reads them."""
    source = xml_form.well_formed(text).encode()
    body = xml_form.well_formed(text.removeprefix("\ufeff").lstrip()).encode()
    skipped, parser = len(source) - len(body), expat.ParserCreate("utf-8", "}")
    roots: list[Tag] = []
    # Each open element, or None for one that is of no interest.
    path: list[Tag | None] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        element, tag = Element(name, attributes), None
        if not path or (path[-1] and _is_wanted(element, len(path))):
            opening = START_TAG.match(source, skipped + parser.CurrentByteIndex)
            assert opening
            tag = Tag(element, opening, opening.end(), opening.end())
            (path[-1].children if path and path[-1] else roots).append(tag)
        path.append(tag)

    def end(name: str) -> None:
        if (tag := path.pop()) and not tag.is_self_closed:
            tag.closing = skipped + parser.CurrentByteIndex
            tag.end = source.index(b">", tag.closing) + 1

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(body.decode().rstrip().encode(), True)
    return roots[0].text("version"), roots[0].children


def _is_wanted(element: Element, depth: int) -> bool:
    if depth == 2:
        return element.tag == "traitlist" and text_of(element, "name").casefold() == "features"
    return element.tag in CREATURES if depth == 1 else (depth, element.tag) == (3, "trait")
