"""The property suite that every rule system passes. It knows only the shared interface."""

import copy
import json
from dataclasses import fields, replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules import SYSTEMS, Refusal, codec
from rules.commands import (
    DAY,
    EditSheet,
    EndFight,
    EndRound,
    JoinScene,
    LeaveScene,
    PassTime,
    StartFight,
)
from rules.fields import Choice, Flag, Number, Tally, Text
from tests.rules.invariants import INVARIANTS

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
seeded = settings(
    max_examples=120,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

WAITS = st.one_of(st.integers(1, 20), st.integers(1, 700), st.integers(1, 3 * DAY))
SCENE_COMMANDS = st.one_of(
    st.builds(PassTime, WAITS),
    st.sampled_from([EndRound(), EndRound(), StartFight(), EndFight()]),
    st.builds(JoinScene, st.sampled_from("ab"), st.booleans(), st.booleans()),
    st.builds(LeaveScene, st.booleans()),
)


def values_for(field):
    match field:
        case Number():
            return st.integers(field.lowest, min(field.highest, field.lowest + 4))
        case Flag():
            return st.booleans()
        case Choice():
            return st.sampled_from([value for value, _ in field.options])
        case Text():
            return st.sampled_from([field.initial or "x", "LLAB", "A" * 9, "unconscious"])
        case Tally() if field.initial:
            names = st.sampled_from([*field.initial, "Torpor"])
            return st.just(field.initial) | st.lists(names, min_size=1, max_size=12).map(tuple)
        case Tally():
            return st.just(("Robust", "Robust", "Rugged"))
    return st.just("")


def filled(declared):
    return st.fixed_dictionaries({field.name: values_for(field) for field in declared})


def draw_command(draw, system, state, house):
    actions = {action.key: action for action in system.actions(state, house)}
    prompts = system.describe(state, house, staff=True).prompts
    buttons = [button for prompt in prompts for button in prompt.buttons]
    given_values = {}
    match draw(st.sampled_from([*["hit", "answer", "any", "scene"] * 3, "sheet", "downtime"])):
        case "hit":
            action = actions[system.controls.hit]
        case "answer" if buttons:
            button = draw(st.sampled_from(buttons))
            action, given_values = actions[button.action], dict(button.values)
        case "any":
            action = actions[draw(st.sampled_from(sorted(actions)))]
        case "sheet":
            return EditSheet(draw(filled([draw(st.sampled_from(system.sheet_fields(house)))])))
        case "downtime":
            asked = (*system.between_games.for_all, *system.between_games.for_each(state))
            values = {**draw(filled(asked)), "seconds": draw(WAITS)}
            return codec.build(system.between_games.command, values)
        case _:
            return draw(SCENE_COMMANDS.filter(lambda command: command.verb in system.commands))
    values = draw(filled(action.fields)) | dict(action.fixed) | given_values
    known = {field.name for field in fields(action.command)}
    command = codec.build(action.command, {key: values[key] for key in values.keys() & known})
    return replace(command, anyway=action.ruling or draw(st.integers(0, 5)) == 0)


def play(data, system):
    """Yield (state before, command, outcome or refusal, house) through a random history."""
    house = system.house_type()
    if data.draw(st.booleans()):
        house = codec.build(system.house_type, data.draw(filled(system.house_fields)))
    sheet = data.draw(filled(system.sheet_fields(house)))
    state = system.new_state(sheet, data.draw(st.integers(0, 6)) == 6)
    for number in range(data.draw(st.integers(8, 25))):
        command = replace(draw_command(data.draw, system, state, house), origin=f"e{number}")
        before = copy.deepcopy(state)
        try:
            result = system.apply(state, command, house)
        except Refusal as refusal:
            result = refusal
        assert state == before, "the caller's state was changed in place"
        yield state, command, result, house
        if not isinstance(result, Refusal):
            state = result.state


@every_system
@seeded
@given(data=st.data())
def test_states_stay_valid_and_can_be_shown(system, data):
    for _, _, result, house in play(data, system):
        if isinstance(result, Refusal):
            continue
        INVARIANTS[system.key](result.state, house)
        keys = {action.key for action in system.actions(result.state, house)}
        for staff in (True, False):
            description = system.describe(result.state, house, staff=staff, round=3)
            ids = [prompt.id for prompt in description.prompts]
            assert len(set(ids)) == len(ids)
            assert {b.action for prompt in description.prompts for b in prompt.buttons} <= keys
            assert "{" not in system.explain(result.notes, staff=staff, names={})


@every_system
@seeded
@given(data=st.data())
def test_a_refusal_gives_a_reason_and_a_ruling_lifts_those_that_it_may(system, data):
    for state, command, result, house in play(data, system):
        if not isinstance(result, Refusal):
            continue
        assert result.reason.endswith(".")
        assert not (command.anyway and result.can_overrule)
        # Nothing has changed, so asking again is refused in the same words.
        with pytest.raises(Refusal) as again:
            system.apply(state, command, house)
        assert again.value.reason == result.reason


@every_system
@seeded
@given(data=st.data())
def test_states_and_commands_survive_json(system, data):
    def stored(document):
        return json.loads(json.dumps(document))

    for state, command, result, house in play(data, system):
        assert codec.load(stored(codec.dump(state)), system.state_type) == state
        assert codec.load(stored(codec.dump(house)), system.house_type) == house
        reloaded = codec.load_command(stored(codec.dump_command(command)), system)
        assert codec.dump_command(reloaded) == codec.dump_command(command)
        if not isinstance(result, Refusal):
            assert system.apply(state, reloaded, house) == result


@every_system
@seeded
@given(data=st.data(), first=WAITS, second=WAITS)
def test_time_adds_up(system, data, first, second):
    for state, _, _, house in play(data, system):
        start = system.apply(state, PassTime(first), house)
        rest = system.apply(start.state, PassTime(second), house)
        whole = system.apply(state, PassTime(first + second), house)
        assert (rest.state, start.scars + rest.scars) == (whole.state, whole.scars)


@every_system
@seeded
@given(data=st.data())
def test_nothing_happens_before_the_next_change(system, data):
    for state, _, _, house in play(data, system):
        wait = system.next_change(state, house)
        if wait is None:
            assert system.apply(state, PassTime(365 * DAY), house).state == state
        elif wait > 1:
            assert system.apply(state, PassTime(wait - 1), house).notes == ()


@every_system
@seeded
@given(data=st.data())
def test_the_forecast_is_what_rest_does(system, data):
    def hurt_after(seconds):
        rested = system.apply(state, system.between_games.command(seconds), house).state
        levels = system.describe(rested, house, staff=True).levels
        return any(mark for level in levels for mark in level.boxes)

    for state, _, _, house in play(data, system):
        whole_in = system.describe(state, house, staff=True).whole_in
        if whole_in is None:
            assert hurt_after(3650 * DAY)
        elif whole_in:
            assert not hurt_after(whole_in)
            assert whole_in == 1 or hurt_after(whole_in - 1)
