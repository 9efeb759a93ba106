"""The lists that a chronicle edits, such as its weapons."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Any

from rules.core.fields import Field, unset

Item = Mapping[str, Any]
# As a chronicle stores them: only the lists that it has edited, by key.
StoredLists = Mapping[str, Sequence[Item]]
# An item with this key is only another name, for the item that it names.
SAME_AS = "same_as"


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """For matching. Sheets and lists differ in case, in apostrophes and in hyphens."""
    # Unicode counts these two apostrophes as letters.
    kept = (each for each in name.casefold() if each.isalnum() and each not in "\u02bb\u02bc")
    return "".join(kept) or name


def those_set(item: Item) -> Item:
    """A figure that is empty, zero or unticked is the same as none."""
    return {name: value for name, value in item.items() if value}


@dataclass(frozen=True, eq=False)
class PresetList:
    key: str
    title: str
    # The first names each item.
    fields: tuple[Field, ...]
    # A default may have more keys than those, such as `also` for its other names.
    defaults: tuple[Item, ...]
    # What a button has room for.
    summary: Callable[[Item], str]
    _: KW_ONLY
    # The rest of its figures.
    more: Callable[[Item], str] = lambda item: ""
    # The test that using it takes, in words.
    test: Callable[[Item], str] = lambda item: ""
    # Two names with the same result are one name.
    match: Callable[[str], str] = plain
    # A chronicle stores only the items that it changes or adds, and not the whole list.
    overlaid: bool = False
    # Whether a character with that state has any use for the list. With None, anyone has.
    suits: Callable[[Any], bool] | None = None
    # The names on her sheet that take their figures from this list alone.
    named_on: Callable[[Any], Iterable[str]] = lambda state: ()
    # Raises Refusal for figures that cannot go together.
    check: Callable[[Item], None] = lambda item: None

    @property
    def naming(self) -> str:
        return self.fields[0].name

    def in_full(self, item: Item) -> str:
        return " · ".join(filter(None, [self.summary(item), self.more(item)]))

    def figures(self, item: Item) -> dict[str, Any]:
        """A value for every field, and for nothing else."""
        given = {name: value for name, value in item.items() if value is not None}
        return {field.name: given.get(field.name, unset(field)) for field in self.fields}

    def shipped(self, name: str) -> Item | None:
        """The default that an item of that name overlays."""
        found = self._default_index.get(self.match(name)) if self.overlaid else None
        return found if found and self.match(found[self.naming]) == self.match(name) else None

    def differs(self, item: Item, usual: Item) -> bool:
        """In more than the spelling of its name."""
        return self.figures({**item, self.naming: usual[self.naming]}) != self.figures(usual)

    def items(self, stored: StoredLists) -> dict[str, Item]:
        """By name, in the chronicle's order."""
        own = stored.get(self.key)
        if own is None:
            return dict(self._defaults)
        named = {each[self.naming]: each for each in own if not each.get(SAME_AS)}
        return self._overlay(named) if self.overlaid else named

    def index(self, stored: StoredLists) -> Mapping[str, Item]:
        """By what `match` gives for any of their names."""
        if self.key not in stored:
            return self._default_index
        found = self._index(self.items(stored))
        for each in stored[self.key]:
            if each.get(SAME_AS) and (item := found.get(self.match(each[SAME_AS]))):
                found[self.match(each[self.naming])] = item
        return found

    @cached_property
    def _defaults(self) -> dict[str, Item]:
        return {item[self.naming]: item for item in self.defaults}

    @cached_property
    def _default_index(self) -> dict[str, Item]:
        return self._index(self._defaults)

    def _overlay(self, own: Mapping[str, Item]) -> dict[str, Item]:
        """One that replaces a default keeps what no form can edit."""
        edited = {field.name for field in self.fields}
        found = {self.match(name): item for name, item in self._defaults.items()}
        for name, item in own.items():
            usual = found.get(self.match(name), {})
            found[self.match(name)] = {k: v for k, v in usual.items() if k not in edited} | {**item}
        return {item[self.naming]: item for item in found.values()}

    def _index(self, items: Mapping[str, Item]) -> dict[str, Item]:
        others = {self.match(n): item for item in items.values() for n in item.get("also", ())}
        return others | {self.match(name): item for name, item in items.items()}
