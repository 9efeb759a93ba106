"""Each of the chronicle's lists, set beside the names on its sheets."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from larp.models import Chronicle
from larp.play.admin import presets
from larp.text.names import natural
from rules.core.presets import Item, PresetList
from rules.core.system import State


@dataclass
class Row:
    name: str
    summary: str = ""
    test: str = ""
    more: str = ""
    cited: str = ""
    # Only on a list that is overlaid.
    is_changed: bool = False
    is_added: bool = False
    # The characters and stat blocks that have it.
    holders: set[str] = field(default_factory=set)

    @property
    def who(self) -> list[str]:
        return sorted(self.holders, key=natural)


class Shown(NamedTuple):
    source: PresetList
    # In the chronicle's order.
    rows: list[Row]
    # The names on sheets that it lacks, the commonest first.
    unlisted: list[Row]
    other_names: dict[str, str]
    is_in_use: bool

    @property
    def known(self) -> list[Row]:
        return _by_name([row for row in self.rows if row.holders])

    @property
    def own(self) -> list[Row]:
        """Of those that nobody has."""
        return _by_name([r for r in self.rows if not r.holders and (r.is_changed or r.is_added)])

    @property
    def rest(self) -> list[Row]:
        return _by_name([r for r in self.rows if not (r.holders or r.is_changed or r.is_added)])


def every_list(chronicle: Chronicle) -> dict[str, Shown]:
    """By key."""
    sheets, lists = chronicle.sheets_in_use(), chronicle.system.presets
    indexes = {each: chronicle.index(each) for each in lists}
    rows = {
        each: {n: row_of(each, i) for n, i in chronicle.presets(each).items()} for each in lists
    }
    unlisted: dict[PresetList, dict[str, Row]] = {each: {} for each in lists}
    for holder, state in sheets:
        for name, where in _names_on(chronicle, state):
            if listed := next((each for each in where if each.match(name) in indexes[each]), None):
                row = rows[listed][indexes[listed][listed.match(name)][listed.naming]]
            else:
                row = unlisted[where[0]].setdefault(where[0].match(name), Row(name))
            row.holders.add(holder)
    return {
        each.key: Shown(
            each,
            list(rows[each].values()),
            sorted(_by_name([*unlisted[each].values()]), key=lambda row: -len(row.holders)),
            presets.other_names(chronicle, each),
            each.suits is None or any(each.suits(state) for _, state in sheets),
        )
        for each in lists
    }


def _names_on(chronicle: Chronicle, state: State) -> Iterator[tuple[str, tuple[PresetList, ...]]]:
    """Each with the lists in which it is looked up, in order."""
    system = chronicle.system
    for listed in system.presets:
        yield from ((name, (listed,)) for name in listed.named_on(state))
    if system.powers:
        known = system.describe(state, chronicle.house, staff=True).powers
        yield from ((name, system.powers.lists_for(state)) for name in known)


def row_of(listed: PresetList, item: Item) -> Row:
    usual = listed.shipped(item[listed.naming])
    return Row(
        item[listed.naming],
        listed.summary(item),
        listed.test(item),
        listed.more(item),
        item.get("cited", ""),
        is_changed=usual is not None and listed.differs(item, usual),
        is_added=listed.overlaid and usual is None,
    )


def _by_name(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: natural(row.name))
