"""The actions, standing buttons and lists that this system puts on the screens."""

from typing import get_args

from rules.classic import healing, sheet, wounds
from rules.classic.state import MARKS, Attribute, House, State
from rules.core.actions import HEAL, OTHER_HIT, Action, Controls, Ending, Figure, Who
from rules.core.fields import Choice, Number, Text, options
from rules.parts import conditions, dice, fate, stress, turns
from rules.parts.doers import HEALER
from rules.wod import garou, marks, paper, soaking

DAMAGE = options(MARKS)
TRACK_GUIDE = "N for each normal wound, and A for each aggravated one."

# fmt: off
ALWAYS = (
    soaking.hit_action(DAMAGE, "Make any especially severe injury aggravated."),
    Action(
        "heal", "Heal", healing.Heal,
        (Text("source", "Gift or source"), HEALER,
         Number("levels", "Levels", 1, 7, required=True, quick=(1, 2, 3, 4, 5))),
        who=Who.ASKER, group="Wounds", several=True, applies=lambda state: state.marks, likely=True,
    ),
    Action(
        "care", "Give care to", healing.GiveCare, (HEALER,), (("cared_for", True),),
        who=Who.ASKER, group="Wounds", several=True, submit="Give care",
        applies=lambda state: state.marks and not state.cared_for,
        endings=(Ending("end_care", "care"),),
    ),
    conditions.adding("Conditions", "coma"),
    Action("take_scar", "Take the scar", wounds.TakeScar, who=Who.OWNER),
    Action(
        "lose_point", "Lose a point", wounds.LosePoint,
        (Choice("attribute", "Attribute", options(get_args(Attribute)), quick=True),),
        who=Who.OWNER,
    ),
    dice.ROLL_ALL,
    *fate.ANSWERS,
)
# fmt: on

PAPER = paper.action(sheet.FromPaper, TRACK_GUIDE, paper.scars_field("scars", "Battle Scars"))


def actions(state: State, house: House) -> tuple[Action, ...]:
    found = [garou.SHIFT] if state.garou else []
    fixed, group = (("cared_for", False),), "Wounds" if state.cared_for else ""
    found.append(Action("end_care", "End care", healing.GiveCare, (), fixed, group=group))
    if not state.garou:
        found.append(Action("bleed_out", "Cannot be stemmed", wounds.BleedOut, group="Wounds"))
    return (
        *ALWAYS,
        *found,
        *stress.actions(state),
        *turns.actions(state, "Conditions", her_own=False),
        *dice.actions_for(state, soaking.SOAK, healing.REGENERATION),
        *conditions.endings(state, "Conditions"),
        marks.setting(state.marks, TRACK_GUIDE),
        fate.ruling(state.dead),
    )


WEAPONS = soaking.weapons(
    DAMAGE,
    Fist="normal",
    Blade="normal",
    Gun="normal",
    Claws="aggravated",
    Fire="aggravated",
    Silver="normal",
)

CONTROLS = Controls(
    amounts=soaking.AMOUNT_BUTTONS,
    refresh="",
    roll_all=dice.RollAll(),
    leftovers=dice.LEFTOVERS,
    groups=("Wounds", "Conditions", "Overrule"),
    board=(OTHER_HIT, HEAL),
    standing=(HEAL, "shift", "buy_action"),
    figure=Figure("stamina", "Stamina"),
)
