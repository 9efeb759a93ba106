"""A fight that goes on by pencil: what is printed, and what is entered afterwards."""

import re
from functools import partial

import pytest
from django.utils.html import strip_tags

from larp.models import Side
from larp.play import cast, turns
from rules import Refusal
from rules.minds_eye import MINDS_EYE, House
from rules.minds_eye.paper import FromPaper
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
    teller.does("wield", "Dov", name="Sword", traits=3)
    teller.does("spend_gnosis", "Dov")
    teller.does("power", "Dov", power="Razor Claws")
    sept.write(partial(cast.take_side, uuids=[uuid], side=Side.FOES))
    return sept


def test_the_cast_and_her_sheet_have_her_total_pools_and_gifts(fight):
    in_cast = fight.storyteller.reads("print_cast", fight.scene.uuid)
    sheet = fight.storyteller.reads("print_sheet", fight.find("Dov").uuid)
    for page in (in_cast, sheet):
        assert "Declare 18 (Traits left 7, Crinos +8, Sword +3)" in words(page)
        assert "Gnosis ☐☐☒" in words(page)
        assert "Razor Claws for the scene" in words(page)
    assert "Dov Foes · Crinos, born Homid" in words(in_cast)
    assert "Gifts known Dov Razor Claws · Leap" in words(in_cast)
    assert "Razor Claws 1 Rage, claws +1, the scene" in words(sheet)
    assert "Order of turns" not in in_cast


def test_a_gifts_name_stays_text(fight):
    for page in (("print_cast", fight.scene.uuid), ("print_sheets",)):
        assert b"&lt;b&gt;Leap" in fight.storyteller.get(fight.url(*page)).content


def test_the_cast_has_the_order_and_who_has_acted(fight):
    fight.write(partial(turns.switch, on=True))
    fight.write(partial(turns.end, slot_id=f"{fight.find('Dov').seat}.0"))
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
    assert (pools["Gnosis"], pools["Declare"]) == (1, 4)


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
        ({"traits_down": 1}, None, "untracked"),
    ],
)
def test_a_number_that_cannot_be_is_refused(paper, traits, cause):
    with pytest.raises(Refusal, match=cause):
        entered(paper, physical_traits=traits)
