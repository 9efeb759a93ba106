"""What characters know by name and pay to use, such as Gifts."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.commands import Command
from rules.core.actions import Button, Ending
from rules.core.fields import Field
from rules.core.presets import Item, PresetList

# The code of the refusal to use one that is running. Sent again with `renews`, it is renewed.
ALREADY_RUNNING = "already_running"


@dataclass(frozen=True)
class Powers:
    """An item's `on` is "self", "another", "anyone" or "several"."""

    # What one is called among characters with these states.
    word: Callable[[Collection[Any]], str]
    # The name of their menu, and the group of actions that it has besides.
    menu: Callable[[Collection[Any]], str]
    group: str
    # They differ only in their items.
    lists: tuple[PresetList, ...]
    # Those in which the names on her sheet are looked up, in order.
    lists_for: Callable[[Any], tuple[PresetList, ...]]
    # It takes an item's values and what was asked, with `renews` and `on_nobody`.
    command: type[Command]
    # What is asked each time that an item is used.
    asks: Callable[[Item], tuple[Field, ...]]
    # An item's test, or "" if it has none.
    test_in_words: Callable[[Item], str]
    # The two halves of an item's summary.
    price: Callable[[Item], str]
    effects: Callable[[Item], str]
    # What is asked for one that is not listed, of characters with these states.
    cost: Callable[[Collection[Any]], tuple[Field, ...]]
    # Whether a player's use of an item waits for approval even on herself.
    needs_approval: Callable[[Item], bool]
    # Whether an item is in effect with no switching on.
    is_always_on: Callable[[Item], bool]
    # With the house rules: the button for an item that one of the system's own actions uses.
    own_button: Callable[[Item, Any], Button | None]
    # For whoever receives an item. One that does not last has none.
    endings: Callable[[Item], tuple[Ending, ...]]

    @property
    def any_list(self) -> PresetList:
        """For the fields and the wording of an item, whichever list it is on."""
        return self.lists[0]


def look_up(
    name: str, lists: Iterable[PresetList], index_of: Callable[[PresetList], Mapping[str, Item]]
) -> Item | None:
    return next(filter(None, (index_of(each).get(each.match(name)) for each in lists)), None)
