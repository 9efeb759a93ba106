"""Finding characters on the roster, and changing several at once."""

import re

import pytest

from larp.history import verify
from tests.sept import text


@pytest.fixture
def club(sept):
    sept.create("Zoë", pack="Owls", player="Ann", npc=True)
    sept.create("Dov", pack="Rats", tribe="Fianna", npc=True)
    sept.storyteller.does("hit", "Marta", lethal=2)
    sept.storyteller.does("hit", "Brenna", lethal=1)
    return sept


def change(sept, what, *names, **more):
    ticked = [sept.find(name).uuid for name in names]
    data = {"change": what, "characters": ticked, **more}
    return text(sept.storyteller.post(sept.url("roster"), data, follow=True))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({}, "Ash Brenna Marta Dov Zoë"),
        ({"q": "zoe"}, "Zoë"),
        ({"q": "FIANNA rats"}, "Dov"),
        ({"q": "ann", "show": "npcs", "sort": "player"}, "Zoë Dov"),
        ({"show": "here"}, "Ash Brenna Marta"),
        ({"show": "hurt", "sort": "hurt"}, "Marta Brenna"),
        ({"pack": "Owls"}, "Zoë"),
        ({"sort": "pack"}, "Zoë Dov Ash Brenna Marta"),
        ({"sort": "nonsense"}, ""),
    ],
)
def test_search_filters_and_order(club, query, found):
    page = club.storyteller.reads("roster", **query)
    assert re.findall(r'name="characters" value="[^"]+" aria-label="(\w+)"', page) == found.split()


@pytest.mark.parametrize(
    ("what", "column", "value"),
    [("pc", "npc", False), ("pack", "pack", "Crows"), ("retire", "retired", True)],
)
def test_several_change_in_one_entry_that_can_be_undone(club, what, column, value):
    def values():
        return [getattr(club.find(name), column) for name in ("Dov", "Zoë")]

    before, entries = values(), club.entries
    assert ": Dov, Zoë." in change(club, what, "Dov", "Zoë", pack="Crows")
    assert (values(), club.entries) == ([value, value], entries + 1)
    club.admin.corrects("void", entry=club.chronicle.entries.latest("number").uuid)
    assert values() == before
    assert list(verify.faults()) == []


def test_all_retire_or_none_and_the_ticks_are_kept(club):
    page = change(club, "retire", "Dov", "Ash")
    assert "Ash is in “The quarry”" in page
    assert page.count(" checked>") == 2
    assert not club.find("Dov").retired
    assert "Tick at least one first" in change(club, "pc")
