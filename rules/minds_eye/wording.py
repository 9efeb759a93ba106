"""The working, in words. Stored notes name these rules, so a key is never removed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from rules.display import span
from rules.minds_eye.scars import CAUSES
from rules.minds_eye.state import ROUND_SECONDS
from rules.minds_eye.track import MARK_NAMES
from rules.outcome import DIED, REVIVED, WAIVED, Note

SENTENCES = {
    WAIVED: "Overruled: {reason}",
    "hit": "{source_colon}{damage}{by_attacker}.",
    "silver": "Silver: aggravated.",
    "silver_harmless": "Silver makes no difference.",
    "ignores_armor": "Ignores armor.",
    "armor_stops": "{name} stops {levels}.",
    "nothing_through": "Nothing gets through.",
    "human_extra": "Human: +{damage}.",
    "lands": "{landing}.",
    "slides": "Marks slide: {landing}.",
    "level": "{name}.",
    "test_lost": "Test lost: {risk}.",
    "test_passed": "Test won or tied: not {risk}.",
    "offer": "Rage-Heal offered.",
    "no_offer": "No Rage-Heal. {reason}",
    "offer_lapses": "The Rage-Heal offer lapses.",
    "offer_withdrawn": "No Rage-Heal needed.",
    "declines": "Declines the Rage-Heal.",
    "unconscious": "Falls unconscious.",
    "reverts": "Reverts to {form}.",
    "wakes": "Wakes.",
    "rage_heal": "Rage-Heal.",
    "cleared": "{levels} cleared.",
    "frenzy": "Frenzies.",
    "no_frenzy": "No frenzy.",
    "scar_owed": "Scar owed: {scar_cause}.",
    "scar_graded": "Scar chop {chop}: a {grade} Battle Scar.",
    "scar_waived": "No scar for this fight.",
    "dying": "Dying.",
    "last_round": "Dying: must be healed this round.",
    "not_dying": "No longer dying.",
    "deathblow": "Deathblow{by_attacker}.",
    "deathblow_stopped": "Deathblow{by_attacker}, interfered with.",
    "death_proposed": "Death proposed.",
    "death_withdrawn": "Death no longer proposed.",
    "death_rejected": "Death rejected: stable until hurt again.",
    DIED: "Dead.",
    REVIVED: "Revived.",
    "fights_on": "Fights on.",
    "last_act": "Last act: “{act}”",
    "no_last_act": "No last act.",
    "heals": "{source}{by_healer} heals {levels}.",
    "regenerates": "Regenerates {times}.",
    "mends": "A day heals {damage}.",
    "shifts": "Shifts to {form}.",
    "wears": "{name}: {layer} armor {rating}.",
    "takes_off": "{name} comes off.",
    "armor_refilled": "Armor refilled.",
    "does_not_stack": "It does not stack: only the best counts.",
    "adds_levels": "{source}: +{levels} Healthy.",
    "levels_end": "{source} ends.",
    "marks_dropped": "Its marks go with it: {damage}.",
    "spent": "Spends {points} {pool}, {left} left.",
    "spent_untracked": "Spends {points} {pool} (untracked).",
    "spent_trait": "Spends {trait}.",
    "regained": "Regains {points} {pool}, now {left}.",
    "regained_trait": "Regains {trait}.",
    "refreshed": "Refreshed.",
    "ignores_pain": "No penalties this round.",
    "ignores_penalties": "{source_colon}No penalties this scene.",
    "condition": "Now: {name}.",
    "condition_ends": "Ends: {name}.",
    "track_set": "Track set to {marks}, from {was}.",
    "from_paper": "From paper.",
    "pool_set": "{pool} set to {left}.",
    "scar_gained": "A {grade} Battle Scar.",
    "sheet": "{field_label}: {was} → {now}.",
}
# A player hears of a death from the storyteller first, and rulings are for staff.
FOR_PLAYER = {
    WAIVED: "",
    "deathblow": "",
    "death_proposed": "Speak to a storyteller.",
    "death_withdrawn": "",
    "death_rejected": "Stable.",
}


def explain(notes: Sequence[Note], *, staff: bool, names: Mapping[str, str]) -> str:
    """`names` holds those whom this reader may know, by UUID. Anyone else goes unnamed."""
    sentences = []
    last_at = 0
    for run in _runs(notes):
        note = run[-1]
        pattern = SENTENCES[note.rule] if staff else FOR_PLAYER.get(note.rule, SENTENCES[note.rule])
        if not pattern:
            continue
        if note.at > ROUND_SECONDS and note.at != last_at:
            sentences.append(f"After {span(note.at)}:")
        last_at = note.at
        sentences.append(pattern.format_map(_values(note, names) | {"times": len(run)}))
    return " ".join(sentences)


def damage(levels: str) -> str:
    return " + ".join(f"{count} {MARK_NAMES[mark]}" for mark, count in Counter(levels).items())


def _runs(notes: Sequence[Note]) -> list[list[Note]]:
    """Round after round of regeneration reads as one sentence."""
    keyed = groupby(enumerate(notes), lambda pair: pair[1].rule == "regenerates" or str(pair[0]))
    return [[note for _, note in run] for _, run in keyed]


def _values(note: Note, names: Mapping[str, str]) -> dict[str, str | int]:
    values = dict(note.values)
    for role in ("attacker", "healer"):
        name = names.get(str(values.get(role)))
        values[f"by_{role}"] = f" from {name}" if name else ""
    values["source_colon"] = f"{values['source']}: " if values.get("source") else ""
    values["scar_cause"] = CAUSES.get(str(values.get("cause")), "")
    values["field_label"] = str(values.get("field", "")).replace("_", " ").capitalize()
    if isinstance(levels := values.get("levels"), str):
        values["damage"] = damage(levels)
    fates = {"marked": "marked", "upgraded": "bashing turned lethal", "dropped": "past the track"}
    values["landing"] = ", ".join(f"{values[key]} {fates[key]}" for key in fates if values.get(key))
    return values
