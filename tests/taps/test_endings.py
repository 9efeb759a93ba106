"""Whatever can be started with no signal can be ended with none."""

import json
from contextlib import suppress
from dataclasses import fields
from itertools import product

import pytest

from larp.forms import declared
from larp.history import verify
from larp.models import Chronicle
from larp.play.commands import powers
from larp.play.commands.powers import Known
from larp.taps.offline.endings import endings
from rules import SYSTEMS, Refusal
from rules.commands import JoinScene
from rules.core import codec
from rules.core.actions import Who
from rules.core.fields import Choice, Flag, Number, Text
from tests.play.outbox import Outbox
from tests.sept import text

TYPED = (" Blinded  By Ash ", "Sunlight", "Stake", "shock", "Unconscious", "torpor", "fire", "")
GIFTS = [
    {"source": "Curse", "condition": "Shock"},
    {"source": "Daze", "lasts": "rounds", "rounds": 2, "condition": "Dazed"},
    {"source": "Lullaby", "lasts": "scene", "condition": "Unconscious"},
    {"source": "Shell", "armor": 2},
]
# What follows from a wound or a death ends with healing, or by a ruling.
WOUNDING = {"hit", "fall", "go_down", "set_track", "set_hp", "set_blood", "deathblow", "kill"}
# The names of the commands that end something, wherever a system offers one.
ENDS = ("End", "Remove", "Wake")


def chronicle_of(key):
    chronicle = Chronicle(system_key=key, stored_house=codec.dump(SYSTEMS[key].house_type()))
    if chronicle.system.powers:
        usual = {"on": "self", "lasts": "once", "reminder": ""}
        chronicle.stored_presets = {"gifts": [{"condition": "", **usual, **each} for each in GIFTS]}
    return chronicle


def every_power(chronicle):
    """Each as its receiver is sent it. What one does to her track ends with healing."""
    if (offered := chronicle.system.powers) is None:
        return [], []
    items = {n: item for each in offered.lists for n, item in chronicle.presets(each).items()}
    usable = (item for item in items.values() if powers.can_be_used(chronicle, offered, item))
    known = [
        Known(item["source"], {**item, "on": "self", "damage": 0, "x_most": 0}) for item in usable
    ]
    return known, [powers.as_action(offered, each.item) for each in known]


def typed_in(field):
    match field:
        case Number(name="damage"):
            return [0]
        case Number():
            return [
                field.initial or max(field.lowest, 1),
                field.lowest,
                min(field.highest, 3),
                field.highest,
            ]
        case Choice():
            return [value for value, _ in field.options]
        case Flag():
            return [field.initial, not field.initial]
        case Text():
            return TYPED if field.required else TYPED[::-1]
    return [""]


def taps(action):
    """The least that its form takes, and then each other value of each field."""
    least = {
        each.name: "" if isinstance(each, Number) and not each.required else typed_in(each)[0]
        for each in action.fields
    }
    others = ({each.name: value} for each in action.fields for value in typed_in(each))
    return [least, *(least | other for other in others)]


def send(system, state, action, tap):
    values = {}
    for name, field in declared.form_fields(action.fields).items():
        if field.required and tap.get(name, "") == "":
            raise Refusal(f"{name} is required.", code="required")
        values[name] = field.to_python(tap.get(name, ""))
    values = declared.values(action.fields, values) | dict(action.fixed)
    values |= {"anyway": action.ruling, "luck": "1"}
    known = {field.name for field in fields(action.command)}
    command = codec.build(action.command, {name: values[name] for name in known & set(values)})
    return system.apply(state, command, system.house_type()).state


def offered(system, state):
    return {action.key: action for action in system.actions(state, system.house_type())}


def lasting(system, state):
    """By the menu's endings, and by the state in case one has none."""
    menu = [action for action in offered(system, state).values() if action.group]
    found = {action.key for action in menu if action.command.__name__.startswith(ENDS)}
    for part in ("conditions", "running", "armor", "gifts"):
        found |= {f"{part}: {each.name}" for each in getattr(state, part, ())}
    found |= {f"burns: {each.kind}" for each in getattr(state, "burns", ())}
    flags = ("breath", "touching_silver", "disease", "strained", "asleep", "cared_for", "torpor")
    held = {part: getattr(state, part, None) for part in flags}
    held["care"] = getattr(state, "care", "untreated") != "untreated"
    held["armor dice"] = getattr(state.sheet, "armor", 0)
    held["silver"] = hasattr(state, "silver") and any(vars(state.silver).values())
    return found | {part for part in held if held[part]}


def characters(system):
    """Each kind: unhurt, hurt, down, and at each question on the way."""
    house = system.house_type()
    for kind in system.sheets.kinds:
        state = system.apply(system.new_state(kind.sheet), JoinScene("a"), house).state
        yield state
        hit = offered(system, state)[system.controls.hit]
        for amount, damage in product((2, 7, 9, 20), ("lethal", "aggravated")):
            blow = taps(hit)[0] | {"amount": amount, "lethal": amount, "source": "Axe"}
            blow |= {"damage": damage, "soaked": 0}
            with suppress(Refusal):
                yield from answered(system, send(system, state, hit, blow), 3)


def answered(system, state, depth):
    if state.dead:
        return
    yield state
    prompts = system.describe(state, system.house_type(), staff=True).prompts
    for button in prompts[0].buttons[:1] if prompts and depth else ():
        action = offered(system, state)[button.action]
        with suppress(Refusal):
            after = send(system, state, action, taps(action)[0] | dict(button.values))
            yield from answered(system, after, depth - 1)


def buttons(ending, tap):
    """As the browser makes them."""
    while ending:
        name = tap.get(ending["field"]) or ending["name"]
        if name and name in ending.get("only", [name]):
            yield ending["action"], name
        ending = ending.get("also")


def left_by(system, state, action, tap, ending):
    """What it started that its ending did not end. None if it started nothing."""
    try:
        after = send(system, state, action, tap)
    except Refusal:
        return None
    started = lasting(system, after) - lasting(system, state)
    if getattr(after, "incapacitated", False):
        # Her wounds have put her out.
        started -= {"wake"}
    if not started:
        return None
    for key, name in buttons(ending, tap):
        # From the state before, since the start may still be waiting.
        with suppress(Refusal):
            after = send(system, after, offered(system, state)[key], {"name": name})
    return started & lasting(system, after)


@pytest.mark.parametrize("key", SYSTEMS)
def test_whatever_is_started_is_ended_by_the_ending_that_it_declares(key):
    chronicle = chronicle_of(key)
    system, faults, tried, declaring = chronicle.system, {}, set(), set()
    known, using = every_power(chronicle)
    for state in dict.fromkeys(characters(system)):
        actions = offered(system, state)
        table = json.loads(json.dumps(endings(chronicle, actions.values(), known)))
        declaring |= set(table)
        for action in (*actions.values(), *(using if using and not state.marks else ())):
            assert {each.action for each in action.endings} <= set(actions)
            for tap in () if action.key in WOUNDING else taps(action):
                left = left_by(system, state, action, tap, table.get(action.key))
                if left is not None:
                    tried.add(action.key)
                if left:
                    faults[action.key] = tap, left
    assert faults == {}
    assert declaring == tried


@pytest.mark.parametrize("key", SYSTEMS)
def test_an_ending_stays_out_of_the_menu_and_asks_for_nothing_but_a_name(key):
    system = SYSTEMS[key]
    keys = {
        ending.action
        for state in characters(system)
        for action in offered(system, state).values()
        for ending in action.endings
    }
    for kind in system.sheets.kinds:
        for action in map(offered(system, system.new_state(kind.sheet)).__getitem__, keys):
            assert (action.group, action.ruling) == ("", False)
            assert action.who is not Who.ASKER
            assert {field.name for field in action.fields} <= {"name"}


def test_a_player_is_given_only_the_endings_that_she_may_press():
    chronicle = chronicle_of("minds_eye")
    actions = offered(chronicle.system, chronicle.system.new_state({})).values()
    known = powers.known(chronicle, chronicle.system.new_state({}), ["luna's armor", "Curse"])
    hers = endings(chronicle, (a for a in actions if a.who is not Who.STAFF), known)
    assert {ending["action"] for ending in hers.values()} == {"end_gift"}
    assert hers["power:luna's armor"] == {"action": "end_gift", "name": "Luna’s Armor", "field": ""}
    assert not {"berserk", "power:Curse", "power:Mother’s Touch"} & set(hers)


def test_naming_what_only_a_ruling_ends_still_needs_a_reason(sept):
    sept.storyteller.does("hit", "Marta", lethal=9)
    reply = sept.storyteller.send("end_condition", "Marta", name="Scar pending")
    assert "Only a ruling ends" in text(reply)


def test_sunlight_is_started_and_ended_by_taps_that_both_arrive_late(sept):
    sept.edit_sheet("Ash", kind="vampire")
    ending = endings(
        sept.chronicle, offered(sept.chronicle.system, sept.find("Ash").state).values()
    )
    outbox = Outbox(sept, sept.admin)
    outbox.tap("sunlight", "Ash")
    outbox.next_round()
    for action, name in buttons(ending["sunlight"], {}):
        outbox.tap(action, "Ash", name=name)
    for _ in range(4):
        sept.next_round()

    outbox.arrives()
    assert (sept.chronicle.waiting.count(), sept.marks("Ash")) == (2, "")
    outbox.settle()
    sept.next_round()
    assert not sept.find("Ash").state.has("in sunlight")
    assert sept.marks("Ash") == "A" * sept.chronicle.house.sunlight_levels
    assert list(verify.faults()) == []
