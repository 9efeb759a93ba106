"""The property suite that every rule system passes. It knows only the shared interface."""

import copy
import json
import os
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from rules import SYSTEMS, Refusal
from rules.commands import DAY, Downtime, JoinScene, LeaveScene, PassTime
from rules.core import codec, relevance
from rules.core.fields import Someone
from rules.core.outcome import CHALLENGE, OBJECTION, WAIVED
from rules.core.topics import PENALTY
from rules.parts.challenges import hits_taken
from rules.parts.doers import ByAnother
from tests.conftest import everything
from tests.rules import strategies
from tests.rules.invariants import AFTER_DOWNTIME, INVARIANTS

HISTORIES = int(os.environ.get("SCARBOOK_TEST_HISTORIES", "80" if everything() else "25"))


def subjects(system, house):
    return {subject for topic in system.topics(house) for subject in topic.subjects}


def states_stay_valid_and_can_be_shown(system, result, house):
    INVARIANTS[system.key](result.state, house)
    if system.turns:
        assert bool(result.state.turn) == (house.turns and result.state.in_fight)
    keys = {action.key for action in system.actions(result.state, house)}
    assert all(label and text for label, text in system.sheets.details(result.state, house))
    told = {s: system.describe(result.state, house, staff=s, round=3) for s in (True, False)}
    # A live sheet relies on this, to describe her only once.
    assert told[True].prompts or told[True] == told[False]
    for staff, description in told.items():
        ids = [prompt.id for prompt in description.prompts]
        assert len(set(ids)) == len(ids)
        assert {b.action for prompt in description.prompts for b in prompt.buttons} <= keys
        assert {prompt.subject for prompt in description.prompts} <= subjects(system, house)
        fatal = [tag.fatal for tag in description.tags]
        assert fatal == sorted(fatal, reverse=True)
        assert "None" not in " ".join(pool.in_words for pool in description.pools)
        assert set(description.subjects) <= subjects(system, house)
        assert "{" not in system.explain(result.notes, staff=staff, names={})
    for cause in system.blame.befell:
        blows = system.blame.find(cause, [result.notes, result.notes]).blows
        assert all(blow.amount or blow.attacker for blow in blows)


def a_refusal_gives_a_reason_and_changes_nothing(system, state, command, refusal, house):
    assert not command.stands, refusal
    assert refusal.reason.endswith(".")
    assert not (command.anyway and refusal.can_overrule)
    assert not refusal.can_overrule or refusal.subject in subjects(system, house)
    with pytest.raises(Refusal) as again:
        system.apply(state, command, house)
    assert again.value.reason == refusal.reason


def states_and_commands_survive_json(system, state, command, result, house):
    def stored(document):
        return json.loads(json.dumps(document))

    assert codec.load(stored(codec.dump(state)), system.state_type) == state
    assert codec.load(stored(codec.dump(house)), system.house_type) == house
    reloaded = codec.load_command(stored(codec.dump_command(command)), system)
    assert codec.dump_command(reloaded) == codec.dump_command(command)
    if not isinstance(result, Refusal):
        assert system.apply(state, reloaded, house) == result


def time_adds_up(system, state, house, first, second):
    start = system.apply(state, PassTime(first), house)
    rest = system.apply(start.state, PassTime(second, new_round=True), house)
    whole = system.apply(state, PassTime(first + second, new_round=True), house)
    assert (rest.state, start.scars + rest.scars) == (whole.state, whole.scars)


def nothing_happens_before_the_next_change(system, state, house):
    wait = system.time.next_change(state, house)
    if wait is None:
        assert system.apply(state, PassTime(365 * DAY), house).state == state
    elif wait > 1:
        assert system.apply(state, PassTime(wait - 1), house).notes == ()


def the_forecast_is_what_rest_does(system, state, house):
    def hurt_after(seconds):
        rested = system.apply(state, system.time.between_games.command(seconds), house).state
        return system.describe(rested, house, staff=True).marked

    whole_in = system.describe(state, house, staff=True).whole_in
    if whole_in is None:
        assert hurt_after(3650 * DAY)
    elif whole_in:
        assert not hurt_after(whole_in)
        assert whole_in == 1 or hurt_after(whole_in - 1)


def shown(system, state, house, staff=True):
    return system.describe(state, house, staff=staff)


def typed_names_leave_the_systems_own_buttons_alone(system, state, house):
    def operations(state):
        actions = system.actions(state, house)
        assert len({action.key for action in actions}) == len(actions)
        return {action.key: (action.command, action.fixed) for action in actions}

    before = operations(state)
    for name in {key.partition(":")[2] for key in before} - {""}:
        with suppress(Refusal):
            typed = system.apply(state, system.commands["add_condition"](name), house).state
            after = operations(typed)
            assert all(after[key] == before[key] for key in before.keys() & after.keys())


def every_action_in_the_menu_can_be_judged(system, state, house):
    judged = {
        action.key: relevance.for_all(system, [state], action, house)
        for action in system.actions(state, house)
        if action.group
    }
    alive = not shown(system, state, house).dead
    assert (judged[system.controls.hit] >= relevance.Relevance.APPLIES) == alive


def an_offer_warns_of_its_lapse_and_of_a_death(system, state, house):
    actions = {action.key: action for action in system.actions(state, house)}
    wait = system.time.next_change(state, house)
    later = system.apply(state, PassTime(wait), house) if wait else None
    lapses = later and any(note.rule == "offer_lapses" for note in later.notes)
    offers = [prompt for prompt in shown(system, state, house, staff=False).prompts if prompt.id]
    on_the_board = {prompt.id: prompt.text for prompt in shown(system, state, house).prompts}
    assert not lapses or any("The offer expires" in offer.text for offer in offers)
    for offer in (each for each in offers if not each.owed_roll):
        for word in ("Declining", "The offer expires", "death"):
            assert (word in offer.text) == (word in on_the_board[offer.id])
        for button in (each for each in offer.buttons if not each.opens):
            action = actions[button.action]
            command = codec.build(action.command, dict([*action.fixed, *button.values]))
            with suppress(Refusal):
                notes = system.apply(state, command, house).notes
                assert "death" in offer.text or all(n.rule != "death_proposed" for n in notes)


def an_early_leaver_takes_no_more_into_downtime_than_one_who_stayed(system, state, house):
    def after_a_week(scene_ended):
        left = system.apply(state, LeaveScene(scene_ended), house).state
        rested = system.apply(left, system.time.between_games.command(7 * DAY), house).state
        told = shown(system, rested, house)
        return told.headline, told.levels, [tag.text for tag in told.tags]

    assert after_a_week(scene_ended=False) == after_a_week(scene_ended=True)


def no_state_refuses_a_challenge(system, state, house, challenge):
    """Whichever side she is on. It takes one action at most, and only its wound marks her."""
    attacking = (replace(each, receives=False) for each in challenge.pairings)
    for command in (replace(challenge, receives=True), *attacking):
        result = system.apply(state, command, house)
        INVARIANTS[system.key](result.state, house)
        rules = [note.rule for note in result.notes]
        assert rules.count(CHALLENGE) == len(command.attackers)
        assert (OBJECTION if command.anyway else WAIVED) not in rules
        if state.turn:
            acts = command.takes_actions and (not command.receives or command.defending.attack)
            assert len(result.state.turn.ended - state.turn.ended) <= bool(acts)
        if not (hits_taken(command) or (command.gift and command.lands)):
            assert shown(system, result.state, house).levels == shown(system, state, house).levels


class History(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.system, self.entries = system, 0

    @initialize(data=st.data())
    def create(self, data):
        self.house = data.draw(strategies.houses(self.system))
        self.state = data.draw(strategies.states(self.system, self.house))
        if self.system.turns and self.house.turns:
            self.state = self.system.apply(self.state, JoinScene("a", True), self.house).state

    @rule(data=st.data(), first=strategies.times, second=strategies.times)
    def play(self, data, first, second):
        system, state, house = self.system, self.state, self.house
        self.entries += 1
        command = data.draw(strategies.commands(system, state, house))
        command, before = replace(command, origin=f"e{self.entries}"), copy.deepcopy(state)
        try:
            result = system.apply(state, command, house)
        except Refusal as refusal:
            result = refusal
        assert state == before, "the caller's state was changed in place"
        states_and_commands_survive_json(system, state, command, result, house)
        if isinstance(result, Refusal):
            a_refusal_gives_a_reason_and_changes_nothing(system, state, command, result, house)
            return
        self.state = now = result.state
        states_stay_valid_and_can_be_shown(system, result, house)
        time_adds_up(system, now, house, first, second)
        nothing_happens_before_the_next_change(system, now, house)
        the_forecast_is_what_rest_does(system, now, house)
        typed_names_leave_the_systems_own_buttons_alone(system, now, house)
        every_action_in_the_menu_can_be_judged(system, now, house)
        an_offer_warns_of_its_lapse_and_of_a_death(system, now, house)
        an_early_leaver_takes_no_more_into_downtime_than_one_who_stayed(system, now, house)
        if system.challenges:
            challenge = replace(data.draw(strategies.challenges(system)), origin="trial")
            no_state_refuses_a_challenge(system, now, house, challenge)
        if command.verb == Downtime.verb and system.key in AFTER_DOWNTIME:
            assert AFTER_DOWNTIME[system.key](state, now)


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_property_holds_through_any_history(key):
    widely = settings(max_examples=HISTORIES, stateful_step_count=30)
    run_state_machine_as_test(lambda: History(SYSTEMS[key]), settings=widely)


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_house_rule_shows_in_the_rules_in_words(key):
    system = SYSTEMS[key]
    usual = system.house_type()
    assert PENALTY in subjects(system, usual)
    for field in system.house_fields:
        house = replace(usual, **dict([field.only_for] if field.only_for else []))
        for value in set(strategies.some_values(field)) - {getattr(house, field.name)}:
            assert system.topics(replace(house, **{field.name: value})) != system.topics(house)


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_board_button_works_for_everyone_who_has_an_action_of_that_name(key):
    system = SYSTEMS[key]
    house = system.house_type()
    sheets = [kind.sheet for kind in system.sheets.kinds]
    sheets += [{"kind": "other", "forms": "Wolf 4"}] * (key == "tabletop")
    states = [system.new_state(sheet) for sheet in sheets]
    buttons = {each for state in states for each in shown(system, state, house).board_buttons}
    for state, button in product(states, buttons):
        named = {a.key for a in system.actions(state, house) if a.label == button.label.strip("…")}
        assert not named or button.action in named


@pytest.mark.parametrize("key", SYSTEMS)
def test_whoever_is_named_as_doing_something_is_checked(key):
    """A hit is exempt, since it is often entered after its attacker has fallen in turn."""
    system = SYSTEMS[key]
    naming = [
        action.command
        for action in system.actions(system.new_state({}), system.house_type())
        if action.key != system.controls.hit and any(isinstance(f, Someone) for f in action.fields)
    ]
    assert naming
    assert all(issubclass(command, ByAnother) for command in naming)
