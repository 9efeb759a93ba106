"""Who hurt whom, and how much, as stored notes tell it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.outcome import Note


class Damage(NamedTuple):
    # A UUID, or "" when nobody is named.
    attacker: str
    # Before anything of the target's changed it, so it gives away none of her armor.
    entered: int = 0
    # What reached her track.
    marked: int = 0


@dataclass(frozen=True)
class DamageRules:
    # From the notes of one character's steps, in order: the damage that she met in each.
    read: Callable[[Iterable[Sequence[Note]]], Iterator[list[Damage]]]
    unit: str = "Wounds"
    # What lies between the damage entered and that marked, if anything does.
    lessened_by: str = ""
