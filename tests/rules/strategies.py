"""Any house, sheet and command, drawn from what a system declares."""

from dataclasses import fields, replace
from functools import cache

from hypothesis import strategies as st

from rules.commands import (
    DAY,
    EditSheet,
    EndFight,
    EndNight,
    EndRound,
    JoinScene,
    LeaveScene,
    PassTime,
    StartFight,
)
from rules.core import codec
from rules.core.challenges import OVERBID
from rules.core.fields import Choice, Flag, Names, Number, Tally, Text
from rules.parts.challenges import RESULTS
from rules.parts.turns import LineUp, MoveTurn, PassTurn, SwitchTurns, TypePlace

times = st.integers(1, 20) | st.integers(1, 700) | st.integers(1, 3 * DAY)
seldom = st.sampled_from([False] * 6 + [True])
AWAY, BACK_AGAIN = LeaveScene(round_left="a/1/1"), JoinScene("a", True, round="a/1/1")
scene_commands = (
    st.sampled_from([*[EndRound()] * 3, StartFight(), EndFight()])
    | st.builds(PassTime, times)
    | st.builds(JoinScene, st.sampled_from("ab"), st.booleans(), st.booleans())
    | st.builds(LeaveScene, st.booleans(), st.booleans(), seldom)
    | st.sampled_from([LineUp(), MoveTurn(1), MoveTurn(0, True, (-1,)), TypePlace(3), EndNight()])
    | st.sampled_from([SwitchTurns(), PassTurn((1,)), PassTurn((), (0,), True), AWAY, BACK_AGAIN])
)
KINDS = [*["hit", "answer", "any", "scene"] * 4, *["power"] * 3, "sheet", "downtime", "paper"]
# She may have none of them. A side has one Ability at most.
ABILITIES = ("abilities:Brawl", "abilities:Dodge", "abilities:Catch 22")
RETESTS = (OVERBID, "willpower:", "luck:Luck", "power:Might", "power:Awe", "power:Catch 22")
# For the fields in which only certain names do anything.
NAMES = {
    "abilities": ("Brawl", "Brawl", "Dodge", "Melee"),
    "merits": ("Luck", "Lucky"),
    "known_gifts": (
        "Razor Claws",
        "Spirit of the Fray",
        "Fortitude 2",
        "Might",
        "Celerity 5",
        "Awe",
    ),
    "weapons": ("Sword", "Fang (+2, 1 aggravated, Melee)"),
    "armor": ("Chain", "Ballistic vest", "Shield (1, barrier)"),
}
# What a chronicle may have done to its lists.
OWN_LISTS = {
    "armor": [{"name": "Catch 22", "layer": "barrier", "rating": 2}],
    "gifts": [
        {"source": "Razor Claws", "on": "self", "lasts": "always", "healthy": 1, "traits": -9},
        {"source": "Catch 22", "same_as": "Spirit of the Fray"},
    ],
}


def some_values(field):
    match field:
        case Number():
            start = field.lowest if field.lowest >= 0 else (field.initial or 0) - 2
            # The largest first, since Hypothesis favours the first and small hits do little.
            some = range(min(field.highest, start + 4), start - 1, -1)
            return [*some, *([] if field.required else [field.blank] * 2)]
        case Flag():
            return [False, True]
        case Choice():
            return [value for value, _ in field.options]
        case Text(name="forms"):
            return ["", "War form 6 aggravated, Wolf 4", "Wolf 1 bashing"]
        case Text():
            return [field.initial or "x", "LLAB", "AAN", "A" * 7, "unconscious", "torpor"]
        case Tally():
            usual = field.initial or NAMES.get(field.name, ("Robust", "Robust", "Rugged"))
            bare = [3, 0] if field.or_number else []
            return [usual, ("Robust", "Torpor"), *bare, *[None] * (not field.required)]
        case Names():
            return [NAMES.get(field.name, ("Razor Claws", "Catch 22")), ("Catch 22",), None]
    return [""]


def values(field):
    some = st.sampled_from(some_values(field))
    if isinstance(field, Tally) and field.initial:
        items = st.sampled_from([*field.initial, "Torpor"])
        return some | st.lists(items, min_size=1, max_size=12).map(tuple)
    return some


@cache
def filled(*declared):
    return st.fixed_dictionaries({field.name: values(field) for field in declared})


def houses(system):
    changed = filled(*system.house_fields).map(lambda own: codec.build(system.house_type, own))
    found = st.just(system.house_type()) | changed
    if system.houses:
        found |= st.sampled_from([house for _, house in system.houses.bases.values()])
        found |= found.map(lambda house: system.houses.with_lists(house, OWN_LISTS))
    # The switch for turns is on the board, so it is no house field.
    return found.map(lambda house: replace(house, turns=True)) | found if system.turns else found


def states(system, house):
    return st.builds(system.new_state, filled(*system.sheets.fields(house)), seldom)


@st.composite
def powers(draw, offered):
    """A shipped one, as whoever uses it or whoever receives it is sent it."""
    item = draw(st.sampled_from([item for each in offered.lists for item in each.defaults]))
    given = draw(filled(*offered.asks(item))) | {"anyway": draw(seldom)}
    if item["on"] != "self":
        pays = draw(seldom)
        given |= {"healer": "another", "pays": pays, "receives": not pays}
    return codec.build(offered.command, {**item, **given, "renews": draw(st.booleans())})


@cache
def played_as_challenges(system):
    shipped = (item for each in system.powers.lists for item in each.defaults)
    return [item for item in shipped if system.challenges.category_of(item)]


@st.composite
def sides(draw, system, armed):
    (weapons,) = (each for each in system.presets if each.key == system.controls.weapons)
    attacks = st.sampled_from([each for each in weapons.defaults if weapons.summary(each)])
    ability = draw(st.lists(st.sampled_from(ABILITIES), max_size=1))
    return {
        "attack": draw(attacks) if armed else None,
        "retests": ability + draw(st.lists(st.sampled_from(RETESTS), max_size=2, unique=True)),
        "extra_bids": draw(st.sampled_from([0, 0, 1, 9])),
        "trait": draw(st.sampled_from(["", "", "Robust", "Catch 22"])),
    }


@st.composite
def challenges(draw, system):
    """One that is well formed, whoever plays it. It is as either side is sent it."""
    rules, result = system.challenges, draw(st.sampled_from(list(RESULTS)))
    category, gift = draw(st.sampled_from([rules.categories[0], *rules.categories])), None
    if draw(st.sampled_from([False, False, True])):
        item = draw(st.sampled_from(played_as_challenges(system)))
        category = rules.category_of(item)
        gift = {**item, "x": draw(st.integers(0, item.get("x_most") or 0))}
    is_thrown, armed = result not in ("relented", "unopposed"), category == rules.categories[0]
    values = {
        "attacker": "one",
        "defender": "another",
        "category": category,
        "result": result,
        "tied": is_thrown and draw(seldom),
        "attacking": draw(sides(system, armed and not gift and not draw(seldom))),
        "defending": draw(sides(system, armed and is_thrown and draw(st.booleans()))),
        "gift": gift,
        "receives": draw(st.booleans()),
        "takes_actions": not draw(seldom),
        "anyway": draw(seldom),
    }
    if armed and not gift and (result == "lost" or not values["defending"]["attack"]):
        results = draw(st.lists(st.sampled_from(list(RESULTS)), max_size=2))
        values["strikes_at"] = "one"
        values["mob"] = [
            {"attacker": f"other-{n}", "result": each, "attacking": draw(sides(system, True))}
            for n, each in enumerate(results)
        ]
    challenge = codec.build(rules.command, values)
    return challenge if challenge.receives else challenge.pairings[0]


@st.composite
def commands(draw, system, state, house):
    actions = {action.key: action for action in system.actions(state, house)}
    prompts = system.describe(state, house, staff=True).prompts
    buttons = [button for prompt in prompts for button in prompt.buttons]
    match draw(st.sampled_from(KINDS + ["challenge"] * 4 * bool(system.challenges))):
        case "challenge":
            return draw(challenges(system))
        case "hit":
            action = actions[system.controls.hit]
        case "answer" if buttons:
            button = draw(st.sampled_from(buttons))
            action = actions[button.action]
            if not button.opens:
                return codec.build(action.command, dict([*action.fixed, *button.values]))
        case "any":
            action = actions[draw(st.sampled_from(list(actions)))]
        case "power" if system.powers:
            return draw(powers(system.powers))
        case "paper":
            action = system.sheets.paper
        case "sheet":
            return EditSheet(draw(filled(draw(st.sampled_from(system.sheets.fields(house))))))
        case "downtime":
            asked = (*system.time.between_games.for_all, *system.time.between_games.for_each(state))
            given = {**draw(filled(*asked)), "seconds": draw(times)}
            return codec.build(system.time.between_games.command, given)
        case _:
            command = draw(scene_commands)
            return command if command.verb in system.commands else PassTime(draw(times))
    luck = {"luck": str(draw(st.integers(0, 999)))}
    given = draw(filled(*action.fields)) | dict(action.fixed) | luck
    known = {field.name for field in fields(action.command)}
    command = codec.build(action.command, {key: given[key] for key in given.keys() & known})
    return replace(command, anyway=action.ruling or draw(seldom))
