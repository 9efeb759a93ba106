"""Open questions, as they are put to a storyteller and to the player."""

from dataclasses import replace

from rules.core.actions import Button
from rules.core.display import Prompt, deadline, terms
from rules.parts import dice, fate
from rules.tabletop import going_down, hazards, regeneration, remaining_active, waking
from rules.tabletop.hazards import breath, burning
from rules.tabletop.hazards.falling import FALLING
from rules.tabletop.modifiers import NO_WOUND_PENALTY
from rules.tabletop.state import MARK_NAMES, House, State
from rules.wod.garou import BREED_FORMS
from rules.wod.soaking import SOAK

DEATHS = {
    going_down.WOUNDS: "has taken more than the body can bear",
    going_down.DROWNED: "has drowned",
    going_down.FINAL_DEATH: "meets Final Death",
    **fate.PROPOSALS,
}


def questions(state: State) -> tuple[str, ...]:
    return dice.questions_among(state, prompts(state, House(), True, None))


def prompts(state: State, house: House, staff: bool, round: int | None) -> tuple[Prompt, ...]:
    if state.dead:
        return ()
    for_anyone = (
        *_rage_roll(state, staff, round),
        *dice.next_owed(state, _purpose, staff, NO_WOUND_PENALTY),
        *_skipped_turns(state, staff),
        *_waking_roll(state, house, staff, round),
        *_out_of_breath(state, staff),
    )
    return (*_rulings(state), *for_anyone) if staff else for_anyone


def _purpose(check: dice.Check) -> str:
    if check.kind == SOAK:
        source = f" ({check.source})" if check.source else ""
        return f"to soak {check.amount} {MARK_NAMES[check.mark]}{source}"
    if check.kind == FALLING:
        return f"{MARK_NAMES[check.mark]} damage from the fall"
    return "Stamina to regenerate"


def _rage_roll(state: State, staff: bool, round: int | None) -> list[Prompt]:
    if state.offer is None:
        return []
    check = remaining_active.check(state)
    if staff:
        text = f"can heal and remain active, with a Rage roll: {check}."
    else:
        text = (
            f"Heal a wound for each success, and keep fighting. Roll Rage: {check}. "
            "Any success also brings frenzy and a Battle Scar."
        )
    fallen = replace(state, form=BREED_FORMS[state.sheet.breed])
    out = f"being unconscious, in {fallen.form.title()} form{_at_risk(fallen)}"
    declining = f"Declining, or failing, means {'death' if state.offer.doomed else out}"
    offered = terms(declining, f"at the {deadline(state.offer.turns, round, 'turn')}")
    buttons = (*dice.buttons(check, "Roll Rage"), Button("Go down", "go_down"))
    text = f"{text} {NO_WOUND_PENALTY} {offered}"
    return [Prompt(f"rage:{state.offer.origin}", text, buttons, urgent=True)]


def _waking_roll(state: State, house: House, staff: bool, round: int | None) -> list[Prompt]:
    if state.knockout != "may_wake" or state.offer or state.fate.proposed:
        return []
    check = waking.check(state, house)
    heals = regeneration.within_reach(state)
    instead = " instead of healing this turn" if heals else ""
    text = f"{'may' if staff else 'You may'} try to wake{instead}. Roll {check}."
    out = "staying unconscious, and healing" if heals else "staying unconscious"
    expires = f"at the {deadline(1, round, 'turn')}"
    offered = terms(f"Declining means {out}{_at_risk(state)}", expires)
    return [
        Prompt("waking", f"{text} {NO_WOUND_PENALTY} {offered}", dice.buttons(check, "Try to wake"))
    ]


def _at_risk(state: State) -> str:
    threat = hazards.threat(state)
    return threat and f", at risk of death by {threat}"


def _out_of_breath(state: State, staff: bool) -> list[Prompt]:
    if not state.drowning or state.fate.proposed:
        return []
    drowns, buttons = breath.waits_on_turn(state), []
    how = "and drowning" if drowns else "but stable until hurt again"
    text = f"{'is' if staff else 'You are'} out of breath, {how}."
    if drowns and not state.unconscious:
        buttons.append(Button("Hold on: 1 Willpower", "hold_breath"))
        declining = "Declining to hold on means a lethal level each turn, and then death"
        text += f" {terms(declining, 'on falling unconscious')}"
    buttons += [Button("Breathes again", "end:under water")] if staff else []
    return [Prompt("breath", text, tuple(buttons), urgent=drowns)]


def _skipped_turns(state: State, staff: bool) -> list[Prompt]:
    if not (source := burning.skipped(state)):
        return []
    owes = f"{'has' if staff else 'You have'} {dice.count_owed(state, SOAK)} soak rolls to make"
    text = f"{owes}. Until some are made, {source} does no more damage."
    return [Prompt("", text, about="burns")]


def _rulings(state: State) -> list[Prompt]:
    asked = []
    if cause := state.fate.proposed:
        asked.append(fate.prompt(state.fate.question, DEATHS[cause]))
    if state.asked_destroyed is not None:
        outcomes = {"down": "Stays down", "torpor": "Torpor", "destroyed": "Destroyed"}
        buttons = tuple(Button(outcomes[o], "rule_on_vampire", (("outcome", o),)) for o in outcomes)
        text = "was hurt past Incapacitated. Was it enough to destroy the body?"
        asked.append(Prompt(f"vampire:{state.asked_destroyed}", text, buttons, urgent=True))
    if state.asked_burns is not None:
        buttons = (Button("They fade", "burns_fade"), Button("Permanent", "burns_last"))
        text = "was burned down, and gained a Battle Scar. Do the burns cost Appearance for good?"
        asked.append(Prompt(f"burns:{state.asked_burns}", text, buttons))
    return asked
