"""The switches that each chronicle sets."""

from dataclasses import dataclass
from typing import Literal

from rules.core.fields import Choice, Flag, Number, Tally
from rules.parts.turns import MOST_EXTRAS
from rules.wod.garou import FORMS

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
    homid_traits: int = 0
    glabro_traits: int = 3
    crinos_traits: int = 8
    hispo_traits: int = 6
    lupus_traits: int = 4
    frenzy_lifts_penalties: bool = False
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

    def traits_of(self, form: str) -> int:
        added: int = getattr(self, f"{form}_traits")
        return added


STAMINA_LIST = Tally(
    "stamina_traits",
    "Stamina traits",
    60,
    required=True,
    help="The Physical traits that can pay for a Rage-Heal, with commas between them.",
)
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
    STAMINA_LIST,
    *(Number(f"{form}_traits", f"Traits added in {name}", 0, 30, blank=0) for form, name in FORMS),
    Flag("frenzy_lifts_penalties", "A frenzy lifts the Bruised and Wounded penalties"),
    Choice(
        "place_by",
        "A place in the order of turns is",
        (
            ("permanent", "Permanent traits and form"),
            ("unspent", "Unspent traits and form"),
            ("typed", "Typed by the storyteller"),
        ),
    ),
    Choice(
        "extras_limit",
        "The most extra actions in a round",
        (
            ("traits", "Half the Physical traits"),
            ("rage", "Half the permanent Rage"),
            ("number", "A number"),
            ("none", "No limit"),
        ),
    ),
    Number(
        "most_extras", "That number", 0, MOST_EXTRAS, blank=0, only_for=("extras_limit", "number")
    ),
    Flag("vampires_halve_bashing", "Vampires halve bashing"),
    *(
        Number(name, label, lowest, 20, blank=getattr(House, name))
        for name, label, lowest in (
            ("aggravated_blood", "Blood to heal an aggravated wound", 1),
            ("aggravated_willpower", "Willpower to heal an aggravated wound", 0),
            ("celerity_blood", "Blood for an extra action by Celerity", 1),
            ("sunlight_levels", "Aggravated levels of sunlight in a round", 1),
        )
    ),
)
