"""The dialogs that put a hazard on a character, in the source's own terms."""

from dataclasses import replace

from rules.core.actions import Action, Ending, ending_by_name
from rules.core.fields import Choice, Flag, Number, options
from rules.tabletop import hazards, silver
from rules.tabletop.hazards import breath, burning, cold, disease, drugs, falling, poison

HAZARDS = "Hazards"
END = ending_by_name("end_hazard", "End a hazard", hazards.EndHazard)

_HEATS = tuple((key, f"{label} ({at})") for key, (label, at) in burning.HEATS.items())
_SIZES = tuple((key, f"{label} ({levels})") for key, (label, levels) in burning.SIZES.items())
_BLAZE = (
    Choice("heat", "As hot as (soak difficulty)", _HEATS, "torch", spread=True),
    Choice("size", "Size (levels each turn)", _SIZES, quick=True),
)
_UNIT = Choice("unit", "Scale", (("F", "°F"), ("C", "°C")), "F", spread=True)


def _ended_as(name: str = "", field: str = "") -> tuple[Ending]:
    return (Ending(END.key, name, field),)


# fmt: off
_ACTIONS = (
    Action(
        "fire", "Fire", burning.Expose, _BLAZE, (("hazard", "fire"),),
        help="Aggravated damage at the end of each turn, until you end it. Armor does not help.",
        endings=_ended_as("fire"),
    ),
    Action(
        "fall", "A fall", falling.Fall,
        (Number("distance", "Distance", 1, falling.LONGEST_FALL, required=True),
         Flag("sharp", "Onto something sharp: lethal"),
         Choice("unit", "In", options(falling.A_DIE_FOR_EVERY), quick=True)),
    ),
    Action(
        "submerge", "Under water", breath.Submerge,
        (Flag("exerting", "Strenuous, even outside a fight"),),
        help="Or anywhere else with no air. Drowning starts when the breath runs out.",
        applies=lambda state: not (state.breath or state.vampire),
        endings=_ended_as(hazards.UNDER_WATER),
    ),
    Action(
        "poison", "Poison", poison.Envenom,
        (Number("levels", "Lethal levels each time", 1, 3, 1, blank=1),
         Number("most", "Levels in all", 1, poison.MOST_DAMAGE, 5, blank=5,
                help="Usually five to ten."),
         Choice("strength", "Strength",
                (("weak", "Weak: each scene"), ("strong", "Strong: each turn")), quick=True)),
        help="Only a supernaturally enhanced toxin is strong enough to trouble a werewolf.",
        endings=_ended_as(hazards.POISON),
    ),
    Action(
        "drug", "A drug", drugs.TakeDrug,
        (Choice("drug", "Drug", tuple(drugs.DRUGS.items()), drugs.ALCOHOL, spread=True),
         Number("drinks", "Drinks", 1, drugs.MOST_DRINKS, 2, blank=2,
                only_for=("drug", drugs.ALCOHOL)),
         Number("dice", "Dice lost", 1, 3, 1, blank=1, only_for=("drug", "hallucinogens")),
         Flag("awakened", "Its spirit is awakened")),
        endings=_ended_as(drugs.ALCOHOL, "drug"),
    ),
    Action(
        "disease", "Disease", disease.Infect,
        (Number("levels", "Levels", 1, disease.MOST_LEVELS, 1, blank=1),
         Number("days", "Days of rest before they can heal", 0, disease.LONGEST_DAYS, blank=0),
         Choice("severity", "Severity",
                (("minor", "Minor: bashing"), ("severe", "Severe: lethal"),
                 ("supernatural", "Supernatural: aggravated")), quick=True)),
        endings=_ended_as(hazards.DISEASE),
    ),
    Action(
        "radiation", "Radiation or toxic waste", burning.Expose, _BLAZE, (("hazard", "radiation"),),
        help="It hurts as fire does, and takes twice as long to heal.",
        endings=_ended_as("radiation"),
    ),
    Action(
        "heat", "Extreme heat", burning.Expose,
        (Number("degrees", "Degrees", 1, 9999), _UNIT, *_BLAZE), (("hazard", "heat"),),
        help="Above 200 °F or 100 °C, it hurts as fire does.",
        endings=_ended_as("heat"),
    ),
    Action(
        "cold", "Extreme cold", cold.Chill,
        (Number("degrees", "Degrees", cold.COLDEST, 999, cold.BITES_AT, required=True), _UNIT),
        endings=_ended_as(cold.COLD),
    ),
    Action(
        "touch_silver", "Touching silver", silver.TouchSilver, endings=_ended_as(hazards.SILVER)
    ),
)
# fmt: on

ACTIONS = tuple(
    replace(action, group=HAZARDS, several=True, submit="Start it") for action in _ACTIONS
)
