"""A vampire's own actions and buttons."""

from dataclasses import replace
from functools import partial

from rules.core.actions import Action, Button, Who
from rules.minds_eye import conditions, rulings
from rules.minds_eye.state import State
from rules.minds_eye.vampire import blood
from rules.minds_eye.vampire.healing import HealWithBlood
from rules.parts import pools, turns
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
CELERITY = _own("celerity", "Celerity", turns.BuyAction)

_HEAL = Button("Blood heal", "heal_with_blood")
_CELERITY = Button("Celerity", "celerity")


def actions(state: State) -> tuple[Action, ...]:
    return *ACTIONS, *[CELERITY] * bool(state.turn)


def buttons(state: State) -> tuple[Button, ...]:
    return _HEAL, *[_CELERITY] * bool(state.turn and blood.has_celerity(state))


def board_buttons(keeps_turns: bool) -> tuple[Button, ...]:
    celerity = [replace(_CELERITY, shortcut="X")] * keeps_turns
    return *pools.buttons(("blood",)), replace(_HEAL, shortcut="k"), *celerity
