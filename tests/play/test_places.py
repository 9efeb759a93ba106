"""Typed places, and the one place that copies share. Ash has 7, Brenna 3 and Marta 0."""

from uuid import uuid4

import pytest

from larp.history import verify
from tests.play.order import HELD_UP, PlacesDialog, rest, type_places


def typed(sept):
    return [sept.find(name).turn.typed for name in ("Ash", "Brenna", "Marta")]


def test_two_storytellers_each_save_only_what_they_changed(fight):
    type_places(fight, {"Ash": 5})
    hers, his = PlacesDialog(fight.storyteller), PlacesDialog(fight.admin)
    assert hers.save({"Ash": "", "Brenna": 20}) == his.save({"Marta": 30}) == ""
    assert typed(fight) == [None, 20, 30]


def test_a_place_that_someone_else_changed_is_not_typed_over_unawares(fight):
    hers, his = PlacesDialog(fight.storyteller), PlacesDialog(fight.admin)
    hers.save({"Ash": 9, "Brenna": 20})
    assert his.save({"Brenna": 25, "Marta": 30}) == "conflict"
    assert (typed(fight), "Brenna to 20" in his.page) == ([9, 20, None], True)
    assert his.save({}) == ""
    assert typed(fight) == [9, 25, 30]


def test_the_same_change_by_both_is_no_conflict(fight):
    hers, his = PlacesDialog(fight.storyteller), PlacesDialog(fight.admin)
    assert hers.save({"Brenna": 20}) == his.save({"Brenna": 20, "Marta": 30}) == ""
    assert typed(fight) == [None, 20, 30]


def test_one_that_waited_applies_in_a_later_round_and_under_a_new_disguise(fight):
    hers = PlacesDialog(fight.storyteller)
    fight.admin.does("show", "Marta", alias="A stranger")
    fight.next_round()
    assert hers.save({"Marta": 30}, fight=1, round=1, age=HELD_UP) == ""
    assert fight.up == "Marta"


def test_a_place_for_someone_who_has_left_is_not_dropped_in_silence(fight):
    hers = PlacesDialog(fight.storyteller)
    fight.admin.does("remove", "Marta")
    assert hers.save({"Brenna": 20, "Marta": 30}) == "not_found"
    assert (hers.save({}), fight.up) == ("", "Brenna")


def test_a_box_that_is_new_when_the_dialog_comes_back_counts_as_unchanged(fight):
    hers = PlacesDialog(fight.storyteller)
    fight.admin.does("walk_in", name="Lurker", kind="homid")
    type_places(fight, {"Lurker": 12})
    assert (hers.save({"Marta": 1000}), hers.save({"Marta": 10})) == ("invalid", "")
    assert rest(fight) == ["Lurker", "Marta", "Ash", "Brenna"]


def dancers(sept, /, count, **more):
    sept.storyteller.does("minor_npcs", name="Dancer", count=count, kind="homid", **more)


def test_copies_act_at_the_highest_place_among_those_who_can_act(fight):
    """Two traits, and eight more in Crinos."""
    teller, copies = fight.storyteller, ("Dancer 1", "Dancer 2", "Dancer 3")
    dancers(fight, 3)
    for name in copies:
        fight.edit_sheet(name, trait_count=2)
    teller.does("shift", *copies, into="crinos", free=True)
    teller.does("shift", "Dancer 1", into="homid", free=True)
    fight.next_round()
    assert fight.up == "Dancer 1, Dancer 2, Dancer 3"
    felled = teller.does("add_condition", "Dancer 1", name="unconscious", reason="Felled")
    assert (fight.up, "<small>10</small>" in teller.board) == ("Dancer 2, Dancer 3", True)

    teller.does("undo", entry=felled.uuid)
    teller.does("add_condition", *copies[1:], name="unconscious", reason="Felled")
    fight.next_round()
    assert rest(fight) == ["Ash", "Brenna", "Dancer 1", "Marta"]


@pytest.mark.parametrize(
    ("alias", "more"), [("", "Dancer 2, Dancer 3"), ("A shape", "Dancer A, Dancer B")]
)
def test_reinforcements_share_their_groups_typed_place(fight, alias, more):
    dancers(fight, 1, alias=alias)
    type_places(fight, {"Dancer": 20})
    dancers(fight, 2, alias=alias)
    assert rest(fight) == [f"Dancer, {more}", "Ash", "Brenna", "Marta"]

    fight.storyteller.does("remove", "Dancer")
    fight.next_round()
    assert (fight.up, list(verify.faults())) == (more, [])


def test_reinforcements_that_waited_for_a_signal_share_it_too(fight):
    dancers(fight, 2)
    type_places(fight, {"Dancer ×2": 20})
    fight.next_round()
    dancers(fight, 1, newcomer=uuid4(), fight=1, round=1, age=0)
    assert fight.up == "Dancer 1, Dancer 2, Dancer 3"
    fight.storyteller.does("remove", "Dancer 1", "Dancer 2")
    assert (fight.up, list(verify.faults())) == ("Dancer 3", [])


def test_hidden_reinforcements_have_that_place_too_and_join_when_they_are_seen(fight):
    dancers(fight, 2)
    type_places(fight, {"Dancer ×2": 20})
    dancers(fight, 1, reveal="hidden")
    fight.next_round()
    assert [slot.first.turn.acts_at for slot in fight.order.slots[:2]] == [20, 20]
    fight.storyteller.does("show", "Dancer A", reveal="name")
    assert fight.up == "Dancer 1, Dancer 2, Dancer 3"


def test_reinforcements_wait_with_a_group_that_is_waiting(fight):
    dancers(fight, 2)
    type_places(fight, {"Dancer ×2": 20})
    fight.storyteller.does("move_turn", slot=fight.order.up.id, after=fight.slot("Brenna"))
    dancers(fight, 1)
    assert rest(fight) == ["Ash", "Brenna", "Dancer 1, Dancer 2, Dancer 3", "Marta"]
