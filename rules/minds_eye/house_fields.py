"""The form for the house rules."""

from rules.core.fields import Choice, Field, Flag, Number, Tally, in_section
from rules.minds_eye.house import House
from rules.minds_eye.state import has_blood, is_vampire
from rules.parts.challenges import LARGEST_MOB
from rules.parts.turns import MOST_EXTRAS
from rules.wod.garou import FORMS

MOST_IN_A_FORM = 30

_RAGE_HEALS = (
    Number("rage_heals", "Rage-Heals a scene", 0, 99, help="Leave it empty for no limit."),
    Choice(
        "rage_heal_costs",
        "A Rage-Heal costs",
        (("trait", "A Rage and a Stamina trait"), ("test", "A Rage, and a Rage test against 8")),
    ),
    Choice(
        "rage_heal_leaves",
        "A Rage-Heal leaves marked",
        (
            ("healthy", "Healthy"),
            ("bruised", "Healthy and Bruised"),
            ("wounded", "All through the first Wounded box"),
            ("nothing", "Nothing"),
        ),
    ),
    Choice(
        "frenzy_after",
        "Frenzy after a Rage-Heal",
        (("test", "A test"), ("always", "Always, berserk")),
    ),
    Tally(
        "stamina_traits",
        "Stamina traits",
        60,
        required=True,
        help="The Physical traits that can pay for a Rage-Heal, with commas between them.",
    ),
    Flag("scar_chops", "Scars are graded by a chop", help="If not, they are only named."),
    Flag("rage_heal_covers_mortal", "A Rage-Heal’s scar also covers Mortally Wounded"),
)
_WOUNDS = (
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
    Flag("frenzy_lifts_penalties", "A frenzy lifts the Bruised and Wounded penalties"),
)
_TRAITS = (
    *(
        Tally(
            f"{form}_traits",
            f"Traits added in {name}",
            MOST_IN_A_FORM,
            or_number=True,
            required=True,
            help="Names, or a bare number, which gives no Stamina trait." * (form == "homid"),
        )
        for form, name in FORMS
    ),
    Flag("ability_adds", "The level of the Ability that retests is added to a total"),
    Choice("equal_totals", "Equal totals", (("draw", "A draw"), ("defender", "The defender wins"))),
    Flag("wounded_bid_two", "A Wounded challenger bids two traits"),
    Choice("lost_bids", "Bids are lost by", (("loser", "The final loser"), ("none", "Nobody"))),
    Number(
        "most_attackers", "The most who can attack one character at once", 1, LARGEST_MOB, blank=5
    ),
)
_TURNS = (
    Choice(
        "place_by",
        "Initiative is",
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
)
_VAMPIRES = (
    Flag("vampires_halve_bashing", "Vampires halve bashing", only_with=is_vampire),
    *(
        Number(name, label, lowest, 20, blank=getattr(House, name), only_with=needed)
        for name, label, lowest, needed in (
            ("aggravated_blood", "Blood to heal an aggravated wound", 1, is_vampire),
            ("aggravated_willpower", "Willpower to heal an aggravated wound", 0, is_vampire),
            ("celerity_blood", "Blood for a round of Celerity", 1, has_blood),
            ("sunlight_levels", "Aggravated levels of sunlight in a round", 1, is_vampire),
        )
    ),
)
HOUSE_FIELDS: tuple[Field, ...] = (
    *in_section("Rage-Heals and scars", *_RAGE_HEALS),
    *in_section("Wounds", *_WOUNDS),
    *in_section("Traits", *_TRAITS),
    *in_section("Turns", *_TURNS),
    *in_section("Vampires", *_VAMPIRES),
)
