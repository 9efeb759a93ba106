"""The working, in words."""

from rules.core.display import counted, span
from rules.core.wording import GRAVE, Values, Wording
from rules.parts import dice, pools, stress
from rules.tabletop import modifiers
from rules.wod import seven_levels
from rules.wod.seven_levels import TURN_SECONDS

SENTENCES = {
    **dice.SENTENCES,
    **pools.SENTENCES,
    **seven_levels.SENTENCES,
    **stress.SENTENCES,
    "hazard": "{source}: {amount} {damage}.",
    "upgraded": "{levels} bashing made worse.",
    "silver": "Silver: aggravated, and no soak.",
    "silver_at_least": "Silver always does one aggravated level.",
    "silver_safe": "In breed form, silver does nothing special.",
    "reverts": "Reverts to {form}.",
    "rage_offered": "Rage roll offered.",
    "rage_used": "The Rage roll has been used this scene.",
    "rage_declined": "Does not channel Rage.",
    "rage_fails": "The Rage roll is spent.",
    "offer_lapses": "The offer of a Rage roll expires.",
    "offer_closes": "The Rage roll is no longer needed.",
    "remains_active": "Remains active.",
    "torpor": "Enters torpor.",
    "stays_down": "Stays down, but is not destroyed.",
    "winded": "No regeneration until after a rest.",
    "rested": "Has rested, and can regenerate again.",
    "care": "{care}{by_healer}.",
    "asleep": "Sleeps, in a critical condition.",
    "up_again": "Is up and about.",
    "festers": "The untreated wound worsens.",
    "pool": "{pool} is now {left}.",
    "armor": "Armor: {dice}.",
    "touches_silver": "Touches silver: 1 aggravated each turn.",
    "carries": "Carries silver: bullets {bullets}, klaives {klaives}, grand klaives {grand}.",
    "pack_silver": "The pack’s silver costs {loss}.",
    "gnosis": "Gnosis lost in all: {loss}.",
    "exposed": "{source}: {amount} aggravated each turn, soaked at difficulty {difficulty}.",
    "turns_skipped": "{owed} soak rolls are waiting, so further turns of {source} are skipped.",
    "burn_scars": "Burns: −{loss} Appearance.",
    "burns_fade": "The burns have faded.",
    "burns_last": "The burns are permanent.",
    "burns_will_fade": "The burns will fade.",
    "falls": "Falls {distance} {unit}: {dice} of {damage}.",
    "terminal_velocity": "Terminal velocity: armor is halved.",
    "shrugs_off_disease": "An ordinary disease does a werewolf no harm.",
    "disease_ends": "The disease has run its course.",
    "weak_poison": "Weak poison: {amount} each scene, up to {most}.",
    "strong_poison": "Strong poison: {amount} each turn, up to {most}.",
    "burns_through_poison": "Burns through a weak poison.",
    "poison_ends": "The poison has run its course, and healed.",
    "takes": "{source}.",
    "modifier": "{cause_title}: {effect}{lasting}.",
    "modifier_ends": "Ends: {effect} ({cause}).",
    "holds_breath": "Under water, with breath for {span}.",
    "holds_for_turns": "Under water, with breath for {in_turns}.",
    "holds_on": "Holds on for {span} more.",
    "out_of_breath": "Is out of breath.",
    "drowning": "Will drown in {turns_left}.",
}


def _more_values(values: Values) -> Values:
    seconds, pool = int(values.get("seconds", 0)), values.get("pool")
    more: Values = {
        "span": span(seconds),
        "lasting": f" for {span(seconds)}" if seconds else "",
        "in_turns": counted(seconds // TURN_SECONDS, "turn"),
        "turns_left": counted(int(values.get("turns", 0)), "turn"),
        "dice": dice.dice(pool) if isinstance(pool, int) else "",
        "cause_title": str(values.get("cause", "")).capitalize(),
    }
    if "target" in values:
        more["effect"] = modifiers.in_words(str(values["target"]), int(values["amount"]))
    return more | dice.told(values)


explain = Wording(
    SENTENCES,
    more_values=_more_values,
    staff_only=["dropped"],
    repeating=["regenerates", "mends"],
    grave=GRAVE | {"torpor", "out_of_breath", "drowning", "festers", "rage_offered"},
)
