"""The switches that each chronicle sets."""

from dataclasses import dataclass
from typing import Literal

STAMINA_TRAITS = ("Enduring", "Resilient", "Robust", "Rugged", "Tireless", "Deadly", "Savage")
# A name for each, or how many.
Traits = tuple[str, ...] | int


@dataclass(frozen=True)
class House:
    # None is no limit.
    rage_heals: int | None = 2
    rage_heal_leaves: Literal["healthy", "bruised", "wounded", "nothing"] = "healthy"
    rage_heal_covers_mortal: bool = False
    mark_order: Literal["received", "worst"] = "received"
    bashing_upgrades: bool = True
    regeneration_saves: bool = True
    armor: Literal["layers", "single"] = "layers"
    human_extra: Literal["after", "before"] = "after"
    deathblow_needs: Literal["mortal", "incapacitated"] = "mortal"
    stamina_traits: tuple[str, ...] = STAMINA_TRAITS
    homid_traits: Traits = 0
    glabro_traits: Traits = ("Brawny", "Robust", "Tireless", "Tough")
    crinos_traits: Traits = (
        *("Brawny", "Brawny", "Ferocious", "Quick"),
        *("Rugged", "Tireless", "Tireless", "Tough"),
    )
    hispo_traits: Traits = (
        *("Brawny", "Enduring", "Ferocious", "Lithe"),
        *("Quick", "Rugged", "Tireless", "Tough"),
    )
    lupus_traits: Traits = ("Lithe", "Quick", "Rugged", "Tireless", "Tough")
    frenzy_lifts_penalties: bool = True
    # Its switch is on the board.
    turns: bool = False
    place_by: Literal["permanent", "unspent", "typed"] = "permanent"
    extras_limit: Literal["traits", "rage", "number", "none"] = "traits"
    most_extras: int = 3
    vampires_halve_bashing: bool = True
    aggravated_blood: int = 3
    aggravated_willpower: int = 1
    celerity_blood: int = 1
    sunlight_levels: int = 3
    basis: Literal["sources", "book"] = "sources"
    rage_heal_costs: Literal["trait", "test"] = "trait"
    frenzy_after: Literal["test", "always"] = "test"
    scar_chops: bool = True
    wounded_bid_two: bool = False
    ability_adds: bool = False
    equal_totals: Literal["draw", "defender"] = "draw"
    lost_bids: Literal["loser", "none"] = "loser"
    # Its switch is on the board.
    challenges: bool = True
    most_attackers: int = 5

    # What the rules must know of the chronicle's lists, as JSON, which can key a cache. It is
    # empty until those are edited. See own_lists.py.
    lists: str = ""
    # As format 2 stored it, and as its history is replayed: no form's trait is ever lost, and no
    # power is always on.
    before_format_3: bool = False

    def traits_of(self, form: str) -> Traits:
        added: Traits = getattr(self, f"{form}_traits")
        return added


BY_THE_BOOK = House(
    basis="book",
    rage_heals=1,
    rage_heal_costs="test",
    rage_heal_leaves="wounded",
    frenzy_after="always",
    scar_chops=False,
    wounded_bid_two=True,
)
BASES = {
    "sources": ("Scarbook’s usual rules", House()),
    "book": ("Laws of the Wild Revised, by the book", BY_THE_BOOK),
}
