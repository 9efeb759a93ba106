"""A character as another program wrote her down, before a system makes a state of her."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# Grapevine's words.
CREATURES = (
    *("changeling", "demon", "fera", "hunter", "kueijin", "mage"),
    *("mortal", "mummy", "vampire", "various", "werewolf", "wraith"),
)
LEVEL = re.compile(r" ?\((?:basic|int\.?|intermediate|adv\.?|advanced)\)$", re.IGNORECASE)


@dataclass(frozen=True)
class Equipment:
    """It has figures only if its file describes it."""

    name: str
    # The traits that it adds.
    bonus: int = 0
    # Its levels of damage, or of armor.
    amount: int = 0
    # In lower case, such as "lethal" or "armor levels".
    damage: str = ""


@dataclass(frozen=True)
class Record:
    # One of CREATURES.
    creature: str
    breed: str = ""
    # One level name for each box, top first.
    track: tuple[str, ...] = ()
    # Lower-case name to (permanent, temporary).
    pools: dict[str, tuple[int, int]] = field(default_factory=dict)
    # One name for each trait, or for each level of an Ability.
    physical_traits: tuple[str, ...] = ()
    social_traits: tuple[str, ...] = ()
    mental_traits: tuple[str, ...] = ()
    negative_traits: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    # Each once, in the order written.
    gifts: tuple[str, ...] = ()
    merits: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    tribe: str = ""
    rank: str = ""
    # A vampire's; 0 if there is none.
    generation: int = 0
    # A mortal's: whom she is with, such as "Kinfolk", and her powers, with their sources.
    association: str = ""
    numina: tuple[str, ...] = ()


class Imported(NamedTuple):
    state: Any
    # The fields of the sheet that the file speaks for. Only these change on a second import.
    given: dict[str, Any]
    # Told only of a newcomer.
    assumed: list[str]
    # Told at every import.
    left_out: Sequence[str] = ()
    # Fields that can come out differently from the same file, as the chronicle's lists or
    # Scarbook itself change. So they never replace what was changed by hand.
    inferred: Collection[str] = ()


def without_source(written: str) -> str:
    """A power's name. A Fera's has several sources: “Bastet: General: Sense Magic”."""
    last = written.rstrip(": ").rpartition(":")[2]
    return LEVEL.sub("", " ".join(last.split()))


def left_out(what: str, names: Sequence[str], most: int = 40) -> list[str]:
    """A sentence that names them, if there are any."""
    more = [f"and {len(names) - most:,} more"] * (len(names) > most)
    return [f"{what} left out: {'; '.join([*names[:most], *more])}."] if names else []
