"""The hit-point game in words, with the chronicle's house rules."""

from rules.core.display import counted
from rules.core.topics import PENALTY, Topic, confirming_death, topic
from rules.hit_points.state import House


def topics(house: House) -> tuple[Topic, ...]:
    return _wounds(house), _treatment(house), _DEATH, _HOLDS


def _wounds(house: House) -> Topic:
    return topic(
        "Wounds and bleeding",
        f"{PENALTY} hit set_bleeding",
        "Each weapon has a range of damage. At 0 HP or below, a character is unconscious. One "
        "wound of more than half the maximum impairs movement and skills.",
        f"A lethal wound bleeds 1 HP every {counted(house.bleed_minutes, 'minute')} until it is "
        f"staunched. A vital wound still bleeds when staunched, at {house.staunched_percent}% of "
        "that rate. Several wounds bleed as one, at the fastest rate.",
    )


def _treatment(house: House) -> Topic:
    return topic(
        "Treatment",
        "treat first_aid heal_by_magic",
        "Nobody gives treatment while unconscious or grappled.",
        "Staunching needs something to staunch with, and heals nothing.",
        f"First Aid staunches a wound and heals {house.first_aid_heals} HP, once for each wound. "
        "On a vital wound, the referee says whether it heals.",
        "Advanced First Aid revives the unconscious. Surgery ends all bleeding and the magic hour. "
        "No skill helps a critical wound. Rest heals 1 HP in three days, once nothing bleeds.",
    )


_DEATH = topic(
    "The magic hour, and death",
    "death",
    "Death comes at −5 HP, or at once from a critical hit. Below 0 HP with a vital wound, a "
    "character has one hour in which to get surgery.",
    confirming_death("referee"),
)
_HOLDS = topic(
    "Grapple and knockout",
    "knockout",
    "A grapple score is the level, plus 2 for a physical or 1 for a composite character, plus 2 "
    "for each Skill Point. Attackers add theirs together. Anyone hurt or down scores nothing.",
    "Someone who is grappled can resist, but cannot attack or try a knockout.",
    "Physical characters may try a knockout from level 1, composite and dilettante from 2, and "
    "intellectual from 3. It never works on someone who is grappled.",
)
