"""Back returns the turn to whoever last had it, however it was passed. Ash, Brenna, Marta."""

import pytest

from larp.history import verify
from tests.play.order import back, rest, type_places


@pytest.mark.parametrize("before", [0, 1])
def test_after_a_shift_that_passed_her_turn_she_has_it_again_in_her_new_form(fight, before):
    for _ in range(before):
        fight.done()
    name = fight.up
    fight.storyteller.does("shift", name, into="lupus")
    back(fight)
    assert (fight.up, fight.find(name).state.form) == (name, "lupus")
    assert rest(fight) == ["Ash", "Brenna", "Marta"][before:]
    assert list(verify.faults()) == []


def test_it_goes_back_through_each_pass_once_whatever_made_it(fight):
    fight.player.does("shift", into="lupus")
    fight.rival.does("end_own_turn", slot=fight.slot("Brenna"))
    fight.done()
    for name in ("Marta", "Brenna", "Ash"):
        back(fight)
        assert fight.up == name
    assert fight.admin.is_refused("turn_back", slot=fight.slot("Ash")) == "no_turn_passed"


def test_a_shift_out_of_turn_passed_nothing_and_stays_paid_for(fight):
    fight.rival.does("shift", into="lupus")
    fight.done()
    back(fight)
    assert rest(fight) == ["Ash", "Marta"]


def test_an_action_that_she_has_spent_since_is_not_given_back_while_she_has_another(fight):
    fight.player.does("buy_action")
    fight.storyteller.does("move_turn", slot=fight.slot("Marta"))
    fight.player.does("shift", into="lupus")
    back(fight)
    assert rest(fight) == ["Ash", "Brenna", "Marta"]


def test_one_who_fell_in_her_turn_has_it_again_and_is_still_down(fight):
    fight.done()
    fight.storyteller.does("add_condition", "Brenna", name="unconscious", reason="Gassed")
    back(fight)
    assert (fight.up, fight.find("Brenna").state.unconscious) == ("Brenna", True)
    back(fight)
    assert rest(fight) == ["Ash", "Marta"]


def test_one_who_has_left_is_skipped(fight):
    fight.done()
    fight.done()
    fight.storyteller.does("remove", "Brenna")
    back(fight)
    assert rest(fight) == ["Ash", "Marta"]


def test_a_turn_that_was_given_is_taken_away_again(fight):
    fight.done()
    fight.storyteller.does("move_turn", slot=fight.slot("Ash"))
    back(fight)
    assert rest(fight) == ["Brenna", "Marta"]


def test_a_place_that_was_typed_since_stands(fight):
    fight.done()
    type_places(fight, {"Marta": 30})
    back(fight)
    assert rest(fight) == ["Ash", "Marta", "Brenna"]


def test_undoing_the_shift_as_well_gives_her_no_second_action(fight):
    fight.player.does("buy_action")
    for _ in range(3):
        fight.done()
    shift = fight.storyteller.does("shift", "Ash", into="lupus")
    back(fight)
    fight.storyteller.does("undo", entry=shift.uuid)
    assert rest(fight) == ["Ash"]


def test_a_back_that_waited_names_whose_turn_it_returns(fight):
    fight.storyteller.does("walk_in", name="Lurker", kind="homid")
    fight.done()
    unseen = {"slot": fight.slot("Marta"), "age": 60_000}
    assert fight.admin.is_refused("turn_back", to=fight.slot("Brenna"), **unseen) == "stale"
    fight.admin.does("turn_back", to=fight.slot("Ash"), **unseen)
    assert fight.up == "Ash"
