"""The report's changes: those that are still to copy, and those that have been ticked off."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from larp.history.sheet_changes import JOINED, Change, SheetHistory
from larp.models import Character, Chronicle, Copied, Entry
from larp.text.names import SortKey, natural


@dataclass(frozen=True)
class Item:
    """One character's changes."""

    character: Character
    changes: list[Change]
    # What its button sends. It is empty for a tick that a later one rests on.
    token: str

    @property
    def only_joined(self) -> bool:
        return all(each.what == JOINED for each in self.changes)


class Items(list[Item]):
    """A whole roster joins at once, so those with no other change share a line."""

    @property
    def newcomers(self) -> "Items":
        return Items(each for each in self if each.only_joined)

    @property
    def changed(self) -> "Items":
        return Items(each for each in self if not each.only_joined)

    @property
    def tokens(self) -> str:
        return " ".join(each.token for each in self if each.token)


@dataclass(frozen=True)
class Ticked:
    """What one press ticked off in one chronicle."""

    chronicle: Chronicle
    entry: Entry
    items: Items

    @property
    def when(self) -> str:
        local: datetime = self.entry.received_at.astimezone(self.chronicle.zone)
        return f"{local.day} {local:%b %Y, %H:%M}"

    def touches(self, since: date, until: date) -> bool:
        days = [change.day for item in self.items for change in item.changes]
        days.append(self.chronicle.day_of(self.entry.received_at))
        return any(since <= day <= until for day in days)


class CopyList:
    """It is as of each chronicle's revision, whatever is written while it is being read."""

    def __init__(self, chronicles: Sequence[Chronicle], since: date, until: date) -> None:
        waiting: list[Item] = []
        ticked: list[Ticked] = []
        for chronicle in chronicles:
            to_copy, presses = _read(chronicle)
            waiting += to_copy
            # The last is there whatever the dates, in case it was a slip.
            ticked += [each for each in presses[:-1] if each.touches(since, until)] + presses[-1:]
        self.to_copy = _in_order(waiting)
        self.ticked = sorted(ticked, key=lambda each: each.entry.received_at)[::-1]


def _read(chronicle: Chronicle) -> tuple[list[Item], list[Ticked]]:
    history, seen = SheetHistory(chronicle), chronicle.revision
    standing = Copied.objects.filter(character__chronicle=chronicle, taken_back=None)
    rows = standing.select_related("entry__member").order_by("id")
    ticks = [tick for tick in rows if tick.character_id in history.characters]
    last = {tick.character_id: tick for tick in ticks}

    copied: dict[int, int] = defaultdict(int)
    presses = defaultdict(list)
    for tick in ticks:
        character = history.characters[tick.character_id]
        changes = history.between(character, copied[character.pk], tick.up_to)
        token = f"{chronicle.pk}:{seen}:{tick.pk}" if tick is last[character.pk] else ""
        presses[tick.entry].append(Item(character, changes, token))
        copied[character.pk] = tick.up_to
    to_copy = [
        Item(character, changes, f"{chronicle.pk}:{seen}:{pk}")
        for pk, character in history.characters.items()
        if (changes := history.between(character, copied[pk], seen))
    ]
    return to_copy, [Ticked(chronicle, entry, _in_order(items)) for entry, items in presses.items()]


def _in_order(items: Iterable[Item]) -> Items:
    def place(item: Item) -> tuple[bool, SortKey, int]:
        return item.character.npc, natural(item.character.name), item.character.pk

    return Items(sorted(items, key=place))
