"""The rules in words, for a vampire. They name nothing that only a Garou has."""

from rules.core.topics import PENALTY, Topic, by_house, confirming_death, topic
from rules.minds_eye import trait_topics
from rules.minds_eye.house import House
from rules.minds_eye.vampire.generations import TABLE
from rules.parts import turns


def topics(house: House) -> tuple[Topic, ...]:
    return (
        _PENALTIES,
        _hits(house),
        _BLOOD,
        _healing(house),
        _torpor(house),
        _banes(house),
        _frenzy(house),
        topic(
            "A vampire’s traits and ties",
            trait_topics.SUBJECTS,
            *trait_topics.paragraphs(house, "Disciplines", "the weapon in your hand"),
        ),
        _turns(house),
        _DISCIPLINES,
    )


def _hits(house: House) -> Topic:
    return topic(
        "Hits on a vampire",
        "hit wear_armor refill_armor add_levels",
        "A hit is entered after the challenge and any soak. Armor takes it first. Aggravated lands "
        "first, then lethal, then bashing.",
        by_house(
            not house.vampires_halve_bashing,
            "bashing is not halved.",
            "Bashing is halved after armor and rounded down, but at least one level gets through.",
        ),
        by_house(house.mark_order == "worst", "the worst marks move to the top of the track."),
    )


def _healing(house: House) -> Topic:
    return topic(
        "Healing with Blood",
        "heal_with_blood heal",
        "One Blood heals the lowest lethal wound, or the lowest two bashing wounds, whichever kind "
        "is lower on the track. It works while Incapacitated, but not in torpor.",
        f"One aggravated wound heals for {house.aggravated_blood} Blood and "
        f"{house.aggravated_willpower} Willpower, once a day and not in a fight. The day is over "
        "after 24 hours of game time, or when the night is ended. Nothing heals by itself.",
    )


def _torpor(house: House) -> Topic:
    return topic(
        "Torpor and Final Death",
        "torpor death deathblow last_act",
        by_house(
            not house.bashing_upgrades,
            "bashing marks never turn lethal. Past Incapacitated, ",
            "Past Incapacitated, each level turns the topmost bashing mark lethal. With none "
            "left, ",
        )
        + "bashing does nothing, lethal marks Torpor, and aggravated brings Final Death, in "
        "torpor too.",
        "Only a storyteller’s ruling ends torpor. A deathblow kills a vampire who is "
        + ("in torpor." if house.deathblow_needs == "mortal" else "Incapacitated or worse."),
        confirming_death("storyteller"),
    )


def _banes(house: House) -> Topic:
    return topic(
        "Sunlight and stakes",
        "banes",
        f"Sunlight does {house.sunlight_levels} aggravated at the end of each round, past any "
        "armor, until a storyteller ends it or the scene ends.",
        "A staked vampire cannot act or spend Blood until a storyteller ends it.",
    )


def _frenzy(house: House) -> Topic:
    return topic(
        "Frenzy and Rötschreck",
        "frenzy",
        "Either can start at any time, and lasts until a storyteller ends it or the scene ends.",
        by_house(
            not house.frenzy_lifts_penalties,
            "neither changes a number.",
            "Each lifts the Bruised and Wounded penalties.",
        ),
    )


def _turns(house: House) -> Topic:
    places = {
        "permanent": "A vampire’s initiative is the Physical traits on the sheet.",
        "unspent": "House rule: a vampire’s initiative counts only unspent Physical traits.",
        "typed": "House rule: the storyteller sets each character’s initiative.",
    }
    return topic(
        "Turns and Celerity",
        turns.SUBJECT,
        f"{places[house.place_by]} It is fixed as each round starts, and the highest acts first.",
        turns.passing_over("round"),
        f"{house.celerity_blood} Blood switches on all your levels of Celerity for the round. "
        "Alacrity gives no extra action, Swiftness one, and Legerity two in all. They come after "
        "everyone’s first action, and end with the round if unused. Fleetness wins ties meanwhile.",
    )


_PENALTIES = topic(
    "A vampire’s wound penalties",
    f"{PENALTY} ignore_pain ignore_penalties",
    "The lowest marked box sets the penalty. Healthy has none. Bruised is one trait down. "
    "Wounded is one trait down, and loses every tie. Incapacitated loses every challenge, and is "
    "out for ten minutes or until that box clears.",
    "One Willpower lifts the penalties until the round ends, but wakes nobody.",
)
_BLOOD = topic(
    "Blood and Willpower",
    "spend regain heal_with_blood",
    "A sheet’s own figures win over these. By generation, the Blood held and the most spent in one "
    "round of a fight are: "
    + "; ".join(f"{each}th, {row.blood} and {row.blood_a_round}" for each, row in TABLE.items())
    + ". Anyone past the 13th counts as 13th.",
    "Nobody spends more than is left. With no generation and no figures, Blood is untracked and "
    "has no limit.",
)
_DISCIPLINES = topic(
    "Disciplines",
    "use_gift end_gift",
    "Whoever uses a Discipline pays its cost, and must be able to act. It lasts for as long as the "
    "chronicle’s list says. Using it again renews it, and adds nothing.",
    "A player’s Discipline on someone else waits for approval. For one that is not on the list, "
    "Scarbook asks the cost and notes the name.",
)
