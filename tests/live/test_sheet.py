"""What a player's sheet says of her turn, her form and her requests."""

import re

import pytest

from tests.sept import words

DECLINED = "A storyteller declined: Hit (Gun"


def dock(person):
    """Without the panels that a tap opens."""
    whole = person.sheet.partition('<div class="dock">')[2].partition("</main>")[0]
    return words(re.sub(r'<section id="later".*(?=<div id="controls">)', "", whole, flags=re.S))


def declined_hit(sept):
    sept.configure(player_entries="wait")
    sept.player.does("hit", preset="Gun")
    sept.storyteller.does("decline", request=sept.chronicle.waiting.latest("id").uuid)


def test_the_dock_counts_down_to_her_next_turn(fight):
    fight.player.does("buy_action")
    assert "Round 1. Your turn Wait… Pass" in dock(fight.player)
    # Brenna and Marta go before her extra action.
    for said in ("2 turns until yours.", "You are next.", "Your turn Pass", "I was hit"):
        fight.done()
        assert f"Round 1. {said}" in dock(fight.player)


def test_a_hidden_characters_turn_is_not_counted(fight):
    fight.player.does("buy_action")
    fight.storyteller.does("show", "Marta", reveal="hidden")
    fight.done()
    assert "Round 1. You are next." in dock(fight.player)


@pytest.mark.parametrize("game", ["sept", "table", "classic"])
@pytest.mark.django_db
def test_her_form_is_on_the_button_that_changes_it(request, game):
    sept = request.getfixturevalue(game)
    sept.player.does("shift", into="hispo")
    assert "Shift form: Hispo" in words(sept.player.sheet)
    sept.configure(player_entries="off")
    assert "Hispo" in words(sept.player.sheet.partition('id="levels"')[0])
    assert "action=shift" not in sept.player.sheet


def test_an_answer_is_below_her_track_and_needs_no_ok(sept):
    declined_hit(sept)
    assert DECLINED in sept.player.sheet.partition('id="levels"')[2]
    assert DECLINED not in dock(sept.player)
    assert "action=decline" not in sept.player.sheet


@pytest.mark.parametrize("way", ["ends", "leaves", "moves"])
def test_an_answer_goes_with_her_scene(sept, way):
    declined_hit(sept)
    sept.next_round()
    sept.storyteller.does("remove", "Brenna")
    assert DECLINED in sept.player.sheet
    if way == "ends":
        sept.storyteller.does("end_scene")
    elif way == "leaves":
        sept.storyteller.does("remove", "Ash")
    else:
        sept.start_scene("The road", "Ash")
    assert DECLINED not in sept.player.sheet


def test_neither_an_answer_nor_a_request_hides_the_question_of_a_scars_name(sept):
    sept.rage_heal()
    sept.storyteller.does("end_fight")
    declined_hit(sept)
    assert "Name it" in dock(sept.player)
    sept.player.does("hit", preset="Gun")
    assert "Name it Waiting for a storyteller" in dock(sept.player)
