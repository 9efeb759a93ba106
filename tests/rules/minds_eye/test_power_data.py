"""Every entry of powers.toml, and how its names are matched."""

import tomllib
from collections import Counter
from importlib.resources import files
from itertools import product

import pytest

from rules.core.fields import Choice, Flag, Number
from rules.minds_eye import MINDS_EYE
from rules.minds_eye.power_figures import FIELDS
from rules.minds_eye.power_lists import DISCIPLINES, GIFTS
from rules.minds_eye.running_gifts import EndGift
from tests.rules import invariants
from tests.rules.minds_eye.table import seven, using, vampire

TEXT = files("rules.minds_eye").joinpath("powers.toml").read_text("utf-8")
DATA = tomllib.loads(TEXT)
BY_NAME = {field.name: field for field in FIELDS[1:]}
# The keys that no form edits.
FINDING = {"also": list, "page": int, "discipline": str, "level": int}
FROM_NO_BOOK = {"Medical care"}
ENTRIES = [(listed, name) for listed in (GIFTS, DISCIPLINES) for name in DATA[listed.key]]


def fits(field, value):
    match field:
        case Number():
            return type(value) is int and field.lowest <= value <= field.highest
        case Flag():
            return type(value) is bool
        case Choice():
            return value in dict(field.options)
    return type(value) is str and 0 < len(value) <= field.longest


def able_to_pay(listed, marks=""):
    sheet = {"trait_count": 20, "social_traits": 20, "mental_traits": 20, "willpower": 20}
    if listed is GIFTS:
        return seven(marks, rage=20, gnosis=20, **sheet)
    return vampire(marks, generation=4, house={"turns": True}, **sheet)


def assert_valid(*fighters):
    for each in fighters:
        invariants.minds_eye(each.state, each.house)
        assert "{" not in each.working


def test_the_file_has_the_two_lists_and_explains_every_key_that_it_uses():
    assert DATA.keys() == {GIFTS.key, DISCIPLINES.key}
    heading = TEXT.partition("\n[")[0]
    used = {key for entries in DATA.values() for entry in entries.values() for key in entry}
    assert {key for key in used if f" {key}" not in heading} == set()


def test_every_entry_is_well_formed():
    for listed, name in ENTRIES:
        entry = DATA[listed.key][name]
        assert entry.keys() <= BY_NAME.keys() | FINDING.keys(), name
        for key, value in entry.items():
            fit = type(value) is FINDING[key] if key in FINDING else fits(BY_NAME[key], value)
            assert fit, (name, key)
        assert ("page" in entry) != (name in FROM_NO_BOOK), name
        assert ("discipline" in entry) == ("level" in entry) == (listed is DISCIPLINES), name
        assert ("rounds" in entry) == (entry.get("lasts") == "rounds"), name
        assert "condition" not in entry or entry.get("lasts", "once") != "once", name
        listed.check(listed.items({})[name])


@pytest.mark.parametrize(
    ("key", "needs"),
    [
        *[("x_paid_in", "x_most"), ("x_adds", "x_most"), ("against", "test"), ("retest", "test")],
        *[("stops", "condition"), ("bruised_stays", "painless"), ("damage", "damage_type")],
    ],
)
def test_no_figure_is_without_the_one_that_it_needs(key, needs):
    entries = ((name, DATA[listed.key][name]) for listed, name in ENTRIES)
    assert [name for name, entry in entries if key in entry and needs not in entry] == []


@pytest.mark.parametrize("listed", [GIFTS, DISCIPLINES], ids=lambda each: each.key)
def test_no_two_names_match(listed):
    names = (n for item in listed.defaults for n in (item["source"], *item.get("also", ())))
    assert [name for name, count in Counter(map(listed.match, names)).items() if count > 1] == []


def test_each_disciplines_levels_count_up_from_one():
    seen = Counter()
    for item in DISCIPLINES.defaults:
        seen[item["discipline"]] += 1
        assert item["level"] == seen[item["discipline"]], item["source"]


@pytest.mark.parametrize(("listed", "name"), ENTRIES, ids=[name for _, name in ENTRIES])
def test_it_can_be_used_and_ended(listed, name):
    item = listed.items({})[name]
    if item["lasts"] == "always":
        sheet = {"known_gifts": (name,)}
        assert_valid((seven(**sheet) if listed is GIFTS else vampire(**sheet)).rounds())
        return
    results = ("won", "lost") if "test" in item else ("",)
    for x, result in product({0, item.get("x_most", 0)}, results):
        user, command = able_to_pay(listed), using(item, x=x, result=result)
        target = user if item["on"] == "self" else able_to_pay(listed, "L")
        before = target.state
        user.do(command) if target is user else user.does(command, target)
        assert_valid(user, target)
        runs = result != "lost" and item["lasts"] != "once"
        assert target.running == [name] * runs
        assert bool(MINDS_EYE.powers.endings(item)) == (item["lasts"] != "once")
        if runs:
            assert_valid(target.do(EndGift(name)))
        after = target.state
        assert (after.boxes, after.armor, after.conditions) == (before.boxes, (), ())


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("mother's touch", "Mother’s Touch"),
        ("Mother\u02bcs Touch", "Mother’s Touch"),
        ("Theurge: MOTHER`S TOUCH", "Mother’s Touch"),
        ("The Falling Touch", "Falling Touch"),
        ("Ahroun: The Falling Touch", "Falling Touch"),
        ("Bastet: General: Sense Magic (basic)", "Sense Magic"),
        ("Leap of the Kangaroo", "Hare’s Leap"),
    ],
)
def test_a_name_matches_whatever_its_case_apostrophe_article_or_source(written, name):
    assert GIFTS.index({})[GIFTS.match(written)]["source"] == name
