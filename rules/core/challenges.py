"""What a system says of its challenges, so that a page can offer one with no signal.

The structs are the typedefs of static/js/board/challenge.js.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules.commands import Command
from rules.core.outcome import StateT
from rules.core.presets import Item
from rules.core.working import HouseT

# A retest's id is its kind, a colon and its name. Each side has one Ability at most.
ABILITY = "abilities"
OVERBID = "overbid:"


class Retest(Struct, frozen=True):
    id: str
    name: str
    # None if it cannot be used up.
    left: int | None = None
    cost: str = ""


class Ability(Struct, frozen=True):
    retest: Retest
    # To a total, for an attack that it retests.
    adds: int


class Attack(Struct, frozen=True):
    # As an item of the chronicle's list of weapons.
    figures: Item
    traits: int
    # The key of the Ability that retests it.
    ability: str
    natural: bool


class Gift(Struct, frozen=True, rename="camel"):
    name: str
    cost: str
    ability: str
    most_x: int


class Bonus(Struct, frozen=True, rename="camel"):
    """It counts only in some challenges, so only when it is ticked."""

    name: str
    # A phrase, such as “when speaking”.
    when: str
    # A scar's is below zero.
    traits: int
    wins_ties: bool


class Standing(Struct, frozen=True, rename="camel"):
    """Hers in one category. The figures are None if her sheet lists no such traits."""

    # With no weapon or Ability, so it may be below zero.
    total: int | None
    left: int | None
    # Those that she can bid by name.
    traits: tuple[str, ...]
    wins_ties: bool
    retests: tuple[Retest, ...]
    defending_retests: tuple[Retest, ...]
    bonuses: tuple[Bonus, ...]
    gifts: tuple[Gift, ...]


class Contestant(Struct, frozen=True, rename="camel"):
    # Why she cannot attack or strike back.
    hindrance: str
    loses_challenges: bool
    loses_ties: bool
    # What she bids to start a challenge.
    bids: int
    categories: Mapping[str, Standing]
    # By key.
    abilities: Mapping[str, Ability]
    attacks: tuple[Attack, ...]
    # The name of the one to offer first.
    usual: str
    # The weapon in her hand: its traits, and the key of its Ability.
    held_traits: int
    held_ability: str
    # What her Gifts add to the damage of teeth and claws.
    sharper: int
    # The traits that she cannot name against lethal or aggravated damage.
    barred: tuple[str, ...]

    def with_bonuses(self, more: Mapping[str, Sequence[Bonus]]) -> "Contestant":
        """By category. They are those that her state does not hold."""
        categories = {
            category: replace(standing, bonuses=(*more.get(category, ()), *standing.bonuses))
            for category, standing in self.categories.items()
        }
        return replace(self, categories=categories)


class Terms(Struct, frozen=True, rename="camel"):
    """What the house rules say of every challenge."""

    counts_bids: bool
    defender_wins_equals: bool
    # The key of the Ability that any defender of an attack can retest with.
    defence: str
    # In a mob.
    most_attackers: int


@dataclass(frozen=True)
class Challenges(Generic[StateT, HouseT]):
    """Its system's house rules have the switch `challenges`."""

    command: type[Command]
    # Attacks are made in the first.
    categories: tuple[str, ...]
    terms: Callable[[HouseT], Terms]
    attack: Callable[[Item], Attack]
    # Also from her stat block's attacks, the index of the list of weapons, and her powers.
    contestant: Callable[
        [StateT, HouseT, Iterable[Item], Mapping[str, Item], Iterable[Item]], Contestant
    ]
    # The category in which a power is played as a challenge, or "".
    category_of: Callable[[Mapping[str, Any]], str]
    # Why she cannot attack or strike back, or nothing.
    hindrance: Callable[[StateT, HouseT], str]
