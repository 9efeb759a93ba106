import pytest

from rules import Refusal
from rules.commands import EditSheet
from rules.tabletop import TABLETOP
from rules.tabletop.shapes import TakeShape
from rules.wod.soaking import Hit

HOUSE = TABLETOP.house_type()
FOMOR = {
    "kind": "other",
    "stamina": 2,
    "soaks": "bashing",
    "forms": "War form: 6 Aggravated; Rat 1",
}


def after(*commands):
    state = TABLETOP.new_state(FOMOR)
    for command in commands:
        state = TABLETOP.apply(state, command, HOUSE).state
    return state


@pytest.mark.parametrize(
    ("form", "damage", "dice"),
    [
        *[(None, "bashing", [2]), (None, "lethal", []), ("War form", "aggravated", [6])],
        *[("Rat", "bashing", [1]), ("Rat", "lethal", [])],
    ],
)
def test_each_form_has_its_own_soak(form, damage, dice):
    state = after(*[TakeShape(form)] * bool(form), Hit(3, damage, ask=True))
    assert [check.pool for check in state.owed] == dice


@pytest.mark.parametrize("changes", [{"forms": "Rat 1"}, {"kind": "vampire"}])
def test_she_leaves_a_form_that_her_sheet_no_longer_has(changes):
    state = after(TakeShape("War form"), EditSheet(changes), Hit(1, "bashing", ask=True))
    assert state.owed[0].pool == 2


@pytest.mark.parametrize(
    ("forms", "error"),
    [("Wolf", "Write each form as"), ("Wolf 4, wolf 2", "Two forms"), ("Wolf 40", "from 1 to 15")],
)
def test_forms_that_cannot_be_read_are_refused(forms, error):
    with pytest.raises(Refusal, match=error):
        TABLETOP.new_state({**FOMOR, "forms": forms})


def test_a_roll_says_that_her_wounds_take_nothing_from_it():
    state = after(Hit(5, "lethal"), Hit(1, "bashing", ask=True))
    (prompt,) = TABLETOP.describe(state, HOUSE, staff=False).prompts
    assert prompt.text.endswith("2 dice at difficulty 6. Wounds take no dice from this roll.")
