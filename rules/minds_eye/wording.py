"""The working, in words."""

from collections import Counter
from collections.abc import Sequence

from rules.core.display import counted, listed
from rules.core.outcome import CHALLENGE, Note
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
    "counted": "Counts {names} in this challenge.",
    "overbids": "Overbids.",
    "sharper": "Gifts add {damage}.",
    "silver": "Silver makes it aggravated.",
    "silver_harmless": "Silver makes no difference.",
    "ignores_armor": "Ignores armor.",
    "armor_stops": "{name} stops {levels}.",
    "nothing_through": "Nothing gets through.",
    "human_extra": "A human takes {damage} more.",
    "halved": "Halved to {damage}.",
    "torpor": "Falls into torpor.",
    "leaves_torpor": "Leaves torpor.",
    "blood_heals": "Heals {damage}.",
    "rotschreck": "Flees in Rötschreck.",
    "lands": "{landing}.",
    "slides": "Its wounds move down the track: {landing}.",
    "level": "{name}.",
    "test_lost": "Test lost: {risk}.",
    "test_passed": "Test won or tied: not {risk}.",
    "test_lapses": "A test that was never entered expires.",
    "offer": "Rage-Heal offered.",
    "no_offer": "No Rage-Heal. {reason}",
    "offer_lapses": "The Rage-Heal offer expires.",
    "offer_withdrawn": "No Rage-Heal needed.",
    "declines": "Declines the Rage-Heal.",
    "reverts": "Reverts to {form}.",
    "rage_heal": "Rage-Heal.",
    "cleared": "Heals {level_count}.",
    "frenzy": "Goes into frenzy.",
    "fox_frenzy": "Flees in a fox frenzy.",
    "no_frenzy": "No frenzy.",
    "scar_owed": "Earns a Battle Scar: {scar_cause}.",
    "scar_graded": "Rock-paper-scissors {chop}: a {grade} Battle Scar.",
    "scar_waived": "No scar for this fight.",
    "dying": "Dying.",
    "last_round": "Dying: must be healed this round.",
    "not_dying": "No longer dying.",
    "deathblow": "Deathblow{by_attacker}.",
    "deathblow_stopped": "Deathblow{by_attacker}, interfered with.",
    "fights_on": "Fights on.",
    "last_act": "Last act: “{act}”",
    "no_last_act": "No last act.",
    "heals": "{source}{by_healer} heals {level_count}.",
    "regenerates": "Regenerates {wounds}.",
    "mends": "Time heals {wounds}.",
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
    "marks_dropped": "Its wounds go with it: {damage}.",
    "spent_trait": "Spends {trait_of}.",
    "lost_trait": "Loses {traits_lost}.",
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


def _trait_of(trait: str, of: str, count: int = 1) -> str:
    """`of` is a form or a list, and is empty for a Physical trait of her own."""
    kind = "" if of in ("abilities", "luck") else of.title()
    if trait == UNNAMED_TRAIT:
        noun = f"{kind} trait".strip()
        return f"a {noun}" if count == 1 else counted(count, noun)
    return trait + f" ×{count}" * (count > 1) + (kind and f" ({kind})")


def _run_values(run: Sequence[Note]) -> Values:
    if run[0].rule != "lost_trait":
        return {}
    lost = Counter((str(note.values["trait"]), str(note.values.get("of", ""))) for note in run)
    return {"traits_lost": listed([_trait_of(*each, count) for each, count in lost.items()])}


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
        "level_count": counted(levels, "wound") if isinstance(levels, int) else "",
        "landing": ", ".join(f"{values[key]} {fates[key]}" for key in fates if values.get(key)),
    }


explain = Wording(
    SENTENCES,
    more_values=_more_values,
    staff_only=["deathblow"],
    repeating=["regenerates", "mends", "lost_trait"],
    run_values=_run_values,
    grave=GRAVE | {"torpor", "dying", "last_round"},
)
