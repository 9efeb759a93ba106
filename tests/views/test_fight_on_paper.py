"""A fight that goes on by pencil: what is printed, and what is entered afterwards."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from django.utils.html import strip_tags

from larp.history import verify
from larp.models import Side
from larp.play.scenes import cast, turns
from rules import Refusal
from rules.minds_eye import MINDS_EYE, House
from rules.minds_eye.paper import FromPaper
from tests.history.nights import downtime, from_paper
from tests.sept import fingerprint, text

DOV = {"rage": 5, "gnosis": 3, "trait_count": 7, "known_gifts": ("Razor Claws", "<b>Leap")}


def words(page):
    return " ".join(strip_tags(page).split())


@pytest.fixture
def fight(sept):
    """Dov has 7 traits, is in Crinos and holds a sword. Ash and Brenna have 3, and Marta none."""
    sept.create("Dov", DOV)
    teller, uuid = sept.storyteller, sept.find("Dov").uuid
    teller.does("add", characters=[uuid])
    teller.does("shift", "Dov", into="crinos")
    teller.does("wield", "Dov", source="Sword", traits=3)
    teller.does("spend_gnosis", "Dov")
    teller.does("power", "Dov", power="Razor Claws")
    sept.write(partial(cast.take_side, uuids=[uuid], side=Side.FOES))
    return sept


def test_the_cast_and_her_sheet_have_her_total_pools_and_gifts(fight):
    in_cast = fight.storyteller.reads("print_cast", fight.scene.uuid)
    sheet = fight.storyteller.reads("print_sheet", fight.find("Dov").uuid)
    for page in (in_cast, sheet):
        assert "On a tie, say 18 (Traits left 7, Crinos +8, Sword +3)" in words(page)
        assert "Gnosis ☐☐☒" in words(page)
        assert "Razor Claws for the scene" in words(page)
    assert "Dov Foes · Crinos, born Homid" in words(in_cast)
    assert "Gifts known Dov Razor Claws · Leap" in words(in_cast)
    assert "Razor Claws 1 Rage + an action, claws +1, the scene" in words(sheet)
    assert "Order of turns" not in in_cast


def test_a_gifts_name_stays_text(fight):
    for page in (("print_cast", fight.scene.uuid), ("print_sheets",)):
        assert b"&lt;b&gt;Leap" in fight.storyteller.get(fight.url(*page)).content


def test_the_cast_has_the_order_and_who_has_acted(fight):
    fight.write(partial(turns.switch, on=True))
    fight.write(partial(turns.end, slot_id=fight.slot("Dov")))
    page = fight.storyteller.reads("print_cast", fight.scene.uuid)
    order = re.search(r'"Order of turns">(.*?)</ol>', page, re.S)[1]
    assert re.findall(r"<li>(.*?)</li>", re.sub("</?(b|small)>", "", order)) == [
        "☒ Dov 15",
        "☐ Ash (up) 3",
        "☐ Brenna 3",
        "☐ Marta 0",
    ]


def test_gnosis_and_a_number_of_traits_are_entered_from_paper(sept):
    sept.create("Dov", DOV)
    uuid, url = sept.find("Dov").uuid, sept.url("paper")
    data = {"when": "2020-01-01T20:00", "reason": "The woods"}
    data |= {f"{uuid}-gnosis_spent": 2, f"{uuid}-traits_down": 3}
    previewed = fingerprint(text(sept.storyteller.post(url, data)))
    sept.storyteller.post(url, data | {"previewed": previewed})
    pools = {pool.label: pool.left for pool in sept.find("Dov").describe().pools}
    assert (pools["Gnosis"], pools["On a tie, say"]) == (1, 4)


def entered(*papers, **sheet):
    state = MINDS_EYE.new_state(sheet)
    for paper in papers:
        state = MINDS_EYE.apply(state, FromPaper(**paper), House()).state
    return sorted(state.traits_spent)


TRAITS = ("Robust", "Robust", "Quick", "Tough")


def test_the_number_includes_those_named_and_the_rest_spare_her_stamina():
    paper = {"traits_spent": ("Robust",), "traits_down": 3}
    assert entered(paper, physical_traits=TRAITS) == ["Quick", "Robust", "Tough"]
    assert entered(paper, {"traits_down": 0}, physical_traits=TRAITS) == []


@pytest.mark.parametrize(
    ("paper", "traits", "cause"),
    [
        ({"traits_down": 5}, TRAITS, "from 0 to 4"),
        ({"traits_down": 1, "traits_spent": ("Quick", "Tough")}, TRAITS, "from 2 to 4"),
        ({"traits_spent": ("Brawny",) * 3}, TRAITS, "No Brawny trait left"),
        ({"traits_spent": ("Lithe (Crinos)",)}, TRAITS, r"No Lithe \(Crinos\) trait left"),
        ({"traits_down": 1}, None, "lists no Physical trait"),
    ],
)
def test_a_number_that_cannot_be_is_refused(paper, traits, cause):
    with pytest.raises(Refusal, match=cause):
        entered(paper, physical_traits=traits)


def test_the_form_says_that_spending_is_in_all_and_shows_what_is_spent_now(sept):
    sept.storyteller.does("spend_rage", "Ash")
    page = words(sept.storyteller.reads("paper"))
    assert "Rage spent in all" in page
    assert re.search(r"Ash Now: Rage 3 of 4 Track", page)


def test_a_forms_trait_is_entered_by_name_and_is_missing_from_each_form_that_has_it(wall, sept):
    sept.storyteller.does("end_scene")
    wall.jumps(minutes=5)
    from_paper(sept, wall.now, Ash={"traits_spent": "brawny, Tireless (Crinos), Robust"})
    state = sept.find("Ash").state
    assert (state.traits_spent, state.form_traits_spent) == (("Robust",), ("Brawny", "Tireless"))
    sheet = words(sept.storyteller.reads("print_sheet", sept.find("Ash").uuid))
    assert "Crinos +8, total 8 Brawny ☐☒" in sheet
    assert "Lupus +5, total 6 Lithe ☐" in sheet

    wall.jumps(minutes=5)
    from_paper(sept, wall.now, Ash={"traits_spent": "Tireless"})
    state = sept.find("Ash").state
    assert (state.traits_spent, state.form_traits_spent) == (("Tireless",), ())


def test_a_number_takes_the_traits_of_the_form_that_she_was_in_first():
    crinos = replace(MINDS_EYE.new_state({"physical_traits": TRAITS}), form="crinos")
    state = MINDS_EYE.apply(crinos, FromPaper(traits_down=2), House()).state
    assert (state.traits_spent, len(state.form_traits_spent)) == ((), 2)
    state = MINDS_EYE.apply(state, FromPaper(traits_down=0), House()).state
    assert state.form_traits_spent == ()


WHOLE = {"social_traits": 5, "mental_traits": ("Alert", "Wily"), "merits": ("Lucky",)}
WHOLE |= {"abilities": ("Brawl", "Brawl", "Dodge")}


def test_social_and_mental_traits_abilities_and_luck_are_entered(wall, sept):
    sept.edit_sheet("Ash", **WHOLE)
    wall.jumps(minutes=5)
    row = {"social_spent": 2, "mental_spent": "wily", "abilities_spent": "Brawl 2", "luck_spent": 1}
    assert "No Brawl left" in from_paper(sept, wall.now, Ash={"abilities_spent": "Brawl 3"})
    from_paper(sept, wall.now, Ash=row)
    shown = sept.find("Ash").describe()
    left = {each.label: each.left for each in (*shown.bids, *shown.retests)}
    assert left == {"Physical": 3, "Social": 3, "Mental": 1, "Brawl": 0, "Dodge": 1, "Lucky": 2}
    assert "Now: Social 3 of 5, Mental 1 of 2, Brawl 0 of 2" in sept.storyteller.reads("paper")


def asked(sept, name):
    found = re.findall(rf'name="{sept.find(name).uuid}-(\w+)"', sept.storyteller.reads("paper"))
    return {each.removesuffix("_spent") for each in found} - {"superficial", "minor", "major"}


def test_each_is_asked_only_for_what_her_sheet_has(sept):
    sept.edit_sheet("Ash", **WHOLE)
    usual = {"marks", "rage", "willpower", "traits", "traits_down"}
    assert asked(sept, "Ash") == usual | {"social", "mental", "abilities", "luck"}
    assert (asked(sept, "Brenna"), asked(sept, "Marta")) == (usual, {"marks", "willpower"})


def test_only_those_with_blood_are_asked_about_it(wall, sept):
    wall.jumps(minutes=5)
    from_paper(sept, wall.now, Ash={"rage_spent": 1})
    entry = sept.chronicle.entries.latest("number").uuid
    fixing = text(sept.admin.send("change", entry=entry, open=1))
    sept.storyteller.does("end_scene")
    for page in (fixing, sept.storyteller.reads("paper"), sept.storyteller.reads("downtime")):
        assert not re.search("Blood|Has fed|Ungraded", page)
    sept.create("Prince", {"kind": "vampire", "generation": 8})
    assert (asked(sept, "Prince"), "blood" in asked(sept, "Ash")) == ({"marks", "blood"}, False)
    # Once for everyone, and once in the vampire's row.
    assert sept.storyteller.reads("downtime").count("Has fed") == 2


def test_what_was_typed_for_a_pool_that_has_since_gone_is_refused_and_kept(wall, sept):
    page = from_paper(sept, wall.now, Marta={"marks": "L", "rage_spent": 2})
    assert 'role="alert"' in page
    assert re.search(r'-rage_spent" value="2"', page)


def enters(game, when, **rows):
    """With the days between left ticked, as the form offers them. Returns the preview."""
    assert re.search(r'name="downtime"[^>]* checked', game.storyteller.reads("paper"))
    data = {"when": f"{when:%Y-%m-%dT%H:%M}", "reason": "The woods", "downtime": "on"}
    for name, row in rows.items():
        data |= {f"{game.find(name).uuid}-{field}": value for field, value in row.items()}
    preview = text(game.storyteller.post(game.url("paper"), data))
    data |= {"previewed": fingerprint(preview), "key": "pressed-twice"}
    for _ in range(2):
        assert game.storyteller.post(game.url("paper"), data).status_code == 302
    assert list(verify.faults()) == []
    return preview


@pytest.mark.parametrize(("ticked", "marks", "scars"), [(True, "L" * 7, 0), (False, "ALLLLLLL", 1)])
def test_the_days_until_her_next_play_pass_as_downtime(wall, sept, ticked, marks, scars):
    sept.edit_sheet("Ash", physical_traits=())
    sept.storyteller.does("hit", "Ash", lethal=7)
    sept.storyteller.does("end_scene")
    (enters if ticked else from_paper)(sept, wall.now - timedelta(days=47), Ash={"marks": "A"})
    assert (sept.marks("Ash"), sept.find("Ash").scars.count()) == (marks, scars)


@pytest.mark.parametrize(
    ("game", "row"),
    [("table", {"marks": "LLLL"}), ("classic", {"marks": "NNNN"}), ("docks", {"hp": -4})],
)
def test_in_every_system_she_rests_and_is_cared_for_in_them(request, wall, game, row):
    game = request.getfixturevalue(game)
    # The human charts take 41 days from Wounded.
    assert "47 days of downtime" in enters(game, wall.now - timedelta(days=47), Marta=row)
    assert game.find("Marta").describe().marked == 0


def test_downtime_that_has_been_passed_since_is_not_passed_twice(wall, docks):
    docks.storyteller.does("end_scene")
    wall.jumps(days=1)
    fought = wall.now
    wall.jumps(days=5)
    sent = {"names": ["Ash"], "seconds": "6 days", "{Ash}-rest": "on"}
    downtime(docks, **sent, previewed=fingerprint(downtime(docks, **sent)))
    docks.edit_sheet("Ash", level=3)
    wall.jumps(days=10)
    docks.storyteller.does("pause_clock", scene=docks.start_scene("The pier", "Ash").uuid)
    wall.jumps(days=30)
    enters(docks, fought, Ash={"hp": 1}, Brenna={"hp": 1})
    # 1 HP in three days, for 15 days. Brenna has not played since.
    assert (docks.find("Ash").state.hp, docks.find("Brenna").state.hp) == (6, 1)


def test_they_take_nobody_out_of_a_fight_that_is_still_running(wall, table):
    table.storyteller.does("turns_on")
    # A night stays open for as long as entries are made in it.
    for day in range(3):
        wall.jumps(days=1)
        table.create(f"Newcomer {day}", {})
    table.storyteller.does("hit", "Ash", amount=1, damage="lethal", soaked=0)
    enters(table, wall.now - timedelta(days=2), Ash={"marks": "AAA"})
    assert (table.marks("Ash"), table.up) == ("AL", "Ash")


def test_the_days_can_be_fixed_and_go_with_the_entry(wall, sept):
    enters(sept, wall.now - timedelta(days=3), Ash={"marks": "AAAAA"})
    entry, who = sept.chronicle.entries.latest("number").uuid, [sept.find("Ash").uuid]
    assert sept.marks("Ash") == "AA"
    assert 'name="days" value="3"' in text(sept.admin.send("change", entry=entry, open=1))
    sept.admin.corrects("change", entry=entry, who=who, marks="AAAAA", days=1)
    assert sept.marks("Ash") == "AAAA"
    sept.admin.corrects("void", entry=entry)
    assert sept.marks("Ash") == ""
