"""Scars to pick from. The names, figures and Glory are those of Laws of the Wild Revised,
pp. 191-192. The grades are Scarbook's own."""

from rules.minds_eye.scars import BY_CHOP
from rules.minds_eye.state import CATEGORIES
from rules.parts.scar_list import figure, listed, to_pick_from

SCARS = (
    listed("superficial", "Superficial scars", "", 1),
    listed("superficial", "Deep scars", "They ache in the damp.", 1),
    listed(
        "superficial",
        "Improper bone setting",
        "Two lethal levels there in one round break it again, for one level more.",
        1,
    ),
    listed(
        "minor", "Cosmetic damage", "One trait down in Social challenges with humans who see it.", 2
    )
    | figure(1, "social", "with humans"),
    listed("minor", "Broken jaw", "Two traits down in Social challenges when speaking.", 1)
    | figure(2, "social", "when speaking"),
    listed("minor", "Collapsed lung", "One trait down in Physical tests of Stamina.", 1)
    | figure(1, "physical", "on Stamina"),
    listed(
        "minor",
        "Missing fingers",
        "Three traits down in Physical challenges with that hand. Its claws do half damage.",
        2,
    )
    | figure(3, "physical", "with that hand"),
    listed(
        "major",
        "Missing eye",
        "Three traits down to shoot or throw, and two down to notice things.",
        2,
    )
    | figure(3, "physical", "to shoot or throw"),
    listed("major", "Maimed limb", "The limb is useless. If it is a leg, speed is halved.", 3),
    listed(
        "major",
        "Spinal damage",
        "A Dexterity trait is lost for good. Two traits down on initiative.",
        2,
    ),
    listed(
        "major",
        "Brain damage",
        "A Mental trait is lost for good, and so are two from Gnosis, Willpower or Abilities.",
        2,
    ),
)

SCAR_LIST = to_pick_from(BY_CHOP, SCARS, CATEGORIES)
