"""Mind's Eye in words, with the chronicle's house rules."""

from rules.core.display import counted
from rules.core.topics import PENALTY, Topic, by_house, confirming_death, topic
from rules.minds_eye.house import House

CLEARS = {
    "healthy": "It clears every mark below the Healthy boxes.",
    "bruised": "House rule: it clears only the marks below Bruised.",
    "nothing": "House rule: it clears every mark.",
}


def topics(house: House) -> tuple[Topic, ...]:
    return (
        _PENALTIES,
        _hits(house),
        _humans(house),
        _rage_heal(house),
        _FRENZY,
        _scars(house),
        _death(house),
        _healing(house),
        _POOLS,
    )


def _hits(house: House) -> Topic:
    return topic(
        "Hits and armor",
        "hit wear_armor refill_armor add_levels",
        "A hit is entered after the challenge and any soak. Aggravated lands first, then lethal, "
        "then bashing. Silver turns it aggravated for any shifter but a Homid or Lupus in breed "
        "form.",
        by_house(house.mark_order == "worst", "the worst marks move to the top of the track."),
        by_house(
            not house.bashing_upgrades,
            "damage past Incapacitated goes straight to Mortally Wounded.",
            "Past Incapacitated, each level turns a bashing mark lethal. With none left, it marks "
            "Mortally Wounded.",
        ),
        by_house(
            house.armor == "single",
            "only the best single item of armor takes damage.",
            "Barrier armor takes damage first, then Clothing. Only the best item of each counts.",
        )
        + " Of Skin armor and Gifts that add Healthy boxes, only the best counts.",
    )


def _humans(house: House) -> Topic:
    return topic(
        "Humans and Kinfolk",
        "pain_test",
        "A human cannot soak lethal or aggravated damage. A lethal hit does one more level, and an "
        "aggravated hit two more.",
        by_house(
            house.human_extra == "before",
            "they are added before armor.",
            "They are added only if some of the hit gets through armor.",
        ),
        "A simple test follows. Losing it after lethal damage means being staggered until the next "
        "round ends; after aggravated damage, being in shock for the scene. Neither can act. "
        "Someone unconscious makes no test.",
    )


def _rage_heal(house: House) -> Topic:
    limit = "there is no limit."
    if house.rage_heals is not None:
        limit = f"each shifter has {counted(house.rage_heals, 'Rage-Heal')} a scene."
    return topic(
        "Rage-Heal",
        "rage_heal shift",
        "A shifter may Rage-Heal on marking Incapacitated, and again on marking Mortally Wounded. "
        "The offer lasts until the next round ends. Until it is answered, the form cannot change.",
        f"It costs one Rage and one Stamina trait ({', '.join(house.stamina_traits)}).",
        by_house(house.rage_heals != House.rage_heals, limit, limit[0].upper() + limit[1:]),
        CLEARS[house.rage_heal_leaves] + " A chop for a Battle Scar follows, then a frenzy test.",
        "Without one, the character falls unconscious, and is held in breed form until waking.",
    )


def _scars(house: House) -> Topic:
    return topic(
        "Battle Scars",
        "rage_heal_scar fight_scar",
        "Each Rage-Heal leaves a scar. A fight leaves at most one more: for surviving Mortally "
        "Wounded, or for being left Incapacitated three rounds after the fight ends.",
        by_house(
            not house.regeneration_saves,
            "only a Rage-Heal or a Gift averts the scar for Incapacitated. Regeneration does not.",
            "A Rage-Heal, a Gift or regeneration averts the scar for Incapacitated. Mundane care "
            "does not.",
        ),
        by_house(house.rage_heal_covers_mortal, "a Rage-Heal’s scar covers Mortally Wounded too."),
        "Win the chop and the scar is superficial. Tie, and it is minor. Lose, and it is major.",
    )


def _death(house: House) -> Topic:
    return topic(
        "Dying and death",
        "death deathblow last_act last_box",
        "Whoever is still Mortally Wounded when the next round ends dies.",
        by_house(
            house.deathblow_needs == "incapacitated",
            "a deathblow kills anyone who is Incapacitated or worse.",
            "A deathblow kills only someone who is Mortally Wounded.",
        )
        + " If another character interferes, it fails.",
        "When a creature with a track of its own marks the last box, the storyteller decides.",
        confirming_death("storyteller"),
        "A dying character may spend one Willpower on a last act.",
    )


def _healing(house: House) -> Topic:
    return topic(
        "Healing",
        "heal",
        "Healing clears the lowest mark that it can reach. Not every Gift or treatment reaches "
        "aggravated marks.",
        "A Metis, or a shifter out of breed form, regenerates one bashing or lethal mark at the "
        "end of each round. Any shifter heals one other mark each day. Humans heal only when a "
        "storyteller enters it.",
        by_house(not house.regeneration_saves, "the dying do not regenerate."),
    )


_PENALTIES = topic(
    "Wound penalties",
    f"{PENALTY} ignore_pain ignore_penalties",
    "The lowest marked box sets the penalty. Healthy has none. Bruised is one trait down. "
    "Wounded is one trait down, and loses every tie.",
    "Incapacitated loses every challenge, and is out for ten minutes or until that box clears. "
    "Mortally Wounded is dying, and must be healed by the end of the next round.",
    "One Willpower lifts the penalties until the round ends, but wakes nobody. Some Gifts "
    "lift them for the scene.",
)
_FRENZY = topic(
    "Frenzy",
    "frenzy",
    "Each Rage-Heal ends with a test for frenzy. Make it in play, and enter the result. Scarbook "
    "shows the frenzy, and changes no number for it.",
    "It lasts until a storyteller ends it, or the scene ends.",
)
_POOLS = topic(
    "Rage, Willpower and Stamina",
    "spend regain spend_trait regain_trait from_paper",
    "Nobody spends more than is left, or regains past the rating on the sheet. A pool with no "
    "rating is untracked: it can always pay, and is never counted down.",
)
