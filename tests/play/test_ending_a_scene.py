"""What the end of a scene says first, and the marks that a Gift held."""

import pytest

from larp.history import verify
from tests.sept import text, words

ALL_CLEAR = "Nobody is dying, and no question is open"


def dialog(game):
    return text(game.storyteller.send("end_scene", open=1))


@pytest.fixture
def armored(sept):
    """Ash and Brenna are Wounded, with nine marks on eleven boxes."""
    for name in ("Ash", "Brenna"):
        sept.storyteller.does("power", name, power="Luna’s Armor", x=1, result="won")
        sept.storyteller.does("hit", name, lethal=9)
    return sept


@pytest.mark.parametrize("game", ["sept", "table", "classic", "docks"])
def test_it_lists_a_request_that_waits(request, game):
    game = request.getfixturevalue(game)
    game.configure(player_entries="wait")
    assert ALL_CLEAR in dialog(game)
    game.player.does("hit", amount=1, lethal=1, damage="aggravated")
    assert ALL_CLEAR not in dialog(game)
    assert "Ash has a request waiting: Hit" in words(dialog(game))


def test_it_lists_a_late_tap_and_nothing_of_another_scene(sept):
    sept.start_scene("The caern", "Brenna")
    sept.configure(player_entries="wait")
    sept.rival.does("hit", lethal=1, scene="")
    assert ALL_CLEAR in dialog(sept)
    sept.next_round()
    sept.storyteller.does("hit", "Marta", preset="Gun", fight=1, round=1)
    assert "Marta has a tap entered offline waiting: Hit (Gun" in words(dialog(sept))


@pytest.mark.parametrize("left_early", [False, True])
def test_it_shows_whom_the_end_of_a_gift_leaves_dying(armored, left_early):
    if left_early:
        armored.storyteller.does("remove", "Ash")
    shown = words(dialog(armored))
    assert ALL_CLEAR not in shown
    assert "Ash will be dying" in shown
    assert "Luna’s Armor ends. Mortally Wounded. Rage-Heal offered. Dying." in shown
    assert armored.find("Ash").describe().headline == "Wounded"


def test_it_shows_a_scar_that_will_fall_due(sept):
    sept.storyteller.does("hit", "Ash", lethal=8)
    sept.storyteller.answers("Ash", "Don’t heal")
    assert ALL_CLEAR not in dialog(sept)
    assert "Earns a Battle Scar: Left Incapacitated." in dialog(sept)


@pytest.mark.parametrize("left_early", [False, True])
def test_the_marks_are_dropped_for_those_ticked_and_an_undo_brings_them_back(armored, left_early):
    teller, ash = armored.storyteller, armored.find("Ash").uuid
    if left_early:
        teller.does("remove", "Ash")
    assert dialog(armored).count('name="drop_marks"') == 2
    ended = teller.does("end_scene", drop_marks=[ash], key="once")
    assert teller.does("end_scene", drop_marks=[ash], key="once") == ended
    assert "has ended" in text(armored.admin.send("end_scene", drop_marks=[ash]))
    assert (armored.marks("Ash"), armored.find("Ash").describe().dying) == ("L" * 7, False)
    assert (armored.marks("Brenna"), armored.find("Brenna").describe().dying) == ("L" * 9, True)
    teller.does("undo", entry=ended.uuid)
    assert (armored.marks("Ash"), len(armored.find("Ash").state.boxes)) == ("L" * 9, 11)
    assert list(verify.faults()) == []


def test_the_choice_stands_through_a_correction(armored):
    hit = armored.storyteller.does("hit", "Ash", lethal=1)
    armored.storyteller.does("end_scene", drop_marks=[armored.find("Ash").uuid])
    armored.admin.corrects("void", entry=hit.uuid)
    assert armored.marks("Ash") == "L" * 7


def test_a_gift_that_holds_no_marks_offers_none_to_drop(sept):
    sept.storyteller.does("power", "Ash", power="Luna’s Armor", result="won")
    assert ("Luna’s Armor ends." in dialog(sept), "drop_marks" in dialog(sept)) == (True, False)


def test_ending_the_night_shows_the_same_and_drops_the_marks(armored):
    page, ash = words(armored.storyteller.reads("end_night")), armored.find("Ash").uuid
    assert ("Ash will be dying" in page, ALL_CLEAR in page) == (True, False)
    data = {"scene": armored.scene.uuid, "drop_marks": ash}
    armored.storyteller.post(armored.url("end_night"), data)
    assert (armored.marks("Ash"), armored.marks("Brenna")) == ("L" * 7, "L" * 9)


def test_ending_the_night_names_one_who_would_be_dying_with_no_question_asked(armored):
    armored.edit_sheet("Ash", rage=0)
    assert "will raise more questions, for Ash, Brenna." in armored.storyteller.reads("end_night")


def test_ending_the_night_shows_the_end_of_levels_that_last_for_the_night(sept):
    gift = {"source": "Moon’s Veil", "on": "self", "lasts": "night", "healthy": 2}
    sept.admin.post(sept.url("preset", "gifts"), gift)
    for name in ("Ash", "Brenna"):
        sept.storyteller.does("power", name, power="Moon’s Veil")
        sept.storyteller.does("hit", name, aggravated=9)
    sept.storyteller.does("end_scene")
    page = words(sept.storyteller.reads("end_night"))
    assert "Ash will be dying" in page
    assert (ALL_CLEAR in page, "End the scenes first" in page) == (False, False)
    sept.storyteller.post(sept.url("end_night"), {"drop_marks": sept.find("Ash").uuid})
    assert (sept.marks("Ash"), sept.marks("Brenna")) == ("A" * 7, "A" * 9)
