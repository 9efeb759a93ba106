"""Classic Werewolf in words. It has no house rules."""

from rules.core.topics import DICE, PENALTY, confirming_death, topic
from rules.wod import initiative

TOPICS = (
    topic(
        "Wounds",
        f"{PENALTY} scar shift",
        "The track has seven levels, and no dice penalties. Incapacitated is out of action, and "
        "cannot shift.",
        "A werewolf who is hurt past Incapacitated is critical: out for an hour, and owing a "
        "Battle Scar. That box then clears in an hour, or in a day if it is aggravated.",
    ),
    topic(
        "Soak and silver",
        "soak hit",
        "Soak is Stamina at difficulty 6, and each success stops a level. Anyone soaks normal "
        "wounds, but only a werewolf soaks aggravated ones.",
        "To a werewolf in any form, silver is aggravated and cannot be soaked.",
    ),
    topic(
        "Healing",
        "regeneration heal give_care",
        "A werewolf regenerates a normal level each turn, with a Stamina roll in a fight or under "
        "stress. An aggravated level takes a day of rest.",
        "A Homid or Lupus in breed form heals as slowly as a human. A human heals only with "
        "medical attention, and from Incapacitated only when the storyteller says so.",
        "Slow healing takes one box at a time: Crippled or Mauled three months, Wounded a month, "
        "Injured a week, Hurt three days, and Bruised a day.",
    ),
    topic(
        "Humans, and death",
        "point death bleed_out",
        "A human who reaches Crippled loses a point of a Physical Attribute. One level past "
        "Incapacitated kills, and so does bleeding that cannot be stemmed. A werewolf dies only by "
        "ruling.",
        confirming_death("storyteller"),
    ),
    initiative.in_words("A storyteller gives them."),
    DICE,
)
