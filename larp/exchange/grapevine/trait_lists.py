"""A character's trait lists. Only her track and Physical traits are worth losing her for."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from larp.exchange.found import FileError
from larp.exchange.name_lists import is_a_name
from larp.text.tally import LONGEST_NAME
from rules.core.presets import plain

LARGEST_COUNT = 999
# Of one Ability, or one Social, Mental or Negative Trait.
LIKELY_COUNT = re.compile(r"[x×+]? ?([0-9]{1,2})(?![0-9])(?:[.,]0+$)?(.*)", re.IGNORECASE)


class TraitLists:
    """`notes` has a word on whatever was mended."""

    def __init__(self, character: Element) -> None:
        self.notes: list[str] = []
        self._lists: dict[str, list[Element]] = {}
        for each in character.findall("traitlist"):
            self._lists.setdefault(text_of(each, "name").casefold(), []).extend(
                each.findall("trait")
            )

    def traits(self, title: str) -> list[Element]:
        return self._lists.get(title.casefold(), [])

    def names(self, title: str, noun: str, tidy: Callable[[str], str] = str) -> list[str]:
        """Their values are what they cost, not counts."""
        written = (tidy(text_of(trait, "name")) for trait in self.traits(title))
        return [name for each in written if (name := self._mended(each, noun))]

    def once_each(self, title: str, noun: str) -> tuple[str, ...]:
        first: dict[str, str] = {}
        for name in self.names(title, noun):
            first.setdefault(plain(name), name)
        return tuple(first.values())

    def counted(self, title: str) -> tuple[str, ...]:
        """Each name repeated by its count. Raises FileError."""
        names: list[str] = []
        for trait in self.traits(title):
            name = text_of(trait, "name") or "Unnamed"
            names += [name] * count_in(text_of(trait, "val"), 1, f"{name} in {title}")
            if len(names) > LARGEST_COUNT:
                raise FileError(f"{title} adds up to more than {LARGEST_COUNT}.")
        return tuple(names)

    def loosely_counted(self, title: str, noun: str) -> tuple[str, ...]:
        """The same, making the best of odd counts."""
        names: list[str] = []
        for trait in self.traits(title):
            if name := self._mended(text_of(trait, "name"), noun):
                names += [name] * self._likely_count(name, text_of(trait, "val") or "1")
            if len(names) > LARGEST_COUNT:
                self.notes.append(f"{title} is left out: it adds up to more than {LARGEST_COUNT}.")
                return ()
        return tuple(names)

    def _likely_count(self, name: str, written: str) -> int:
        found = LIKELY_COUNT.fullmatch(written)
        count = int(found[1]) if found else 1
        if not count:
            self.notes.append(f"{name} is “{written[:20]}”, so is left out.")
        elif not found or found[2]:
            self.notes.append(f"{name} is “{written[:20]}”, so is taken as {count}.")
        return count

    def _mended(self, name: str, noun: str) -> str:
        """Empty if no sheet could hold it."""
        if name and not is_a_name(name):
            self.notes.append(f"The {noun} “{name[:LONGEST_NAME]}” is left out, not being a name.")
            return ""
        if len(name) > LONGEST_NAME:
            name = f"{name[: LONGEST_NAME - 1].rstrip()}…"
            self.notes.append(f"The {noun}’s name is cut to “{name}”.")
        return name


def count_in(text: str, absent: int, what: str) -> int:
    """Raises FileError."""
    if not text:
        return absent
    if whole := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?", text):
        return int(whole[1])
    raise FileError(f"{what} is “{text[:20]}”, not a whole number from 0 to {LARGEST_COUNT}.")


def text_of(element: Element, attribute: str) -> str:
    return " ".join(element.get(attribute, "").replace("\0", "").split())
