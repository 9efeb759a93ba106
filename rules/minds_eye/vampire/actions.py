"""A vampire's or a ghoul's own actions and buttons."""

from dataclasses import replace
from functools import partial

from rules.core.actions import Action, Button, Ending, Who
from rules.minds_eye import conditions, rulings
from rules.minds_eye.house import House
from rules.minds_eye.state import State
from rules.minds_eye.vampire import celerity
from rules.minds_eye.vampire.healing import HealWithBlood
from rules.parts import pools
from rules.parts.conditions import ended_as

BLOOD = "Blood"

_own = partial(Action, who=Who.OWNER, group=BLOOD, several=True)


def _frenzy(key: str, label: str, name: str) -> Action:
    return _own(
        key, label, conditions.Frenzy, (), (("fox", name == conditions.ROTSCHRECK),),
        applies=lambda state: not conditions.helpless(state), endings=ended_as(name),
    )  # fmt: skip


def _suffering(key: str, label: str, name: str) -> Action:
    return Action(
        key, label, rulings.AddCondition, (), (("name", name),), group="Wounds", several=True,
        applies=lambda state: not state.has(name), endings=ended_as(name),
    )  # fmt: skip


ACTIONS = (
    _own("heal_with_blood", "Heal with Blood", HealWithBlood, likely=True),
    _own("heal_aggravated", "Heal an aggravated wound", HealWithBlood, (), (("aggravated", True),)),
    _frenzy("vampire_frenzy", "Frenzy", conditions.FRENZY),
    _frenzy("rotschreck", "Rötschreck", conditions.ROTSCHRECK),
    _suffering("stake", "Stake", conditions.STAKED),
    _suffering("sunlight", "Sunlight", conditions.SUNLIGHT),
)
CELERITY = _own(
    celerity.BUTTON.action, celerity.BUTTON.label, celerity.UseCelerity,
    endings=(Ending("end_gift", celerity.BUTTON.label),),
)  # fmt: skip

_HEAL = Button("Blood heal", "heal_with_blood")


def actions(state: State) -> tuple[Action, ...]:
    """A ghoul has only Celerity."""
    return *(ACTIONS if state.vampire else ()), CELERITY


def buttons(state: State, house: House) -> tuple[Button, ...]:
    is_quick = bool(state.turn and celerity.level(state, house))
    return *[_HEAL] * state.vampire, *[celerity.BUTTON] * is_quick


def board_buttons(state: State, house: House) -> tuple[Button, ...]:
    heal = [replace(_HEAL, shortcut="k")] * state.vampire
    return (
        *pools.buttons(("blood",)),
        *heal,
        *[replace(celerity.BUTTON, shortcut="X")] * house.turns,
    )
