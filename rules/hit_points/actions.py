"""The actions, standing buttons and weapon table that this system puts on the screens."""

from collections.abc import Mapping
from typing import Any, get_args

from rules.core.actions import (
    HELPER,
    I_WAS_HIT,
    OTHER_HIT,
    Action,
    Button,
    Controls,
    Ending,
    Figure,
    Who,
)
from rules.core.fields import Choice, Field, Flag, Number, Someone, Text
from rules.core.presets import PresetList
from rules.hit_points import bleeding, knockout, rulings, treatment
from rules.hit_points.hit import HEAVIEST_HIT, Hit, hp_range
from rules.hit_points.state import DEAD_AT, GRAPPLED, MOST_HP, House, State, WoundKind
from rules.parts import conditions, fate, paper_downtime
from rules.parts.doers import HEALER

KINDS = tuple((kind, kind.replace("_", "-").capitalize()) for kind in get_args(WoundKind))
WEAPON = (
    Number("least", "Least HP", 1, HEAVIEST_HIT, from_preset=True),
    Number("most", "Most HP", 1, HEAVIEST_HIT, from_preset=True, help="Empty for no limit."),
    Flag("blunt", "Non-lethal", from_preset=True),
)


def _needs_treating(state: State) -> bool:
    return bool(state.lost or state.wounds or state.unconscious)


# fmt: off
ALWAYS = (
    Action(
        "hit", "Hit", Hit,
        (Choice("kind", "Wound", (("usual", "As the weapon"), *KINDS), "usual", spread=True),
         Flag("close_range", "Close range: a vital hit does the weapon’s most"),
         Number("amount", "HP", 1, HEAVIEST_HIT, quick=(1, 2, 3, 4, 5)),
         Text("source", "Another weapon or cause"), *WEAPON,
         Someone("attacker", "Attacker", staff_only=True)),
        who=Who.OWNER, group="Wounds", several=True, presets="weapons",
        help="Tap a weapon. For another amount in its range, type that first.",
    ),
    Action(
        "knockout", "Knockout result", knockout.Knockout,
        (conditions.minutes_field("Minutes out", "until woken"),
         Number("damage", "HP lost to the blow", 0, HEAVIEST_HIT, blank=0),
         Choice("result", "Result", (("out", "Knocked out"), ("failed", "Fails")), quick=True)),
        group="Holds and conditions", help=knockout.NEEDS,
        applies=lambda state: not state.unconscious, endings=(Ending("wake", "knockout"),),
    ),
    Action(
        "hold", "Hold", conditions.AddCondition,
        (conditions.minutes_field("Minutes", "until you end it"),),
        (("name", GRAPPLED),), group="Holds and conditions",
        applies=lambda state: not state.has(GRAPPLED), endings=conditions.ended_as(GRAPPLED),
    ),
    conditions.adding("Holds and conditions", "useless arm"),
    Action(
        "magic", "Heal by magic", treatment.HealByMagic,
        (Number("hp", "HP healed", 0, HEAVIEST_HIT, blank=0),
         Flag("closes_wounds", "Closes every wound, even a critical one", True), HEALER),
        group="Overrule", ruling=True, applies=_needs_treating,
    ),
    Action("aid_helps", "First Aid helps", treatment.RuleOnFirstAid, fixed=(("helps", True),)),
    Action("aid_fails", "It does not help", treatment.RuleOnFirstAid, fixed=(("helps", False),)),
    *fate.ANSWERS,
)
PAPER = Action(
    "from_paper", "From paper", rulings.FromPaper,
    (Number("hp", "HP at the end", DEAD_AT + 1, MOST_HP), paper_downtime.DAYS),
    help="Whoever you give a figure is left stable. Everyone else stays as they were.",
)
# fmt: on


def actions(state: State, house: House) -> tuple[Action, ...]:
    set_hp = Number("hp", "HP", DEAD_AT, state.sheet.max_hp, state.hp, required=True)
    found = [
        _treat(state),
        Action("set_hp", "Set the HP", rulings.SetHP, (set_hp,), group="Overrule", ruling=True),
        fate.ruling(state.dead),
    ]
    if state.bleeding:
        rate = Number(
            "minutes", "Minutes for each HP", 1, conditions.LONGEST_MINUTES, required=True
        )
        fields = (*_which_wound(state, "all", "Every wound"), rate)
        found.append(Action("rate", "Bleeding rate", bleeding.SetBleeding, fields, group="Wounds"))
    group = "Holds and conditions"
    waking = group if state.unconscious else ""
    found.append(Action("wake", "Wake", rulings.Wake, group=waking, several=True, likely=True))
    return (*ALWAYS, *found, *conditions.endings(state, group))


def _treat(state: State) -> Action:
    fields = (
        *_which_wound(state, "worst", "The one that needs it most"),
        HEALER,
        Flag("dressing", "Has something to staunch with"),
        Choice("skill", "Treatment", tuple(treatment.SKILLS.items()), quick=True),
    )
    return Action(
        "treat", "Treat", treatment.Treat, fields, who=Who.ASKER, group="Wounds",
        applies=_needs_treating, likely=True,
    )  # fmt: skip


def _which_wound(state: State, default: str, label: str) -> tuple[Field, ...]:
    wounds = ((default, label), *((wound.id, wound.label) for wound in state.wounds))
    return (Choice("wound", "Wound", wounds, default, staff_only=True),) if state.wounds[1:] else ()


_TREAT = Button("Treat…", "treat", opens=True, shortcut="h")
CONTROLS = Controls(
    refresh="",
    damage=(("", ("amount", "least")),),
    groups=("Wounds", "Holds and conditions", "Overrule"),
    board=(OTHER_HIT, _TREAT),
    standing=(
        _TREAT,
        Button("First Aid", "treat", (("skill", "first_aid"),), shortcut="i"),
        Button("Grapple…", f"{HELPER}grapple", opens=True, shortcut="g"),
        Button("Knockout…", f"{HELPER}knockout", opens=True, shortcut="k"),
    ),
    figure=Figure("grapple", "Grapple"),
)
BUTTONS = I_WAS_HIT, Button("Treat someone", "treat", opens=True)


def _weapon_summary(weapon: Mapping[str, Any]) -> str:
    if not weapon.get("least") or (weapon.get("most") or HEAVIEST_HIT) < weapon["least"]:
        return ""
    return hp_range(weapon) + (", non-lethal" if weapon.get("blunt") else "")


WEAPONS = PresetList(
    "weapons",
    "Weapons",
    (Text("source", "Name", required=True, longest=24), *WEAPON),
    tuple(
        {"source": source, "least": least, "most": most, "blunt": blunt}
        for source, least, most, blunt in (
            ("Trained fist", 1, 1, True),
            ("Club", 1, 1, True),
            ("Dagger", 1, 1, False),
            ("Small sword", 1, 2, False),
            ("Large sword", 2, 2, False),
            ("Handgun", 2, 3, False),
            ("Rifle", 3, 4, False),
            ("Shotgun", 4, 4, False),
            ("Grenade", 5, 5, False),
            ("Explosive", 5, None, False),
        )
    ),
    _weapon_summary,
)
