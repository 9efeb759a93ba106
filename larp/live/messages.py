"""The server-sent event that takes a page from one drawing to the next."""

from collections.abc import Mapping
from hashlib import blake2b
from itertools import compress
from operator import ne
from typing import Generic, TypeVar

from django.utils.safestring import mark_safe

from larp.live.fragments import Parts, Rows, Sections

NOTHING_YET: Parts = ({}, {})

Page = TypeVar("Page")


class Writer:
    """A part that many pages share, such as the players' view of the cast, is written once."""

    def __init__(self) -> None:
        # The shared part's changes, and the whole event for a page with none of its own.
        self._written: dict[tuple[int, int], tuple[bytes, bytes]] = {}

    def message(self, old: Parts, new: Parts) -> bytes:
        pair = id(old[1]), id(new[1])
        if pair not in self._written:
            shared = _changes(old[1], new[1])
            self._written[pair] = shared, _event(shared)
        shared, event = self._written[pair]
        return event if old[0] is new[0] else _event(_changes(old[0], new[0]) + shared)


def first_drawing(parts: Parts) -> dict[str, str]:
    """For a page's template: each section's HTML, and the digest."""
    drawn = {
        name: mark_safe("".join(rows.values())) for part in parts for name, rows in part.items()
    }
    return {**drawn, "digest": Digests({"": parts}).of("")}


class Digests(Generic[Page]):
    """A page that connects names what it shows, and is not sent the same again."""

    def __init__(self, drawn: Mapping[Page, Parts]) -> None:
        self._drawn = drawn
        # By the id of a part, so that one which pages share is read once.
        self._known: dict[int, str] = {}

    def of(self, page: Page) -> str:
        return "".join(map(self._of_part, self._drawn.get(page, ())))

    def _of_part(self, part: Sections) -> str:
        if id(part) not in self._known:
            self._known[id(part)] = blake2b(_changes({}, part), digest_size=8).hexdigest()
        return self._known[id(part)]


def _event(html: bytes) -> bytes:
    """Nothing at all when nothing has changed, so that a hidden blow makes no sound."""
    return b"data: %b\n\n" % html if html else b""


def _changes(old: Sections, new: Sections) -> bytes:
    return "".join(_partials(name, old.get(name), rows) for name, rows in new.items()).encode()


def _partials(section: str, old: Rows | None, new: Rows) -> str:
    if old is None or list(old) != list(new):
        return _partial(section, "innerMorph", "".join(new.values()))
    changed = compress(new.items(), map(ne, old.values(), new.values()))
    return "".join(_partial(id, "outerMorph", html) for id, html in changed)


def _partial(id: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{id}" hx-swap="{swap}">{html}</hx-partial>'
