"""The actions, standing buttons and editable lists that Mind's Eye puts on the screens."""

from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from rules.core.actions import I_WAS_HIT, Action, Button, Controls, PresetList, Who
from rules.core.fields import Choice, Flag, Number, Someone, Text, options
from rules.minds_eye import armor, conditions, death, extra_levels, rulings, traits
from rules.minds_eye.falling import Fall
from rules.minds_eye.healing import Heal
from rules.minds_eye.hit import HEAVIEST_HIT, Hit, PainTest
from rules.minds_eye.house import House
from rules.minds_eye.rage_heal import FrenzyTest, RageHeal
from rules.minds_eye.scars import CHOP_GRADES, ScarChop
from rules.minds_eye.state import Layer, State
from rules.minds_eye.track import MARK_NAMES, MOST_BOXES
from rules.parts import fate, pools
from rules.parts.conditions import EndCondition
from rules.wod import garou, marks

OWNER = Who.OWNER
FEW = (1, 2, 3, 4, 5)


DAMAGE = tuple(
    Number(name, name.title(), 0, HEAVIEST_HIT, blank=0, quick=FEW)
    for name in reversed(MARK_NAMES.values())
)
HIT_FLAGS = (Flag("silver", "Silver"), Flag("ignores_armor", "Ignores armor"))
HEAL_FLAGS = (
    Flag("supernatural", "Supernatural", True),
    Flag("reaches_aggravated", "Heals aggravated", True),
)
HEAL_LEVELS = Number("levels", "Levels", 1, MOST_BOXES, required=True, quick=FEW)
CHOP = (Choice("chop", "The chop", options(CHOP_GRADES), quick=True),)

# fmt: off
ALWAYS = (
    Action(
        "hit", "Hit", Hit,
        (*HIT_FLAGS, *DAMAGE, Text("source", "Weapon or cause"),
         Someone("attacker", "Attacker", staff_only=True)),
        who=OWNER, group="Wounds", several=True, presets="weapons",
        help="After the challenge and any soak.",
    ),
    Action(
        "heal", "Heal", Heal,
        (Text("source", "Gift or source", required=True), *HEAL_FLAGS, HEAL_LEVELS,
         Someone("healer", "Healer", staff_only=True)),
        who=Who.ASKER, group="Wounds", several=True, presets="gifts",
    ),
    Action(
        "deathblow", "Deathblow", death.Deathblow,
        (Someone("attacker", "Attacker", help="Leave it empty for someone not on the board."),
         Flag("interfered", "Someone interfered")),
        group="Wounds",
    ),
    Action(
        "ignore_pain", "Ignore pain this round", conditions.IgnorePain,
        who=OWNER, group="Willpower", several=True,
    ),
    Action(
        "ignore_penalties", "Ignore penalties for the scene", conditions.IgnorePenalties,
        (Text("source", "Gift or source", "Resist Pain"),), group="Gifts and armor", several=True,
    ),
    Action(
        "add_levels", "Add Healthy levels", extra_levels.AddLevels,
        (Text("source", "Gift or Skin armor", required=True),
         Number("levels", "Levels", 1, extra_levels.MOST_EXTRA_LEVELS, required=True, quick=FEW)),
        group="Gifts and armor", several=True, help="Of several, only the best counts.",
    ),
    Action(
        "wear_armor", "Put on armor", armor.WearArmor,
        (Text("name", "Item"), Choice("layer", "Layer", options(get_args(Layer)), "clothing"),
         Number("rating", "Levels", 1, armor.BEST_RATING, required=True, quick=FEW)),
        group="Gifts and armor", several=True,
    ),
    Action(
        "refresh", "Refresh", traits.Refresh,
        (Flag("rage", "Rage", True), Flag("willpower", "Willpower", True),
         Flag("stamina", "Stamina traits", True), Flag("armor", "Armor")),
        group="Gifts and armor", several=True,
    ),
    Action(
        "add_condition", "Add a condition", rulings.AddCondition,
        (Text("name", "Condition", required=True, longest=30,
              help="Frenzy, staggered, shock, unconscious, or one of your own."),),
        group="Overrule", several=True, ruling=True,
    ),
)
ANSWERS = (
    Action("fall", "Fall", Fall, who=OWNER),
    Action("rage_heal_scar", "Scar chop", ScarChop, CHOP, (("scar", "rage_heal"),), OWNER),
    Action("fight_scar", "Scar chop", ScarChop, CHOP, (("scar", "fight"),), OWNER),
    Action("frenzy", "Frenzy", FrenzyTest, (), (("frenzied", True),), OWNER),
    Action("no_frenzy", "No frenzy", FrenzyTest, (), (("frenzied", False),), OWNER),
    Action("test_lost", "Test lost", PainTest, (), (("lost", True),), OWNER),
    Action("test_passed", "Test won or tied", PainTest, (), (("lost", False),), OWNER),
    Action(
        "last_box", "The last box", death.DecideLastBox,
        (Choice("fate", "What happens",
                (("dies", "Dies"), ("out", "Out of action"), ("fights_on", "Fights on"))),),
    ),
    *fate.ANSWERS,
    Action(
        "last_act", "Last act", death.LastAct,
        (Text("act", "The last act", required=True, longest=500),),
        who=OWNER, help="It costs one Willpower.",
    ),
    Action("no_last_act", "No last act", death.NoLastAct, who=OWNER),
)
# fmt: on


def actions(state: State, house: House) -> tuple[Action, ...]:
    """All that could make sense for her. The rules, not this list, refuse and say why."""
    return (
        *ALWAYS,
        *_shifter_actions(state, house),
        *pools.actions(state.pools),
        *_trait_actions(state, house),
        *_ending_actions(state),
        *_overrulings(state),
        *ANSWERS,
    )


def _shifter_actions(state: State, house: House) -> list[Action]:
    if not state.shifter:
        return []
    left = traits.stamina_left(state, house)
    trait = (Choice("trait", "Stamina trait", options(left), left[0]),) if left else ()
    waive = (*trait, Flag("free", "Waive the cost"))
    return [
        garou.SHIFT,
        Action("rage_heal", "Rage-Heal", RageHeal, trait, who=OWNER, group="Rage"),
        Action(
            "rage_heal_anyway", "Rage-Heal anyway", RageHeal, waive, group="Overrule", ruling=True
        ),
    ]


def _trait_actions(state: State, house: House) -> list[Action]:
    found = []
    held = traits.stamina_traits(state, house) or ()
    for trait_command, verb, names in (
        (traits.SpendTrait, "Spend", held),
        (traits.RegainTrait, "Regain", state.traits_spent),
    ):
        for name in dict.fromkeys(names):
            key, fixed = f"{trait_command.verb}:{name}", (("trait", name),)
            found.append(Action(key, f"{verb} {name}", trait_command, (), fixed, OWNER, "Stamina"))
    return found


def _ending_actions(state: State) -> list[Action]:
    group = "Gifts and armor"
    found = []
    if state.gifts:
        gift = Choice("source", "Gift", options(g.name for g in state.gifts), state.gifts[0].name)
        drop = Flag("drop_marks", "Drop the marks that it held", help="If not, they slide down.")
        label = "End extra levels"
        found.append(Action("end_levels", label, extra_levels.EndLevels, (gift, drop), group=group))
    if state.armor:
        item = Choice("name", "Item", options(item.name for item in state.armor), quick=True)
        found.append(
            Action("refill_armor", "Refill armor", armor.RefillArmor, group=group, several=True)
        )
        found.append(
            Action("remove_armor", "Take off armor", armor.RemoveArmor, (item,), group=group)
        )
    for held in state.conditions:
        key, fixed = f"end:{held.name}", (("name", held.name),)
        label = f"End “{held.name}”"
        found.append(Action(key, label, EndCondition, (), fixed, group="Wounds", several=True))
    return found


def _overrulings(state: State) -> list[Action]:
    overruling = partial(Action, group="Overrule", ruling=True)
    found = [marks.setting(state.marks, rulings.TRACK_GUIDE)]
    labels = {
        rulings.UNCONSCIOUS: "Wake",
        rulings.DYING: "Stop dying",
        rulings.SCAR_PENDING: "No scar for this fight",
    }
    found += [
        overruling(f"end:{name}", labels[name], EndCondition, fixed=(("name", name),))
        for name in rulings.endable(state)
        if name in labels
    ]
    return [*found, fate.ruling(state.dead)]


CONTROLS = Controls(
    hit="hit",
    weapons="weapons",
    refresh="refresh",
    groups=("Wounds", "Rage", "Willpower", "Stamina", "Gifts and armor", "Overrule"),
    board=(
        Button("Other hit…", "hit", opens=True, shortcut="o"),
        Button("Heal…", "heal", opens=True, shortcut="h"),
    ),
)


def buttons(state: State) -> tuple[Button, ...]:
    return I_WAS_HIT, *[garou.SHIFT_BUTTON] * state.shifter, Button("Ignore pain", "ignore_pain")


def _weapon_summary(weapon: Mapping[str, Any]) -> str:
    parts = [f"{weapon[name]} {name}" for name in MARK_NAMES.values() if weapon.get(name)]
    flags = [flag.label.lower() for flag in HIT_FLAGS if weapon.get(flag.name)]
    return ", ".join([" + ".join(parts), *flags]) if parts else ""


def _gift_summary(gift: Mapping[str, Any]) -> str:
    limits = {"reaches_aggravated": "not aggravated", "supernatural": "mundane"}
    return ", ".join([f"heals {gift['levels']}", *(limits[k] for k in limits if not gift.get(k))])


PRESETS = (
    PresetList(
        "weapons",
        "Weapons",
        (Text("source", "Name", required=True, longest=24), *DAMAGE, *HIT_FLAGS),
        (
            {"source": "Fist", "bashing": 1},
            {"source": "Knife", "lethal": 1},
            {"source": "Gun", "lethal": 2},
            {"source": "Wolf bite", "lethal": 1},
            {"source": "Claws", "aggravated": 2},
            {"source": "Fire", "aggravated": 1},
            {"source": "Club", "bashing": 2},
            {"source": "Sword", "lethal": 2},
            {"source": "Silver", "lethal": 2, "silver": True},
        ),
        _weapon_summary,
    ),
    PresetList(
        "gifts",
        "Healing Gifts",
        (Text("source", "Name", required=True, longest=24), HEAL_LEVELS, *HEAL_FLAGS),
        (
            {
                "source": "Mother’s Touch",
                "levels": 1,
                "supernatural": True,
                "reaches_aggravated": True,
            },
            {"source": "Medical care", "levels": 1},
        ),
        _gift_summary,
    ),
)
