"""What a system adds to its stat blocks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.fields import Field

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Suggestion:
    """A stat block that a new chronicle starts with."""

    name: str
    sheet: Values
    # Each as an item of the chronicle's list of weapons.
    attacks: tuple[Values, ...]
    note: str
    minor: bool = True
    # How many of her the suggested encounter has.
    in_encounter: int = 0


@dataclass(frozen=True)
class Foes:
    # What a block holds that is part of a state and not of a sheet, such as armor that is worn.
    kit: tuple[Field, ...] = ()
    # A new state with the values of those fields, and those values from any state.
    equipped: Callable[[Any, Values], Any] = lambda state, kit: state
    kit_of: Callable[[Any], dict[str, Any]] = lambda state: {}
    suggestions: tuple[Suggestion, ...] = ()
    suggested_encounter: str = ""
    # The fields of a weapon that mean nothing in a block's own attack.
    not_for_attacks: tuple[Field, ...] = ()
