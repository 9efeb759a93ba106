"""20th Anniversary in words, with the chronicle's house rules."""

from rules.core.topics import DICE, PENALTY, Topic, by_house, confirming_death, topic
from rules.tabletop import rounds
from rules.tabletop.state import House


def topics(house: House) -> tuple[Topic, ...]:
    return (
        _PENALTIES,
        _soak(house),
        _going_down(house),
        *(_REMAINING_ACTIVE, _WAKING, _REGENERATION, _CARE, _FIRE, _FALLS, _BREATH, _TOXINS),
        *(_POOLS, rounds.IN_WORDS, DICE),
    )


def _soak(house: House) -> Topic:
    return topic(
        "Soak and silver",
        "soak hit touch_silver",
        "Soak is Stamina at difficulty 6, and each success stops a level. A Metis, or a Garou out "
        "of breed form, soaks anything but silver. A vampire soaks bashing and lethal. Humans, and "
        "other Garou in breed form, soak only bashing.",
        by_house(
            house.forms_add_stamina,
            "forms add Stamina: 2 in Glabro and Lupus, 3 in Crinos and Hispo.",
            "The sheet’s Stamina holds in every form.",
        ),
        "Armor adds its dice even where Stamina cannot soak, but not against fire, or silver that "
        "turns aggravated.",
        "To a Garou in a form that regenerates, silver is aggravated and does at least one level.",
    )


def _going_down(house: House) -> Topic:
    return topic(
        "Going down, and death",
        "death vampire rule_on_vampire shift",
        "On a full track, the mark in the Incapacitated box decides. If it is bashing, each "
        "further level turns a bashing mark lethal. If it is lethal, a further level kills. Nobody "
        "shifts while unconscious.",
        "A werewolf also dies when that box is aggravated. "
        + by_house(
            house.replaces_bashing,
            "if the box is bashing, worse damage replaces a bashing mark and does not kill.",
            "If the box is bashing, a further lethal or aggravated level kills.",
        ),
        by_house(house.aggravated_fills, "aggravated damage that fills the track counts as such."),
        by_house(house.only_heavy_bashing_kills, "bashing kills only in a blow of two or more."),
        "An Incapacitated vampire with no blood enters torpor. A further aggravated level is Final "
        "Death. After other damage, the storyteller decides whether the body is destroyed.",
        confirming_death("storyteller"),
    )


_PENALTIES = topic(
    "Wound penalties",
    PENALTY,
    "Hurt and Injured cost one die, Wounded and Mauled two, and Crippled five. Injured halves "
    "running speed, Wounded stops it, Mauled staggers, and Crippled crawls. Incapacitated "
    "cannot move.",
    "Drugs, poison and cold take dice of their own. The sheet lists each with its cause.",
    "Wounds take no dice from soak, or from the other rolls that Scarbook asks for.",
)
_REMAINING_ACTIVE = topic(
    "Remaining active",
    "rage go_down",
    "Once a scene, a werewolf who is brought to Incapacitated by lethal or aggravated damage, or "
    "who would die, may roll Rage at difficulty 8. The offer lasts until the next turn ends.",
    "Each success heals a level. Any success averts the death, and brings frenzy and a Battle "
    "Scar. With none, the roll is still used up.",
)
_WAKING = topic(
    "Waking",
    "waking",
    "A werewolf who is out from bashing keeps that form, and stays out for at least a turn. After "
    "that, each turn brings either a level of healing or one try at waking.",
    "The roll is Stamina and Primal-Urge. Its difficulty is 4, plus 1 for each marked box.",
)
_REGENERATION = topic(
    "Regeneration",
    "regeneration rest",
    "A Metis, or a Garou out of breed form, heals a bashing or lethal level each turn, and an "
    "aggravated level for each day of rest.",
    "Awake in a fight or under stress, it takes a Stamina roll at difficulty 8. A botch stops "
    "regeneration until there has been a chance to rest.",
)
_CARE = topic(
    "Slow healing and care",
    "heal give_care sleep",
    "Humans, and Homid or Lupus in breed form, heal one box at a time: bashing in hours, lethal in "
    "days or months. Bashing needs treatment from Mauled. Worse damage needs it from Wounded, and "
    "constant care from Crippled.",
    "A Garou in breed form whose Incapacitated box is lethal clears that box in eight hours, even "
    "untreated, and wakes.",
    "A human’s untreated lethal wound, at Wounded or worse, adds a level each day. A vampire heals "
    "only when the storyteller enters it.",
)
_FIRE = topic(
    "Fire, radiation, heat and cold",
    "expose burns chill",
    "Fire does one to three aggravated levels a turn, by its size. Its heat sets the soak "
    "difficulty. Radiation, and heat above 200 °F or 100 °C, hurt in the same way. Radiation takes "
    "twice as long to heal. Extreme cold takes dice from Dexterity pools.",
    "With 20 soak rolls waiting, further turns are skipped until some are made.",
    "Burns cost 1 Appearance at Mauled and 2 from Crippled, until the character is back to "
    "Bruised. With a Battle Scar, the storyteller may make the loss permanent.",
)
_FALLS = topic(
    "Falling",
    "falling fall",
    "A fall does one die of bashing for each full 10 feet or 3 metres, at difficulty 6, and can be "
    "soaked. Onto something sharp it is lethal. Past 100 feet it is ten dice of lethal, with armor "
    "halved.",
)
_BREATH = topic(
    "Held breath and drowning",
    "breath submerge hold_breath",
    "Stamina sets how long a breath lasts; in a fight, twice Stamina in turns. A Willpower adds 30 "
    "seconds, or in a fight one turn. A vampire does not breathe.",
    "Drowning then does a lethal level each turn, with no soak. Holding on delays the next, but "
    "none regenerates until there is air. From Incapacitated, death comes in as many turns as "
    "Stamina.",
)
_TOXINS = topic(
    "Poison, disease and drugs",
    "envenom infect take_drug",
    "Poison and disease are not soaked. A Garou in a form that regenerates shrugs off a weak "
    "poison, and feels a drug only if its spirit is awakened.",
)
_POOLS = topic(
    "Rage, Willpower and blood",
    "spend regain",
    "Nobody spends more than is left, or regains past the rating on the sheet. Nothing can be "
    "spent in torpor.",
)
