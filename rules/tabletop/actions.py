"""The actions, standing buttons and lists that this system puts on the screens."""

from dataclasses import replace

from rules.core.actions import (
    HEAL,
    OTHER_HIT,
    POOLS_BUTTON,
    Action,
    Button,
    Controls,
    Ending,
    Submenu,
    Who,
)
from rules.core.fields import Choice, Flag, Number, Text, options
from rules.parts import conditions, dice, fate, pools, stress, turns
from rules.parts.doers import HEALER
from rules.tabletop import (
    hazard_actions,
    hazards,
    recovery,
    regeneration,
    remaining_active,
    rulings,
    shapes,
    silver,
    soak,
    spending,
    waking,
)
from rules.tabletop.hazard_actions import HAZARDS
from rules.tabletop.hazards import breath, burning, falling
from rules.tabletop.modifiers import NO_WOUND_PENALTY
from rules.tabletop.sheet import MOST_ARMOR
from rules.tabletop.state import POOLS, House, State
from rules.wod import garou, marks, paper, soaking

OWNER = Who.OWNER
GEAR = "Gear and conditions"
DAMAGE = options(soak.MARKS)
TRACK_GUIDE = "B, L or A for each box; R for aggravated damage from radiation."

# fmt: off
ALWAYS = (
    soaking.hit_action(DAMAGE, "Pick a weapon, then tap the damage successes. Scarbook soaks."),
    Action(
        "heal", "Heal", recovery.Heal,
        (Text("source", "Gift or source"), Flag("reaches_aggravated", "Heals aggravated", True),
         HEALER,
         Number("levels", "Levels", 1, recovery.MOST_LEVELS, required=True, quick=(1, 2, 3, 4, 5))),
        who=Who.ASKER, group="Wounds", several=True, applies=lambda state: state.marks, likely=True,
    ),
    Action(
        "care", "Give care to", recovery.GiveCare,
        (HEALER, Choice("care", "Care", tuple(recovery.CARE.items()), quick=True)),
        who=Who.ASKER, group="Wounds", several=True,
        applies=lambda state: state.marks and not state.vampire,
        help="A new lethal or aggravated wound needs treating again.",
        endings=(Ending("end_care", "care"),),
    ),
    *hazard_actions.ACTIONS,
    Action(
        "wear_armor", "Armor", rulings.WearArmor,
        (Number("dice", "Soak dice", 0, MOST_ARMOR, required=True, quick=(0, 1, 2, 3, 4, 5)),),
        group=GEAR, several=True, endings=(Ending("take_off_armor", "armor"),),
    ),
    Action(
        "refresh", "Refresh", spending.Refresh,
        (Flag("rage", "Rage", True), Flag("willpower", "Willpower", True), Flag("blood", "Blood")),
        group=GEAR, several=True,
        applies=lambda state: any(pools.spent(state, pool) > 0 for pool in state.pools),
    ),
    conditions.adding(GEAR, "frenzy"),
    Action("go_down", "Go down", remaining_active.GoDown, who=OWNER),
    Action("burns_last", "Permanent", burning.RuleOnBurns, fixed=(("permanent", True),)),
    Action("burns_fade", "They fade", burning.RuleOnBurns, fixed=(("permanent", False),)),
    dice.ROLL_ALL,
    *fate.ANSWERS,
)

ENDINGS = (
    hazard_actions.END,
    Action("end_care", "End care", recovery.GiveCare, fixed=(("care", "untreated"),)),
    Action("take_off_armor", "Take off armor", rulings.WearArmor, fixed=(("dice", 0),)),
    Action("put_silver_away", "Put all silver away", silver.CarrySilver, who=OWNER),
    Action("rouse", "Rouse", waking.Wake),
)

PAPER = paper.action(
    rulings.FromPaper, TRACK_GUIDE,
    *(Number(pool, f"{pool.title()} left", 0, pools.LARGEST_POOL) for pool in POOLS),
    paper.scars_field("scars", "Battle Scars"),
)
# fmt: on


def actions(state: State, house: House) -> tuple[Action, ...]:
    """All that could make sense for her. The rules, not this list, refuse and say why."""
    endings = (
        Action(
            f"end:{name}", f"End “{name}”", hazards.EndHazard, (), (("name", name),),
            group=HAZARDS, several=True, likely=True,
        )
        for name in hazards.active(state)
    )  # fmt: skip
    return (
        *endings,
        *ALWAYS,
        *_rolls(state, house),
        *(_for_garou(state) if state.garou else ()),
        *_sleeping(state),
        *shapes.actions(state),
        *stress.actions(state),
        _carrying(state),
        *_pools(state),
        *turns.actions(state, "Rage", her_own=state.garou),
        *conditions.endings(state, GEAR, reserved=hazards.NAMES),
        *_overrulings(state),
        *ENDINGS,
    )


def _rolls(state: State, house: House) -> list[Action]:
    found = dice.actions_for(state, soaking.SOAK, regeneration.REGENERATION, falling.FALLING)
    if state.garou:
        found.append(dice.action(waking.check(state, house), "Try to wake"))
        rage = dice.action(remaining_active.check(state), "Remain active")
        rage = replace(rage, endings=conditions.ended_as(remaining_active.FRENZY))
        found.append(
            replace(rage, group="Rage" if state.incapacitated else "", likely=bool(state.offer))
        )
    return [replace(roll, help=f"{roll.help} {NO_WOUND_PENALTY}".strip()) for roll in found]


def _for_garou(state: State) -> list[Action]:
    found = [garou.SHIFT]
    if state.winded:
        found.append(Action("rest", "Has rested", regeneration.Rest, group="Wounds", several=True))
    return found


def _sleeping(state: State) -> list[Action]:
    get_up = Action("get_up", "Up and about", recovery.Sleep, fixed=(("asleep", False),))
    if not recovery.may_sleep(state):
        return [get_up]
    if state.asleep:
        return [replace(get_up, group="Wounds")]
    sleep = Action(
        "sleep", "Critical, and asleep", recovery.Sleep, fixed=(("asleep", True),), group="Wounds",
        endings=(Ending(get_up.key, "sleep"),),
    )  # fmt: skip
    return [sleep, get_up]


def _carrying(state: State) -> Action:
    labels = {"bullets": "Silver bullets", "klaives": "Klaives", "grand_klaives": "Grand klaives"}
    fields = tuple(
        Number(name, labels[name], 0, silver.MOST_CARRIED, getattr(state.silver, name), blank=0)
        for name in labels
    )
    return Action(
        "carry_silver", "Silver carried", silver.CarrySilver, fields, (), OWNER, GEAR,
        help=silver.PURITY, submit="Save", applies=lambda state: state.garou,
        endings=(Ending("put_silver_away", "carrying silver"),),
    )  # fmt: skip


def _pools(state: State) -> list[Action]:
    found = list(pools.actions(state.pools))
    if state.vampire:
        blood = Number("blood", "Blood", 0, state.sheet.blood, state.left("blood"), required=True)
        found.append(
            Action("set_blood", "Set the blood", spending.SetBlood, (blood,), group="Blood")
        )
    if state.breath:
        label = "Hold breath longer"
        found.append(
            Action("hold_breath", label, breath.HoldOn, who=OWNER, group="Willpower", likely=True)
        )
    return found


def _overrulings(state: State) -> list[Action]:
    found = [marks.setting(state.wounds, TRACK_GUIDE)]
    if state.unconscious:
        found.append(Action("wake", "End torpor" if state.torpor else "Wake", waking.Wake))
    if state.vampire and not state.torpor:
        fixed, endings = (("outcome", "torpor"),), (Ending("rouse", "torpor"),)
        found.append(Action("torpor", "Torpor", rulings.RuleOnVampire, (), fixed, endings=endings))
    found.append(fate.ruling(state.dead, "Destroy" if state.vampire else "Kill"))
    outcome = Choice("outcome", "Outcome", options(("down", "torpor", "destroyed")))
    answer = Action(
        "rule_on_vampire", "Hurt past Incapacitated", rulings.RuleOnVampire, (outcome,),
        endings=(Ending("rouse", field="outcome", only=("torpor",)),),
    )  # fmt: skip
    return [answer, *(replace(action, group="Overrule", ruling=True) for action in found)]


WEAPONS = soaking.weapons(
    DAMAGE,
    Fist="bashing",
    Club="bashing",
    Blade="lethal",
    Gun="lethal",
    Claws="aggravated",
    Silver="lethal",
)

_HAZARD = Button("Hazard…", "menu", (("group", HAZARDS),), opens=True, shortcut="z")
CONTROLS = Controls(
    amounts=soaking.AMOUNT_BUTTONS,
    refresh="refresh",
    roll_all=dice.RollAll(),
    leftovers=dice.LEFTOVERS,
    groups=("Wounds", HAZARDS, "Rage", "Willpower", "Blood", GEAR, "Overrule"),
    submenus=(Submenu(HAZARDS, (HAZARDS,)),),
    board=(OTHER_HIT, _HAZARD),
    standing=(HEAL, _HAZARD, "shift", POOLS_BUTTON),
)


def board_buttons(state: State, house: House) -> tuple[Button, ...]:
    return (
        *[garou.BOARD_SHIFT] * shapes.can_shift(state),
        *pools.buttons(state.pools, regaining=False),
        *turns.buttons(house),
    )
