"""The switches that each chronicle sets."""

from dataclasses import dataclass
from typing import Literal

from rules.core.fields import Choice, Flag, Number, Tally

STAMINA_TRAITS = ("Enduring", "Resilient", "Robust", "Rugged", "Tireless", "Deadly", "Savage")


@dataclass(frozen=True)
class House:
    # None is no limit.
    rage_heals: int | None = 2
    rage_heal_leaves: Literal["healthy", "bruised", "nothing"] = "healthy"
    rage_heal_covers_mortal: bool = False
    mark_order: Literal["received", "worst"] = "received"
    bashing_upgrades: bool = True
    regeneration_saves: bool = True
    armor: Literal["layers", "single"] = "layers"
    human_extra: Literal["after", "before"] = "after"
    deathblow_needs: Literal["mortal", "incapacitated"] = "mortal"
    stamina_traits: tuple[str, ...] = STAMINA_TRAITS


HOUSE_FIELDS = (
    Number("rage_heals", "Rage-Heals a scene", 0, 99, help="Leave it empty for no limit."),
    Choice(
        "rage_heal_leaves",
        "A Rage-Heal leaves marked",
        (("healthy", "Healthy"), ("bruised", "Healthy and Bruised"), ("nothing", "Nothing")),
    ),
    Flag("rage_heal_covers_mortal", "A Rage-Heal’s scar also covers Mortally Wounded"),
    Choice(
        "mark_order",
        "Order of marks",
        (("received", "As received"), ("worst", "Worst type on top")),
    ),
    Flag("bashing_upgrades", "Bashing upgrades before Mortally Wounded"),
    Flag("regeneration_saves", "Regeneration saves the dying and averts a scar"),
    Choice(
        "armor",
        "Armor that counts",
        (("layers", "Best of each layer"), ("single", "Best single item")),
    ),
    Choice(
        "human_extra",
        "Humans’ extra damage is added",
        (("after", "After armor"), ("before", "Before armor")),
    ),
    Choice(
        "deathblow_needs",
        "A deathblow needs",
        (("mortal", "Mortally Wounded"), ("incapacitated", "Incapacitated or worse")),
    ),
    Tally(
        "stamina_traits",
        "Stamina traits",
        60,
        required=True,
        help="The Physical traits that can pay for a Rage-Heal, with commas between them.",
    ),
)
