"""The form for a sheet."""

from functools import lru_cache

from rules.core import sheets
from rules.core.fields import Choice, Field, Flag, Names, Number, Tally, Text, in_section
from rules.minds_eye import armor_list, extra_levels, known_powers, power_names, weapons
from rules.minds_eye.house import House
from rules.minds_eye.track import MOST_BOXES, STANDARD_TRACK
from rules.minds_eye.vampire import generations
from rules.parts.pools import LARGEST_POOL
from rules.wod import garou
from rules.wod.lineages import KINDRED

MOST_TRAITS = 200
MOST_LEVELS = 1000
MOST_KNOWN_GIFTS = 1000
MOST_NAMES = 200
UNTRACKED = "Leave it empty if you do not track it."
KINDS = (
    ("shifter", "Garou or other shifter"),
    ("human", "Human or Kinfolk"),
    ("vampire", "Vampire"),
    ("ghoul", "Ghoul"),
    ("other", "Other: fomor, spirit"),
)


@lru_cache(maxsize=64)
def sheet_fields(house: House) -> tuple[Field, ...]:
    return (
        *_nature(),
        *in_section("Traits and Abilities", *_traits(house)),
        *in_section("Gifts, weapons and armor", *_kit()),
        *in_section("Health", *_health()),
    )


def _nature() -> tuple[Field, ...]:
    shifter, vampire, other = (("kind", kind) for kind in ("shifter", "vampire", "other"))
    living, blooded = ("kind", "shifter", "human", "other"), ("kind", "vampire", "ghoul")
    by_table = "Leave it empty for what a vampire’s generation gives."
    return (
        Choice(
            "kind", "Kind", KINDS, "shifter", lineages=(("vampire", KINDRED), ("ghoul", KINDRED))
        ),
        Choice("breed", "Breed", garou.BREEDS, "homid", only_for=shifter),
        Text("breed_name", "Breed name", help="For Fera, such as Suchid.", only_for=shifter),
        Text("rank", "Rank"),
        Flag("human_biology", "Human biology", only_for=other),
        Flag("regenerates", "Regenerates", only_for=other),
        Number("generation", "Generation", 1, generations.THINNEST, only_for=vampire),
        Number("blood", "Blood", 0, LARGEST_POOL, help=by_table, only_for=blooded),
        Number("blood_a_round", "Blood a round", 0, LARGEST_POOL, help=by_table, only_for=blooded),
        Number("rage", "Rage", 0, LARGEST_POOL, help=UNTRACKED, only_for=living),
        Number("gnosis", "Gnosis", 0, LARGEST_POOL, help=UNTRACKED, only_for=living),
        Number("willpower", "Willpower", 0, LARGEST_POOL, help=UNTRACKED),
    )


def _traits(house: House) -> tuple[Field, ...]:
    stamina = f"These count as Stamina: {', '.join(house.stamina_traits)}."
    either = "Their names, or how many."
    return (
        Tally(
            "physical_traits",
            "Physical traits",
            MOST_TRAITS,
            help=f"Such as “Robust 2, Tireless”. {UNTRACKED} {stamina}",
        ),
        Number(
            "trait_count",
            "Number of Physical traits",
            0,
            MOST_TRAITS,
            help="Only if they are not all named above.",
        ),
        Tally("social_traits", "Social traits", MOST_TRAITS, or_number=True, help=either),
        Tally("mental_traits", "Mental traits", MOST_TRAITS, or_number=True, help=either),
        Tally("abilities", "Abilities", MOST_LEVELS, help="Such as “Brawl 3, Dodge”."),
        Tally("negative_traits", "Negative Traits", MOST_TRAITS),
        Names("merits", "Merits", MOST_NAMES, help="Luck and Lucky give retests."),
        Names("flaws", "Flaws", MOST_NAMES),
    )


def _kit() -> tuple[Field, ...]:
    listed = "Names from the chronicle’s list. Give any other its figures:"
    return (
        Names(
            "known_gifts",
            "Gifts",
            MOST_KNOWN_GIFTS,
            known_powers.tidy,
            power_names.match,
            help="Or other powers, with commas between them.",
        ),
        Names(
            "weapons",
            "Weapons",
            MOST_NAMES,
            help=f"{listed} “{weapons.EXAMPLE}”.",
            offers=weapons.WEAPONS.key,
        ),
        Names(
            "armor",
            "Armor",
            MOST_NAMES,
            help=f"{listed} “{armor_list.EXAMPLE}”.",
            offers=armor_list.ARMOR.key,
        ),
    )


def _health() -> tuple[Field, ...]:
    return (
        Tally("track", "Health levels", MOST_BOXES, STANDARD_TRACK, required=True),
        Flag(
            "track_is_whole",
            "Those already count any powers",
            help="If not, one that is always on adds its Healthy levels.",
        ),
        Number(
            "extra_healthy",
            "Permanent extra Healthy levels",
            0,
            extra_levels.MOST_EXTRA_LEVELS,
            blank=0,
            help="One for Huge Size and one for Get of Fenris, unless counted above.",
        ),
        sheets.NEVER_SCARS,
    )
