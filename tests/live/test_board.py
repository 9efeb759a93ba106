"""What the board's rows and standing buttons say."""

import re

import pytest

from larp.models import PlayerEntries, Reveal
from tests.sept import Person, words


def standing(sept):
    """Each button's label, with the number of places that it takes."""
    found = re.findall(r'data-width="(\d)">.*?<span>([^<]+)', sept.storyteller.board)
    return [(label, int(width)) for width, label in found]


def row(sept, name):
    label = rf'for="pick-{sept.find(name).uuid}".*?>(.*?)</label>'
    return words(re.search(label, sept.storyteller.board)[1])


@pytest.mark.parametrize(
    ("game", "labels"),
    [
        ("sept", ["Heal", "Gift", "Shift", "Pools", "More"]),
        ("table", ["Heal", "Hazard", "Shift", "Pools", "More"]),
        ("classic", ["Heal", "Shift", "More"]),
        ("docks", ["Treat", "First Aid", "Grapple", "Knockout", "More"]),
    ],
)
def test_each_system_has_its_own_standing_buttons(request, game, labels):
    assert [label for label, _ in standing(request.getfixturevalue(game))] == labels


def test_with_nobody_who_shifts_the_other_buttons_keep_their_places(sept):
    sept.storyteller.does("remove", "Ash", "Brenna")
    assert standing(sept) == [("Heal", 1), ("Gift", 2), ("Pools", 1), ("More", 1)]


def test_a_row_starts_with_what_must_not_be_let_slip(sept):
    sept.storyteller.does("show", "Ash", reveal=Reveal.HIDDEN, alias="A stranger")
    assert row(sept, "Ash").startswith("Ash hidden as “A stranger” Homid Healthy")


def test_a_gift_that_is_always_on_is_only_named_on_its_row(sept):
    sept.edit_sheet("Ash", known_gifts=("Catfeet",))
    assert "Catfeet On a tie" in row(sept, "Ash")
    assert "Catfeet (You get +2" in sept.storyteller.board


def test_a_chip_has_the_short_name_of_copies_who_act_together(sept):
    sept.storyteller.does("minor_npcs", name="Black Spiral Dancer", count=3)
    sept.storyteller.does("turns_on")
    assert "</i>Dancer ×3</span>" in sept.storyteller.board


def test_a_notice_comes_after_everything_that_needs_an_answer(sept):
    sept.configure(player_entries=PlayerEntries.WAIT)
    sept.edit_sheet("Ash", rage=0)
    sept.storyteller.does("hit", "Ash", aggravated=8)
    Person(sept, character="Brenna").send("hit", "Brenna", lethal=1)
    board = sept.storyteller.board
    assert board.index("Approve") < board.index("Rage-Heal anyway")
