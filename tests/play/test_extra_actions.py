"""An action that was paid for is taken, still to come, refunded or ended by its round."""

import pytest

from larp.history import verify
from tests.play.order import back, rest, type_places


@pytest.fixture(params=["fight", "table", "classic"])
def game(db, request):
    """Ash, Brenna and Marta act in that order, in each system that keeps turns."""
    sept = request.getfixturevalue(request.param)
    if request.param != "fight":
        sept.storyteller.does("turns_on")
        type_places(sept, {"Ash": 7, "Brenna": 3})
    return sept


def buy(sept):
    return sept.storyteller.does("buy_action", "Ash")


def test_one_bought_after_a_used_one_was_undone_is_still_to_come(game):
    bought = buy(game)
    assert rest(game) == ["Ash", "Brenna", "Marta", "Ash"]
    game.storyteller.does("undo", entry=bought.uuid)
    buy(game)
    assert rest(game) == ["Ash"]


def test_undoing_a_purchase_after_back_gives_her_no_second_action(game):
    bought = buy(game)
    rest(game)
    back(game)
    game.storyteller.does("undo", entry=bought.uuid)
    assert game.up == ""


def test_undoing_a_shift_gives_its_action_back_though_she_has_taken_another(fight):
    buy(fight)
    shift = fight.storyteller.does("shift", "Ash", into="lupus")
    assert rest(fight) == ["Brenna", "Marta", "Ash"]
    fight.storyteller.does("undo", entry=shift.uuid)
    assert rest(fight) == ["Ash"]


def test_switching_turns_off_and_on_leaves_the_round_as_it_was(game):
    buy(game)
    game.done()
    type_places(game, {"Marta": 30})
    game.storyteller.does("turns_off")
    game.storyteller.does("shift", "Brenna", into="lupus")
    game.storyteller.does("turns_on")
    assert rest(game) == ["Brenna", "Marta", "Ash"]


def test_a_round_that_ends_with_turns_off_ends_them(game):
    buy(game)
    game.storyteller.does("turns_off")
    game.next_round()
    game.storyteller.does("turns_on")
    assert rest(game) == ["Ash", "Brenna", "Marta"]


def leave(sept, how):
    """Ash goes, and the function that is returned brings her back."""
    teller = sept.storyteller
    if how == "taken out":
        teller.does("remove", "Ash")
    else:
        caern = sept.start_scene("The caern").uuid
        if how == "another fight":
            teller.does("start_fight", scene=caern)
        teller.does("move", "Ash", to=caern)
    return lambda: teller.does("move", "Ash", to=sept.scene.uuid, scene=away_from(sept))


def away_from(sept):
    return (sept.find("Ash").scene or sept.start_scene("The road")).uuid


WAYS = ["taken out", "a calm scene", "another fight"]


@pytest.mark.parametrize("how", WAYS)
@pytest.mark.parametrize("passes", [0, 1, 3])
def test_leaving_and_coming_back_leaves_the_round_as_it_was(game, how, passes):
    buy(game)
    for _ in range(passes):
        game.done()
    leave(game, how)()
    assert rest(game) == ["Ash", "Brenna", "Marta", "Ash"][passes:]
    assert list(verify.faults()) == []


@pytest.mark.parametrize("how", WAYS)
def test_a_place_that_passed_while_she_was_away_is_lost_and_her_extra_is_not(fight, how):
    buy(fight)
    come_back = leave(fight, how)
    fight.done()
    come_back()
    assert rest(fight) == ["Marta", "Ash"]


@pytest.mark.parametrize("how", WAYS)
def test_a_round_that_ends_while_she_is_away_ends_them(fight, how):
    buy(fight)
    fight.done()
    come_back = leave(fight, how)
    fight.next_round()
    come_back()
    assert rest(fight) == ["Ash", "Brenna", "Marta"]


def test_she_takes_what_is_left_of_her_actions_into_another_fight(fight):
    buy(fight)
    fight.done()
    leave(fight, "another fight")
    fight.scene = fight.find("Ash").scene
    assert rest(fight) == ["Ash"]
    assert fight.order.slots[-1].extra == 1


def test_one_that_is_refunded_while_she_is_away_does_not_come_back_with_her(fight):
    bought = buy(fight)
    come_back = leave(fight, "a calm scene")
    come_back()
    fight.storyteller.does("undo", entry=bought.uuid)
    assert (rest(fight), fight.find("Ash").state.rage) == (["Ash", "Brenna", "Marta"], 4)
