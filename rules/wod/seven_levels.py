"""The tabletop health track, and the words for what happens to it."""

from rules.core.display import Tone
from rules.parts import turns
from rules.wod import garou

TURN_SECONDS = 3

LEVELS = ("Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled", "Incapacitated")
BRUISED, HURT, INJURED, WOUNDED, MAULED, CRIPPLED, INCAPACITATED = range(7)
UNHURT = -1
TONES = (*[Tone.SORE] * 3, *[Tone.HURT] * 3, Tone.GRAVE)

SENTENCES = {
    **garou.SENTENCES,
    **turns.SENTENCES,
    "hit": "{source_colon}{amount} {damage}{by_attacker}.",
    "soak_owed": "The soak is still to be rolled.",
    "no_damage": "No damage.",
    "marked": "{levels} {damage} marked: {now}.",
    "dropped": "{levels} past the track.",
    "scar_gained": "Gains a Battle Scar.",
    "healing": "{source}{by_healer}.",
    "heals": "Heals {levels}: {now}.",
    "regenerates": "Regenerates {wounds}: {now}.",
    "mends": "Rest heals {wounds}: {now}.",
}


def name_of(level: int) -> str:
    return "Unhurt" if level == UNHURT else LEVELS[level]


def tone_of(level: int) -> Tone:
    return Tone.CALM if level == UNHURT else TONES[level]
