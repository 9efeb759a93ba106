"""Comparing and sorting names.

It is done here, since the databases differ on case, accents and order past ASCII.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart into a plain letter and an accent.
PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}
UNPLAIN = re.compile(f"[{''.join(PLAIN)}]")
NUMBER = re.compile("([0-9]{1,18})")
OPENING_QUOTES = "\"'“‘"

T = TypeVar("T")
SortKey = tuple[str | int, ...]


def folded(text: str) -> str:
    """For searching: with neither case nor accents."""
    if text.isascii():
        return text.lower()
    letters = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return UNPLAIN.sub(lambda letter: PLAIN[letter[0]], letters)


def has_words(text: str, wanted: str) -> bool:
    said = folded(text)
    return all(word in said for word in folded(wanted).split())


@lru_cache(maxsize=8192)
def natural(name: str) -> SortKey:
    """The key for every list of names: Garou 2 before Garou 10, and Émile among the Es."""
    parts = NUMBER.split(folded(name).lstrip(OPENING_QUOTES))
    return tuple(int(part) if place % 2 else part for place, part in enumerate(parts))


def by_name(named: Iterable[T]) -> list[T]:
    """Names, or things that print as their names. Those that tie keep their order."""
    return sorted(named, key=lambda each: natural(str(each)))


def by_label(choices: Iterable[tuple[T, str]]) -> list[tuple[T, str]]:
    """The same for a form's choices."""
    return sorted(choices, key=lambda choice: natural(choice[1]))


def pack_key(pack: str) -> str:
    """Packs that differ only by case are one pack. An accent makes another."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", pack).casefold())


def pack_spellings(packs: Iterable[str]) -> dict[str, str]:
    """From each character's pack: the commonest spelling of each, by key, in order."""
    counts = Counter(filter(None, packs))
    spellings: dict[str, str] = {}
    for pack in sorted(counts, key=lambda each: (natural(each), -counts[each], each)):
        spellings.setdefault(pack_key(pack), pack)
    return spellings
