"""A character as another program wrote her down, before a system makes a state of her."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

# Grapevine's words.
CREATURES = (
    *("changeling", "demon", "fera", "hunter", "kueijin", "mage"),
    *("mortal", "mummy", "vampire", "various", "werewolf", "wraith"),
)


@dataclass(frozen=True)
class Record:
    # One of CREATURES.
    creature: str
    breed: str = ""
    # One level name for each box, top first.
    track: tuple[str, ...] = ()
    # Lower-case name to (permanent, temporary).
    pools: dict[str, tuple[int, int]] = field(default_factory=dict)
    # One name for each trait.
    physical_traits: tuple[str, ...] = ()
    # Without their sources, in the order written.
    gifts: tuple[str, ...] = ()
    # Merits and a tribe, which may explain a track or be missing from it.
    merits: tuple[str, ...] = ()
    tribe: str = ""
    # A vampire's; 0 if there is none.
    generation: int = 0


class Imported(NamedTuple):
    state: Any
    # The fields of the sheet that the file speaks for. Only these change on a second import.
    given: dict[str, Any]
    assumed: list[str]
