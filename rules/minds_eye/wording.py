"""The working, in words."""

from collections import Counter

from rules.core.outcome import CHALLENGE
from rules.core.wording import GRAVE, Values, Wording
from rules.minds_eye import challenge_wording
from rules.minds_eye.scars import CAUSES, UNGRADED
from rules.minds_eye.state import UNNAMED_TRAIT
from rules.minds_eye.track import MARK_NAMES
from rules.parts import pools, turns
from rules.wod import garou

SENTENCES = {
    **garou.SENTENCES,
    **pools.SENTENCES,
    **turns.SENTENCES,
    "hit": "{source_colon}{damage}{by_attacker}.",
    CHALLENGE: "{challenge}",
    "retests": "Retests with {trait}.",
    "overbids": "Overbids.",
    "sharper": "Gifts: +{damage}.",
    "silver": "Silver: aggravated.",
    "silver_harmless": "Silver makes no difference.",
    "ignores_armor": "Ignores armor.",
    "armor_stops": "{name} stops {levels}.",
    "nothing_through": "Nothing gets through.",
    "human_extra": "Human: +{damage}.",
    "halved": "Halved: {damage}.",
    "torpor": "Falls into torpor.",
    "leaves_torpor": "Leaves torpor.",
    "blood_heals": "Heals {damage}.",
    "rotschreck": "Flees in Rötschreck.",
    "lands": "{landing}.",
    "slides": "Marks slide: {landing}.",
    "level": "{name}.",
    "test_lost": "Test lost: {risk}.",
    "test_passed": "Test won or tied: not {risk}.",
    "test_lapses": "A test that was never entered lapses.",
    "offer": "Rage-Heal offered.",
    "no_offer": "No Rage-Heal. {reason}",
    "offer_lapses": "The Rage-Heal offer lapses.",
    "offer_withdrawn": "No Rage-Heal needed.",
    "declines": "Declines the Rage-Heal.",
    "reverts": "Reverts to {form}.",
    "rage_heal": "Rage-Heal.",
    "cleared": "{levels} cleared.",
    "frenzy": "Frenzies.",
    "fox_frenzy": "Flees in a fox frenzy.",
    "no_frenzy": "No frenzy.",
    "scar_owed": "Scar owed: {scar_cause}.",
    "scar_graded": "Scar chop {chop}: a {grade} Battle Scar.",
    "scar_waived": "No scar for this fight.",
    "dying": "Dying.",
    "last_round": "Dying: must be healed this round.",
    "not_dying": "No longer dying.",
    "deathblow": "Deathblow{by_attacker}.",
    "deathblow_stopped": "Deathblow{by_attacker}, interfered with.",
    "fights_on": "Fights on.",
    "last_act": "Last act: “{act}”",
    "no_last_act": "No last act.",
    "heals": "{source}{by_healer} heals {levels}.",
    "regenerates": "Regenerates {times}.",
    "mends": "Time heals {times}.",
    "takes_action": "It takes an action.",
    "rage_and_gnosis": "Warning: Rage and Gnosis spent in one round.",
    "wields": "In hand: {name}, +{traits} traits.",
    "uses_gift": "Uses {source}.",
    "receives_gift": "{source}{by_healer}.",
    "gift_renewed": "Renewed.",
    "wears": "{name_colon}{layer} armor {rating}.",
    "takes_off": "{name} comes off.",
    "armor_refilled": "Armor refilled.",
    "does_not_stack": "It does not stack: only the best counts.",
    "adds_levels": "{source}: +{levels} Healthy.",
    "levels_end": "{source} ends.",
    "marks_dropped": "Its marks go with it: {damage}.",
    "spent_trait": "Spends {trait_of}.",
    "lost_trait": "Loses {trait_of}.",
    "regained_trait": "Regains {trait_of}.",
    "category_refreshed": "{category} traits refreshed.",
    "rage_heal_fails": "Test lost.",
    "scar_ungraded": "A Battle Scar: {scar_cause}.",
    "cannot_act": "Cannot act.",
    "armor_back_on": "Armor goes back on.",
    "gift_in_frenzy": "Warning: used in a frenzy.",
    "gift_test": "Test {result}.",
    "gift_fails": "{source}{by_healer} has no effect.",
    "reminder": "{text}",
    "extra_actions": "Extra actions: {count}.",
    "ignores_pain": "No penalties this round.",
    "ignores_penalties": "{source_colon}No penalties this scene.",
    "scar_gained": "{a_grade} Battle Scar.",
}


def damage(levels: str) -> str:
    return " + ".join(f"{count} {MARK_NAMES[mark]}" for mark, count in Counter(levels).items())


def _trait_of(trait: str, of: str) -> str:
    """`of` is a form or a list, and is empty for a Physical trait of her own."""
    if of in ("", "abilities", "luck"):
        return trait
    return f"a {of.title()} trait" if trait == UNNAMED_TRAIT else f"{trait} ({of.title()})"


def _more_values(values: Values) -> Values:
    fates = {"marked": "marked", "upgraded": "bashing turned lethal", "dropped": "past the track"}
    levels = values.get("levels")
    name = values.get("name")
    dealt = damage(levels) if isinstance(levels, str) else ""
    return {
        "challenge": challenge_wording.sentence(values, dealt) if "defends" in values else "",
        "trait_of": _trait_of(str(values.get("trait")), str(values.get("of", ""))),
        "name_colon": "" if name == values.get("layer") else f"{name}: ",
        "a_grade": "A" if values.get("grade") == UNGRADED else f"A {values.get('grade')}",
        "scar_cause": CAUSES.get(str(values.get("cause")), ""),
        "damage": dealt,
        "landing": ", ".join(f"{values[key]} {fates[key]}" for key in fates if values.get(key)),
    }


explain = Wording(
    SENTENCES,
    more_values=_more_values,
    staff_only=["deathblow"],
    repeating=["regenerates", "mends"],
    grave=GRAVE | {"torpor", "dying", "last_round"},
)
