"""The actions and standing buttons that Mind's Eye puts on the screens."""

from dataclasses import replace
from functools import cache, partial

from rules.core.actions import (
    HEAL,
    I_WAS_HIT,
    OTHER_HIT,
    POOLS_BUTTON,
    Action,
    Button,
    Controls,
    Ending,
    Figure,
    Leftovers,
    Who,
    ending_by_name,
)
from rules.core.fields import Choice, Flag, Number, Someone, Text, options
from rules.minds_eye import (
    armor,
    conditions,
    costs,
    death,
    extra_levels,
    gifts,
    power_figures,
    power_lists,
    powers,
    rulings,
    running_gifts,
    scenes,
    shifting,
    trait_actions,
    trait_lists,
    traits,
)
from rules.minds_eye.armor_list import ARMOR, BEST_RATING, LAYER
from rules.minds_eye.conditions import FOX_FRENZY, FRENZY, Frenzy
from rules.minds_eye.falling import Fall
from rules.minds_eye.healing import Heal
from rules.minds_eye.hit import Hit, PainTest
from rules.minds_eye.house import House
from rules.minds_eye.rage_heal import FrenzyTest, RageHeal
from rules.minds_eye.scars import CHOP_GRADES, ScarChop
from rules.minds_eye.state import Ask, State
from rules.minds_eye.track import MOST_BOXES
from rules.minds_eye.trait_actions import TRAITS
from rules.minds_eye.vampire import actions as vampire_actions
from rules.minds_eye.vampire.torpor import TORPOR
from rules.minds_eye.weapons import (
    DAMAGE,
    FEW,
    HIT_FLAGS,
    IN_HAND,
    NATURAL,
    WEAPONS,
    damage_in_words,
)
from rules.parts import fate, pools, turns
from rules.parts.conditions import END, EndCondition, ended_as, name_field
from rules.wod import garou, marks

OWNER = Who.OWNER

HEAL_LEVELS = Number("levels", "Levels", 1, MOST_BOXES, required=True, quick=FEW)
CHOP = (Choice("chop", "Rock-paper-scissors", options(CHOP_GRADES), quick=True),)

_frenzy = partial(
    Action,
    command=Frenzy,
    who=OWNER,
    group="Rage",
    several=True,
    applies=lambda state: not (state.human or conditions.helpless(state)),
)
_FRENZIES = (
    _frenzy("berserk", "Berserk frenzy", fixed=(("fox", False),), endings=ended_as(FRENZY)),
    _frenzy("fox", "Fox frenzy", fixed=(("fox", True),), endings=ended_as(FOX_FRENZY)),
)
_END_LEVELS = ending_by_name("end_named_levels", "End extra levels", extra_levels.EndNamedLevels)
_TAKE_OFF = ending_by_name("take_off_armor", "Take off armor", armor.RemoveArmor)


# fmt: off
@cache
def _always(has_blood: bool, vampire: bool) -> tuple[Action, ...]:
    gift, group = power_lists.word(has_blood), powers.POWERS.group
    paid, every_cost = costs.of_kind(has_blood), power_figures.POOL_COSTS
    refills = [Flag(pool, pool.title(), True) for pool in ("rage", "gnosis", "willpower")]
    refills += [Flag("blood", "Blood")] * has_blood
    lasts = replace(power_figures.DURATION, options=power_figures.DURATION.options[:-1])
    return (
        Action(
            "hit", "Hit", Hit,
            (*HIT_FLAGS, *DAMAGE, Text("source", "Weapon or cause", longest=80),
             Someone("attacker", "Attacker", staff_only=True), replace(NATURAL, from_preset=True),
             # What a player says of a hit on her never changes what another holds.
             *(replace(each, from_preset=True, staff_only=True) for each in IN_HAND)),
            who=OWNER, group="Wounds", several=True, presets="weapons",
            suits=lambda weapon: bool(damage_in_words(weapon)),
            help="After the challenge and any soak.",
        ),
        Action(
            "heal", "Heal", Heal,
            (replace(power_figures.NAME, label=f"{gift} or source"), *power_figures.HEAL_FLAGS,
             HEAL_LEVELS,
             Someone("healer", "Healer", staff_only=True,
                     help=f"Whoever is named pays for a {gift}, once for each healed."),
             *(replace(each, from_preset=True) for each in (*every_cost, power_figures.ON))),
            who=Who.ASKER, group="Wounds", several=True, presets="gifts",
            suits=partial(powers.only_heals, paid), applies=lambda state: state.marks,
            likely=True,
        ),
        Action(
            "use_gift", f"A {gift} of your own making", gifts.UseGift,
            (power_figures.NAME, *paid, lasts, power_figures.ROUNDS, *power_figures.USUAL_EFFECTS,
             Someone("healer", "Used by", help="Leave it empty if it is used on oneself.")),
            group=group, several=True, submit="Use it",
            endings=(Ending(powers.END.key, field="source"), *ended_as(field="condition")),
        ),
        *(() if vampire else _FRENZIES),
        Action(
            "deathblow", "Deathblow", death.Deathblow,
            (Someone("attacker", "Attacker", help="Leave it empty for someone not on the board."),
             Flag("interfered", "Someone interfered")),
            group="Wounds", applies=lambda state: state.incapacitated or state.torpor, likely=True,
        ),
        Action(
            "ignore_pain", "Ignore wound penalties this round", conditions.IgnorePain,
            who=OWNER, group="Willpower", several=True, likely=True,
            endings=ended_as(conditions.WILLPOWER),
        ),
        Action(
            "ignore_penalties", "Ignore penalties for the scene", conditions.IgnorePenalties,
            (Text("source", f"{gift} or source", "" if vampire else "Resist Pain"),),
            group=group, several=True,
            applies=lambda state: state.marks and not state.has(conditions.PAINLESS),
            endings=ended_as(conditions.PAINLESS),
        ),
        Action(
            "add_levels", "Add Healthy levels", extra_levels.AddLevels,
            (Text("source", f"{gift} or Skin armor", required=True),
             Number("levels", "Levels", 1, extra_levels.MOST_EXTRA_LEVELS, required=True,
                    quick=FEW)),
            group=group, several=True, help="Of several, only the best counts.",
            endings=(Ending(_END_LEVELS.key, field="source"),),
        ),
        Action(
            "wear_armor", "Put on armor", armor.WearArmor,
            (Text("name", "Item"), LAYER,
             Number("rating", "Levels", 1, BEST_RATING, required=True, quick=FEW)),
            group=group, several=True, presets=ARMOR.key,
            endings=(Ending(_TAKE_OFF.key, armor.UNNAMED, "name"),),
        ),
        Action(
            "refresh", "Refresh", traits.Refresh,
            (*refills, Flag("stamina", "Traits and Abilities", True), Flag("armor", "Armor")),
            group=group, several=True, applies=traits.anything_spent,
        ),
        Action(
            "add_condition", "Add a condition", rulings.AddCondition,
            (name_field("Frenzy, staggered, shock, unconscious, or one of your own."),
             Flag("stops", "It stops them acting"), Flag("lasting", "It outlasts the scene"),
             Number("rounds", "Rounds", 1, power_figures.MOST_ROUNDS, quick=FEW)),
            help="Rounds count this one. With none, it lasts for the scene.",
            group="Wounds", several=True, endings=ended_as(field="name"),
        ),
    )


CHOPS = (
    Action("rage_heal_scar", "Throw for the scar", ScarChop, CHOP, (("scar", "rage_heal"),), OWNER),
    Action("fight_scar", "Throw for the scar", ScarChop, CHOP, (("scar", "fight"),), OWNER),
)
ANSWERS = (
    Action("fall", "Decline the Rage-Heal", Fall, who=OWNER),
    Action(
        "frenzy", "Frenzy", FrenzyTest, (), (("frenzied", True),), OWNER, endings=ended_as(FRENZY)
    ),
    Action("no_frenzy", "No frenzy", FrenzyTest, (), (("frenzied", False),), OWNER),
    Action(
        "test_lost", "Test lost", PainTest, (), (("lost", True),), OWNER,
        endings=(*ended_as(conditions.SHOCK), *ended_as(conditions.STAGGERED)),
    ),
    Action("test_passed", "Test won or tied", PainTest, (), (("lost", False),), OWNER),
    Action(
        "last_box", "The last box", death.DecideLastBox,
        (Choice("fate", "What happens", death.LAST_BOX_FATES),),
        endings=ended_as(conditions.OUT_OF_ACTION),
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
        *_always(state.has_blood, state.vampire),
        *_shifter_actions(state, house),
        *pools.actions(state.pools),
        *(vampire_actions.actions(state) if state.has_blood else ()),
        *(() if state.vampire else turns.actions(state, "Rage", her_own="rage" in state.pools)),
        *trait_actions.actions(state, house),
        *_ending_actions(state, house),
        *_overrulings(state),
        # She may owe one from before she was a vampire.
        *(() if state.vampire and not state.questions else CHOPS),
        *ANSWERS,
    )


def _shifter_actions(state: State, house: House) -> list[Action]:
    if not state.shifter:
        return []
    left = [each.name for each in trait_lists.stamina_left(state, house) or ()]
    trait = (Choice("trait", "Stamina trait", options(left), left[0]),) if left else ()
    if house.rage_heal_costs == "test":
        trait = (Choice("test", "The Rage test", options(("won", "lost")), quick=True),)
    waive = (Flag("free", "Waive the cost"), *trait)
    return [
        shifting.action(state),
        Action(
            "rage_heal", "Rage-Heal", RageHeal, trait, who=OWNER, group="Rage",
            applies=_offered_rage_heal, likely=True,
        ),
        Action(
            "rage_heal_anyway", "Rage-Heal anyway", RageHeal, waive, group="Overrule", ruling=True,
            applies=_down_with_no_offer,
        ),
    ]  # fmt: skip


def _offered_rage_heal(state: State) -> bool:
    return bool(state.asked(Ask.RAGE_HEAL))


def _down_with_no_offer(state: State) -> bool:
    return state.incapacitated and not _offered_rage_heal(state)


def _ending_actions(state: State, house: House) -> list[Action]:
    group = powers.POWERS.group
    ending = partial(Action, command=running_gifts.EndGift, who=OWNER, group=group, several=True)
    found = [
        ending(f"end_gift:{name}", f"End {name}", fixed=(("name", name),), likely=True)
        for name in (gift.name for gift in state.running)
    ]
    if state.gifts:
        names = options(each.name for each in state.gifts)
        gift = Choice("source", power_lists.word(state.has_blood), names, state.gifts[0].name)
        drop = Flag(
            "drop_marks",
            "Remove the wounds in those levels",
            help="If not, they move down the track.",
        )
        label = "End extra levels"
        found.append(Action("end_levels", label, extra_levels.EndLevels, (gift, drop), group=group))
    if state.sheet.armor:
        label = "Put the sheet’s armor back on"
        found.append(Action("put_back_on", label, armor.PutBackOn, group=group, several=True))
    if worn := armor.worn(state, house):
        item = Choice("name", "Item", options(item.name for item in worn), quick=True)
        found.append(
            Action("refill_armor", "Refill armor", armor.RefillArmor, group=group, several=True)
        )
        found.append(
            Action("remove_armor", "Take off armor", armor.RemoveArmor, (item,), group=group)
        )
    for name in (held.name for held in state.conditions):
        key, label, fixed = f"end:{name}", f"End “{name}”", (("name", name),)
        found.append(
            Action(key, label, EndCondition, (), fixed, group="Wounds", several=True, likely=True)
        )
    return [*found, END, powers.END, _END_LEVELS, _TAKE_OFF]


def _overrulings(state: State) -> list[Action]:
    overruling = partial(Action, group="Overrule", ruling=True)
    found = [marks.setting(state.marks, rulings.TRACK_GUIDE)]
    labels = {
        rulings.UNCONSCIOUS: "Wake",
        rulings.DYING: "Stop dying",
        TORPOR: "Rouse from torpor",
        rulings.SCAR_PENDING: "No scar for this fight",
    }
    found += [
        overruling(f"end:{name}", labels[name], EndCondition, fixed=(("name", name),))
        for name in rulings.endable(state)
        if name in labels and not state.has(name)
    ]
    return [*found, fate.ruling(state.dead)]


_GIFT = Button("Gift…", "powers", opens=True, shortcut="i")
CONTROLS = Controls(
    refresh="refresh",
    damage=tuple((each.name, (each.name,)) for each in DAMAGE),
    leftovers=Leftovers("Drop them all", scenes.LetLapse(), scenes.MAY_LAPSE),
    groups=(
        "Wounds",
        "Rage",
        "Gnosis",
        "Blood",
        "Willpower",
        *trait_actions.MENU.groups,
        powers.POWERS.group,
        "Overrule",
    ),
    submenus=(trait_actions.MENU,),
    board=(OTHER_HIT, HEAL, _GIFT),
    standing=(HEAL, _GIFT, "shift", POOLS_BUTTON),
    figure=Figure("declare", "On a tie"),
)


def buttons(state: State, house: House) -> tuple[Button, ...]:
    extra = [turns.EXTRA_ACTION] * bool(state.turn and "rage" in state.pools)
    if state.has_blood:
        return I_WAS_HIT, *vampire_actions.buttons(state, house)
    return I_WAS_HIT, *extra


def board_buttons(state: State, house: House) -> tuple[Button, ...]:
    return (
        *pools.buttons(tuple(pool for pool in state.pools if pool in ("rage", "willpower"))),
        *(pools.buttons(("gnosis",), regaining=False) if "gnosis" in state.pools else ()),
        *(() if state.sheet.traits is None else _TRAIT_BUTTONS),
        *(_SHIFTER_BUTTONS if state.shifter else ()),
        *(() if state.vampire else turns.buttons(house)),
        *(vampire_actions.board_buttons(state, house) if state.has_blood else ()),
    )


_TRAIT_BUTTONS = (
    Button("Trait −1", "lose_trait", shortcut="c"),
    Button("Traits…", "menu", (("group", TRAITS),), opens=True, shortcut="C"),
)
_SHIFTER_BUTTONS = (
    garou.BOARD_SHIFT,
    Button("Berserk", "berserk", shortcut="z"),
    Button("Fox", "fox", shortcut="Z"),
)


PRESETS = (WEAPONS, ARMOR, *powers.POWERS.lists)
