"""Limits that hold alike in every system."""

import pytest

from rules import SYSTEMS, Refusal
from rules.core.records import Record


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_with_twelve_conditions_one_can_be_renewed_but_no_other_added(system):
    state, house, add = system.new_state({}), system.house_type(), system.commands["add_condition"]
    for name in [*"abcdefghijkl", "a"]:
        state = system.apply(state, add(name=name), house).state
    assert len(state.conditions) == 12
    with pytest.raises(Refusal, match="at most 12 conditions"):
        system.apply(state, add(name="m"), house)


@pytest.mark.parametrize("key", ["minds_eye", "tabletop"])
@pytest.mark.parametrize("temporary", [-1, 100])
def test_a_file_with_an_impossible_temporary_rating_is_refused(key, temporary):
    system, record = SYSTEMS[key], Record("werewolf", "homid", pools={"rage": (5, temporary)})
    with pytest.raises(Refusal, match="Temporary Rage"):
        system.sheets.from_record(record, {})
