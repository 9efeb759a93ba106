"""Mind's Eye in words, with the chronicle's house rules."""

from rules.core.display import counted
from rules.core.topics import PENALTY, Topic, by_house, confirming_death, only_for, topic
from rules.minds_eye import trait_topics
from rules.minds_eye.house import House
from rules.minds_eye.rage_heal import DIFFICULTY
from rules.minds_eye.state import by_name
from rules.minds_eye.vampire import topics as vampire_topics
from rules.parts import turns
from rules.wod.garou import FORMS

CLEARS = {
    "healthy": "It heals every wound except those in the Healthy boxes.",
    "bruised": "House rule: it heals only the wounds below Bruised.",
    "wounded": "It heals the wounds below the first Wounded box.",
    "nothing": "House rule: it heals every wound.",
}


def topics(house: House) -> tuple[Topic, ...]:
    return (
        *only_for(lambda state: not state.vampire, _for_all_but_vampires(house)),
        *only_for(lambda state: state.vampire, vampire_topics.topics(house)),
    )


def _for_all_but_vampires(house: House) -> tuple[Topic, ...]:
    return (
        _PENALTIES,
        _hits(house),
        _humans(house),
        _rage_heal(house),
        _frenzy(house),
        _scars(house),
        _death(house),
        _healing(house),
        _traits(house),
        _turns(house),
        _GIFTS,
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
        "A simple test (rock-paper-scissors) follows. Losing it after lethal damage means being "
        "staggered until the next round ends. After aggravated damage, it means being in shock for "
        "the scene. Either stops the character acting. Someone unconscious makes no test.",
    )


def _rage_heal(house: House) -> Topic:
    limit = "there is no limit."
    if house.rage_heals is not None:
        limit = f"each shifter has {counted(house.rage_heals, 'Rage-Heal')} a scene."
    scar = "Rock-paper-scissors for a Battle Scar" if house.scar_chops else "A Battle Scar"
    frenzy = "a frenzy test" if house.frenzy_after == "test" else "a berserk frenzy"
    return topic(
        "Rage-Heal",
        "rage_heal shift",
        "A shifter may Rage-Heal on becoming Incapacitated, and again on becoming Mortally "
        "Wounded. The offer lasts until the next round ends. Until it is answered, the form "
        "cannot change.",
        f"It costs one Rage and one Stamina trait ({', '.join(house.stamina_traits)}), a form’s "
        "before the character’s own."
        if house.rage_heal_costs == "trait"
        else f"It costs one Rage, and needs a Rage test against {DIFFICULTY}. If that is lost, the "
        "Rage and the attempt are spent all the same.",
        by_house(house.rage_heals != House.rage_heals, limit, limit[0].upper() + limit[1:]),
        f"{CLEARS[house.rage_heal_leaves]} {scar} follows, then {frenzy}.",
        "Without a Rage-Heal, the character falls unconscious, in breed form until waking.",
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
        "Throw rock-paper-scissors with a storyteller. Win, and the scar is superficial. Tie, "
        "and it is minor. Lose, and it is major."
        if house.scar_chops
        else "Scars are named, and not graded.",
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
        "Healing starts from the lowest wound that it can heal. Not every Gift or treatment heals "
        "aggravated wounds.",
        "A Metis, or a shifter out of breed form, regenerates one bashing or lethal wound at the "
        "end of each round. Any shifter heals one other wound each day. Humans heal only when a "
        "storyteller enters it.",
        by_house(not house.regeneration_saves, "the dying do not regenerate."),
    )


def _frenzy(house: House) -> Topic:
    return topic(
        "Frenzy",
        "frenzy",
        "A frenzy is berserk or fox, and can start at any time. The test is Willpower against "
        "Rage, permanent or current, whichever is higher. Make it in play, and enter the result.",
        by_house(
            not house.frenzy_lifts_penalties,
            "it changes no number.",
            "It lifts the Bruised and Wounded penalties.",
        ),
        "It lasts until a storyteller ends it, or the scene ends.",
    )


def _traits(house: House) -> Topic:
    forms = ", ".join(f"{name} {len(by_name(house.traits_of(form)))}" for form, name in FORMS)
    return topic(
        "Traits and ties",
        trait_topics.SUBJECTS,
        *trait_topics.paragraphs(house, "Gifts", "your form and the weapon in your hand"),
        f"Forms add: {forms}. These traits are bid and lost as your own are. One that is lost is "
        "missing from every form that has it, and shifting refreshes nothing.",
        "Unless you name one, a form’s traits are lost before your own, and Stamina traits last.",
    )


def _turns(house: House) -> Topic:
    places = {
        "permanent": "Initiative is the sheet’s Physical traits, plus the form’s and any Gift’s.",
        "unspent": "House rule: initiative counts only unspent Physical traits, the form’s too.",
        "typed": "House rule: the storyteller sets each character’s initiative.",
    }
    limits = {
        "traits": "The limit for a round is half the Physical traits on the sheet, rounded down.",
        "rage": "House rule: the most in a round is half the permanent Rage, rounded down.",
        "number": f"House rule: the most in a round is {house.most_extras}.",
        "none": "House rule: there is no limit to them.",
    }
    return topic(
        "Turns and extra actions",
        turns.SUBJECT,
        f"{places[house.place_by]} It is fixed as each round starts, and the highest acts first. "
        "Initiative that is set by hand is used until the fight ends.",
        turns.passing_over("round"),
        "An extra action costs one Rage, and comes after everyone’s first: all the first extras, "
        f"then all the second. Unused ones end with the round. {limits[house.extras_limit]}",
        "One Rage shifts form at once. Otherwise a shift takes an action. Spending Rage and Gnosis "
        "in one round is allowed, with a warning.",
    )


_PENALTIES = topic(
    "Wound penalties",
    f"{PENALTY} ignore_pain ignore_penalties",
    "Your lowest marked box sets your penalty. Healthy has none. Bruised is one trait down. "
    "Wounded is one trait down, and loses every tie.",
    "Incapacitated loses every challenge, and is out for ten minutes or until that box clears. "
    "Mortally Wounded is dying, and must be healed by the end of the next round.",
    "One Willpower lifts the penalties until the round ends, but wakes nobody. Some Gifts "
    "lift them for the scene.",
)
_GIFTS = topic(
    "Gifts",
    "use_gift end_gift",
    "Whoever uses a Gift pays its cost, whether or not its test is won, and must be able to act. "
    "It lasts for as long as its button says, and then ends by itself. Using it again renews it, "
    "and adds nothing. One that lasts always needs no switching on.",
    "Scarbook applies the figures on the button. A storyteller rules on the words after them.",
    "When added Healthy levels end, their marks slide down the track. Damage added to teeth and "
    "claws counts in a hit that is credited to the attacker.",
    "A player’s Gift on someone else waits for approval. For a Gift that is not on the list, "
    "Scarbook asks the cost and notes the name.",
)
_POOLS = topic(
    "Rage, Gnosis and Willpower",
    "spend regain from_paper",
    "Nobody spends more than is left. A storyteller can let a pool stand above its rating for a "
    "time. A pool with no rating is untracked: it can always pay, and is never counted down.",
)
