"""Open questions, as they are put to a storyteller and to the player."""

from rules.core.actions import Button
from rules.core.display import Prompt, counted, deadline, terms
from rules.minds_eye import consciousness, death, falling, rage_heal, trait_lists
from rules.minds_eye.house import House
from rules.minds_eye.scars import CAUSES, CHOP_GRADES
from rules.minds_eye.state import ROUND_SECONDS, THROUGH_NEXT_ROUND, Ask, Question, State
from rules.parts import fate
from rules.wod.garou import BREED_FORMS

SCAR_CHOPS = (Ask.RAGE_HEAL_SCAR, Ask.FIGHT_SCAR)
THROW = "Throw rock-paper-scissors"
PLAYER_THROWS = f"{THROW} with a storyteller"
STAFF_ONLY = (Ask.DEATH, Ask.LAST_BOX)
DEATH_CAUSES = {
    death.WOUNDS: "was not healed in time",
    death.DEATHBLOW: "took a deathblow",
    death.LAST_BOX: "has no health left",
    death.FINAL_DEATH: "meets Final Death",
    **fate.PROPOSALS,
}


def prompts(state: State, house: House, staff: bool, round: int | None) -> tuple[Prompt, ...]:
    shown = []
    for question in state.questions:
        if question.kind in STAFF_ONLY and not staff:
            continue
        # The frenzy test comes after the chop, so it waits its turn on the screen.
        chop = Question(Ask.RAGE_HEAL_SCAR, question.origin, "rage_heal")
        if question.kind is Ask.FRENZY and chop in state.questions:
            continue
        shown.append(_prompt(question, state, house, staff, round))
    if obstacle := _why_no_offer(state, house):
        anyway = Button("Rage-Heal anyway…", "rage_heal_anyway", opens=True)
        lead = "is down, and cannot Rage-Heal." if staff else "You cannot Rage-Heal."
        shown.append(Prompt("", f"{lead} {obstacle}", (anyway,) * staff, about=Ask.RAGE_HEAL))
    return tuple(shown)


def _prompt(
    question: Question, state: State, house: House, staff: bool, round: int | None
) -> Prompt:
    def put(to_staff: str, to_player: str, *buttons: Button, urgent: bool = False) -> Prompt:
        text, scar = to_staff if staff else to_player, question.kind in SCAR_CHOPS
        return Prompt(question.id, text, buttons, urgent, owed_scar=scar)

    match question.kind:
        case Ask.RAGE_HEAL:
            count = falling.rage_heals_left(state, house)
            left = "" if count is None else f" {counted(count, 'Rage-Heal')} left this scene."
            wounds = counted(rage_heal.wounds_healed(state, house), "wound")
            expiry = deadline(question.rounds or THROUGH_NEXT_ROUND, round)
            offered = terms(_declining(state), f"at the {expiry}")
            return put(
                f"is {state.level}, and can Rage-Heal {wounds}.{left}{_rage_test(house)} {offered}",
                f"Heal {wounds} and keep fighting. {_rage_heal_terms(state, house)} {offered}",
                *_rage_heal_buttons(state, house),
                urgent=True,
            )
        case Ask.RAGE_HEAL_SCAR | Ask.FIGHT_SCAR:
            scar = "rage_heal" if question.kind is Ask.RAGE_HEAL_SCAR else "fight"
            cause = CAUSES[question.about]
            return put(
                f"gains a Battle Scar ({cause}). {THROW} to see how bad it is.",
                f"You gain a Battle Scar ({cause}). {PLAYER_THROWS} to see how bad it is.",
                *(
                    Button(f"{chop.title()}: {grade}", f"{scar}_scar", (("chop", chop),))
                    for chop, grade in CHOP_GRADES.items()
                ),
            )
        case Ask.FRENZY:
            return put(
                f"may go into frenzy. Test {_frenzy_figures(state)}.",
                f"You may go into frenzy. With a storyteller, test your {_frenzy_figures(state)}.",
                Button("No frenzy", "no_frenzy"),
                Button("Frenzy", "frenzy"),
            )
        case Ask.PAIN_TEST:
            return put(
                # A second line would cost the board on a phone one row of its cast.
                f"may be {question.about}. Simple test.",
                f"You may be {question.about}, and unable to act. "
                f"{PLAYER_THROWS}: a win or a tie avoids it.",
                Button("Won or tied", "test_passed"),
                Button("Lost", "test_lost"),
            )
        case Ask.LAST_BOX:
            buttons = (
                Button(label, "last_box", (("fate", value),))
                for value, label in death.LAST_BOX_FATES
            )
            return put("has no health levels left. What happens?", "", *buttons, urgent=True)
        case Ask.DEATH:
            return fate.prompt(question.id, DEATH_CAUSES[question.about])
        case Ask.LAST_ACT:
            offered = terms("Declining costs nothing")
            return put(
                f"may take one last act, for 1 Willpower. {offered}",
                f"You may take one last act, agreed with a storyteller, for 1 Willpower. {offered}",
                Button("Last act…", "last_act", opens=True),
                Button("No last act", "no_last_act"),
            )


def _declining(state: State) -> str:
    out = f"unconscious, in {BREED_FORMS[state.sheet.breed].title()} form"
    falls = f"Declining means {'staying' if state.unconscious else 'falling'} {out}"
    return f"{falls}, and death unless healed in time" if state.dying else falls


def _rage_heal_terms(state: State, house: House) -> str:
    named = "".join(f" ({name})" for name in _stamina_names(state, house)[:1])
    cost = f"1 Rage and a Stamina trait{named}" if house.rage_heal_costs == "trait" else "1 Rage"
    frenzy = "risks frenzy" if house.frenzy_after == "test" else "sends you berserk"
    return f"It costs {cost}, leaves a Battle Scar, and {frenzy}.{_rage_test(house)}"


def _stamina_names(state: State, house: House) -> list[str]:
    return list(dict.fromkeys(each.name for each in trait_lists.stamina_left(state, house) or ()))


def _rage_test(house: House) -> str:
    needed = f" It needs a Rage test against {rage_heal.DIFFICULTY}."
    return needed if house.rage_heal_costs == "test" else ""


def _frenzy_figures(state: State) -> str:
    """Against her permanent or her current Rage, whichever is higher."""
    rage = None if state.rage is None else max(state.rage, state.sheet.rage or 0)
    own, against = ("" if each is None else f" {each}" for each in (state.willpower, rage))
    return f"Willpower{own} against Rage{against}"


def _rage_heal_buttons(state: State, house: House) -> list[Button]:
    if house.rage_heal_costs == "test":
        return [
            Button("Rage-Heal: test won", "rage_heal", (("test", "won"),), primary=True),
            Button("Test lost", "rage_heal", (("test", "lost"),)),
            Button("Don’t heal", "fall"),
        ]
    left = _stamina_names(state, house)
    label = f"Rage-Heal ({left[0]})" if left else "Rage-Heal"
    buttons = [Button(label, "rage_heal", (("trait", left[0]),) if left else (), primary=True)]
    if len(left) > 1:
        buttons.append(Button("Other trait…", "rage_heal", opens=True))
    return [*buttons, Button("Don’t heal", "fall")]


def _why_no_offer(state: State, house: House) -> str:
    """Shown for as long as an offer would have stood."""
    fell_lately = consciousness.OUT_SECONDS - THROUGH_NEXT_ROUND * ROUND_SECONDS
    if not state.scene or state.sheet.minor or state.clocks_stopped:
        return ""
    if state.shifter and state.incapacitated and (state.out_for or 0) > fell_lately:
        return falling.rage_heal_obstacle(state, house)
    return ""
