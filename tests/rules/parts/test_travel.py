"""What one state takes along is what another gets, in every system."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import SYSTEMS, Refusal
from rules.classic import CLASSIC
from rules.commands import EditSheet
from rules.core.travel import Arrive, ComeHome
from rules.minds_eye import MINDS_EYE, Hit, House
from rules.minds_eye.extra_levels import AddLevels
from tests.rules import strategies


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@given(data=st.data())
def test_whatever_play_has_left_arrives_and_comes_home(system, data):
    house = system.house_type()
    state = data.draw(strategies.states(system, house))
    for _ in range(8):
        try:
            state = system.apply(
                state, data.draw(strategies.commands(system, state, house)), house
            ).state
        except Refusal:
            continue
    sheet, wounds = system.sheets.values(state), system.travel.wounds_of(state)
    guest = system.apply(system.new_state({}), Arrive("Home", sheet, wounds), house).state
    at_home = system.apply(system.new_state(sheet), ComeHome("Away", wounds=wounds), house).state
    assert system.travel.wounds_of(guest) == system.travel.wounds_of(at_home) == wounds
    assert not system.describe(at_home, house, staff=True).dead


def test_boxes_from_a_gift_stay_behind():
    state = MINDS_EYE.new_state({})
    for command in (AddLevels("Skin", 3), Hit(lethal=10)):
        state = MINDS_EYE.apply(state, command, House()).state
    assert MINDS_EYE.travel.wounds_of(state) == {"marks": "L" * 9}


def test_a_ghoul_who_is_human_again_travels_as_a_human():
    ghoul = MINDS_EYE.new_state({"kind": "ghoul", "blood": 4})
    human = MINDS_EYE.apply(ghoul, EditSheet({"kind": "human"}), House()).state
    assert MINDS_EYE.new_state(MINDS_EYE.sheets.values(human)).sheet.kind == "human"


def test_a_point_lost_away_is_lost_at_home():
    house, back = CLASSIC.house_type(), ComeHome("Away", wounds={"points_lost": ["stamina"]})
    assert CLASSIC.apply(CLASSIC.new_state({"stamina": 4}), back, house).state.stamina == 3
