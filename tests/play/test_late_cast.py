"""Adding and taking out with no signal, while someone else plays on."""

from uuid import uuid4

import pytest

from larp.history import recap, verify
from tests.dialog import Dialog
from tests.play.outbox import Outbox
from tests.sept import text

SALVE = {"levels": 2, "source": "Salve", "supernatural": "on", "reaches_aggravated": "on"}


@pytest.fixture
def game(wall, request):
    sept = request.getfixturevalue(getattr(request, "param", "sept"))
    wall.jumps(minutes=5)
    return sept


def plays_on(sept, wall, rounds):
    wall.jumps(minutes=10)
    for _ in range(rounds):
        sept.admin.does("next_round", round=sept.moment.round)


@pytest.mark.parametrize("game", ["sept", "fight"], indirect=True)
def test_newcomers_exist_from_their_taps_place_and_drag_no_later_tap(game, wall):
    game.admin.does("hit", "Brenna", aggravated=7)
    ash, phone = game.find("Ash").uuid, Outbox(game)
    wall.jumps(seconds=5)
    phone.tap("minor_npcs", name="Dancer", kind="metis", count=2, newcomer=[uuid4(), uuid4()])
    phone.tap("hit", "Dancer 1", lethal=3, attacker=ash)
    phone.tap("heal", "Brenna", healer=ash, **SALVE)
    plays_on(game, wall, 2)
    game.admin.does("add_condition", "Ash", name="unconscious", reason="Gas")
    phone.arrives()
    assert "Cannot apply" not in phone.preview()
    phone.settle()
    # A Metis regenerates one lethal wound in each of the two rounds.
    assert (game.marks("Dancer 1"), game.marks("Brenna")) == ("L", "AAAAA")
    assert bool(game.find("Dancer 2").turn) == bool(game.find("Ash").turn)
    assert list(verify.faults()) == []


def test_one_who_was_added_before_a_fight_that_has_begun_since_is_in_it(fight, wall):
    fight.admin.does("end_fight")
    phone = Outbox(fight)
    wall.jumps(seconds=5)
    phone.tap("walk_in", name="Vex", kind="homid", newcomer=uuid4())
    wall.jumps(minutes=10)
    fight.admin.does("start_fight")
    phone.arrives()
    assert fight.order.find(fight.slot("Vex"))
    added = fight.chronicle.entries.latest("number")
    fight.admin.does("undo", entry=added.uuid)
    assert (fight.find("Vex").retired, list(verify.faults())) == (True, [])


def test_a_late_newcomer_is_in_the_order_though_turns_came_on_meanwhile(game, wall):
    phone = Outbox(game)
    wall.jumps(seconds=5)
    phone.tap("minor_npcs", name="Bane", newcomer=uuid4())
    plays_on(game, wall, 1)
    game.admin.does("turns_on")
    phone.arrives()
    assert (bool(game.order.find(game.slot("Bane"))), list(verify.faults())) == (True, [])


@pytest.fixture
def carried_out(game, wall):
    """Brenna, who regenerates, is hit and taken out in round 1. Two more rounds are played."""
    game.admin.does("shift", "Brenna", into="crinos", free="on")
    game.admin.does("hit", "Brenna", lethal=3)
    phone = Outbox(game)
    wall.jumps(seconds=5)
    phone.tap("hit", "Brenna", lethal=1)
    phone.tap("remove", "Brenna")
    plays_on(game, wall, 2)
    phone.arrives()
    assert (game.marks("Brenna"), game.find("Brenna").scene) == ("L", game.scene)
    return phone


@pytest.mark.parametrize("game", ["sept", "fight"], indirect=True)
@pytest.mark.parametrize(("way", "marks"), [("in_place", "LLLL"), ("now", "LL")])
def test_a_late_take_out_is_settled_with_the_rest_and_undone_with_them(
    game, carried_out, way, marks
):
    def brenna():
        return game.marks("Brenna"), game.find("Brenna").scene, list(verify.faults())

    assert "Take out of the scene" in carried_out.preview(way=way)
    settled = carried_out.settle(way=way)
    assert brenna() == (marks, None, [])
    assert "Left the scene: Brenna." in game.admin.board
    assert "<s>" not in game.admin.board
    undone = game.admin.does("undo", entry=settled.uuid)
    assert brenna() == ("L", game.scene, [])
    game.admin.does("undo", entry=undone.uuid)
    assert brenna() == (marks, None, [])


def test_voiding_a_late_take_out_alone_gives_her_back_her_rounds(game, carried_out):
    left = carried_out.settle().steps.get(command__verb="leave_scene").source
    assert game.admin.is_refused("change", entry=left.uuid, open=1) == "not_correctable"
    game.admin.corrects("void", entry=left.uuid)
    assert (game.marks("Brenna"), game.find("Brenna").scene) == ("LL", game.scene)
    assert list(verify.faults()) == []


def test_a_correction_before_a_late_take_out_gives_her_no_rounds_after_it(game, carried_out):
    hit = carried_out.settle().steps.get(command__verb="hit").source
    Dialog(game.admin, "change", entry=hit.uuid).press(lethal=2).apply()
    assert game.marks("Brenna") == "LLLLL"


def test_it_is_put_in_place_after_the_scene_has_ended_and_never_brings_her_back_in(
    game, carried_out
):
    game.admin.does("end_scene")
    settled = carried_out.settle()
    assert game.marks("Brenna") == "LLLL"
    game.admin.does("undo", entry=settled.uuid)
    assert (game.marks("Brenna"), game.find("Brenna").scene) == ("L", None)


def test_one_who_had_left_by_then_is_not_taken_out_again(game, wall):
    game.admin.does("remove", "Brenna")
    phone = Outbox(game)
    wall.jumps(seconds=5)
    phone.tap("remove", "Brenna")
    plays_on(game, wall, 1)
    phone.arrives()
    request = game.chronicle.waiting.get().uuid
    assert "had already left" in text(game.admin.send("insert_late", request=request))


def is_in_the_fight(game, name):
    """By her row, by her state and by the order, which must agree."""
    her = game.find(name)
    (agreed,) = {her.scene == game.scene, her.state.in_fight, bool(her.turn)}
    return agreed


in_turns = pytest.mark.parametrize("game", ["fight"], indirect=True)


@in_turns
@pytest.mark.parametrize("how", ["end_scene", "remove", "move"])
def test_undoing_a_later_leaving_does_not_undo_a_late_take_out(game, carried_out, how):
    left = game.admin.does(how, "Brenna", to=game.start_scene("The caern").uuid)
    carried_out.settle()
    game.admin.does("undo", entry=left.uuid)
    assert not is_in_the_fight(game, "Brenna")


@in_turns
def test_a_late_take_out_that_is_restored_takes_her_out_again(game, carried_out):
    settled = carried_out.settle()
    left = settled.steps.get(command__verb="leave_scene").source
    game.admin.does("undo", entry=settled.uuid)
    assert is_in_the_fight(game, "Brenna")
    game.admin.corrects("void", entry=left.uuid, restore="yes")
    assert not is_in_the_fight(game, "Brenna")


@in_turns
def test_with_her_leaving_and_her_return_both_undone_she_never_left(game, carried_out):
    settled = carried_out.settle()
    back = game.admin.does("add", characters=game.find("Brenna").uuid)
    for entry in (settled, back):
        game.admin.does("undo", entry=entry.uuid)
    assert is_in_the_fight(game, "Brenna")


@in_turns
def test_a_take_out_applied_now_keeps_the_action_that_she_paid_for(game, carried_out):
    game.admin.does("buy_action", "Brenna")
    carried_out.settle(way="now")
    game.admin.does("add", characters=game.find("Brenna").uuid)
    assert game.order.find(game.slot("Brenna", 1)).acting


def test_her_recap_ends_where_she_was_taken_out(game, carried_out):
    carried_out.settle()
    rounds = recap.rounds(game.scene, game.find("Brenna"))
    assert [each.title for each in rounds] == ["Before any fight", "Round 1"]


@in_turns
@pytest.mark.parametrize("between", ["add", "done", "hide"])
def test_a_tap_that_applied_on_arrival_drags_none_behind_it(game, wall, between):
    game.admin.does("hit", "Brenna", aggravated=7)
    ash, phone = game.find("Ash").uuid, Outbox(game)
    wall.jumps(seconds=5)
    phone.tap("hit", "Marta", bashing=1)
    phone.next_round()
    if between == "add":
        phone.tap("minor_npcs", name="Dancer", newcomer=uuid4())
        phone.tap("hit", "Dancer", lethal=1, attacker=ash)
    elif between == "done":
        phone.tap("end_turn", slot=game.slot("Marta"))
    else:
        phone.tap("show", "Marta", reveal="hidden")
    phone.tap("heal", "Brenna", healer=ash, **SALVE)
    wall.jumps(seconds=20)
    game.next_round()
    wall.jumps(minutes=9, seconds=40)
    game.admin.does("add_condition", "Ash", name="unconscious", reason="Gas")
    phone.arrives()
    phone.settle()
    assert game.marks("Brenna") == "AAAAA"


def test_newcomers_and_their_hits_count_though_the_scene_has_ended(game, wall):
    phone, dancer = Outbox(game), uuid4()
    wall.jumps(seconds=5)
    phone.tap("minor_npcs", name="Dancer", newcomer=dancer)
    phone.tap("hit", "Brenna", aggravated=3, attacker=dancer)
    wall.jumps(minutes=10)
    ended = game.admin.does("end_scene")
    phone.arrives()
    assert (game.find("Dancer").scene, game.find("Dancer").retired) == (None, True)
    phone.settle()
    game.admin.does("undo", entry=ended.uuid)
    assert (game.marks("Brenna"), game.find("Dancer").scene) == ("AAA", game.scene)
    assert list(verify.faults()) == []


def test_a_newcomer_is_in_no_fight_whose_start_was_undone(game, wall):
    game.admin.does("end_scene")
    game.scene = game.start_scene("The moot", "Ash")
    began = game.admin.does("start_fight")
    game.admin.does("hit", "Ash", bashing=1)
    phone = Outbox(game)
    wall.jumps(seconds=5)
    phone.tap("walk_in", name="Vex", kind="metis", newcomer=uuid4())
    wall.jumps(minutes=10)
    game.admin.does("undo", entry=began.uuid)
    phone.arrives()
    assert not game.find("Vex").state.in_fight


def test_a_tap_goes_after_the_start_of_a_round_that_was_undone_and_begun_again(game, wall):
    game.admin.does("shift", "Ash", into="crinos")
    first = game.next_round()
    game.admin.does("hit", "Marta", bashing=1)
    phone = Outbox(game)
    wall.jumps(seconds=5)
    phone.tap("hit", "Ash", lethal=4)
    game.admin.does("undo", entry=first.uuid)
    plays_on(game, wall, 2)
    phone.arrives()
    phone.settle()
    assert game.marks("Ash") == "LLL"


@in_turns
@pytest.mark.parametrize("tap", ["a Gift", "her own heal", "an extra action", "I was hit"])
def test_a_tap_waits_whatever_the_end_of_its_scene_has_changed(game, wall, tap):
    game.admin.does("hit", "Brenna", aggravated=1)
    game.admin.does("use_gift", "Ash", source="Razor Claws", rage=1, lasts="scene", claws=1)
    seat, hit = game.find("Brenna").seat, Dialog(game.rival, "hit")
    phone = Outbox(game, {"her own heal": game.player, "I was hit": game.rival}.get(tap))
    wall.jumps(seconds=5)
    taps = {
        "a Gift": ("power", "Ash", {"power": "Mother’s Touch", "seat": seat}, ("", 3)),
        "her own heal": ("heal", "Ash", {"preset": "Mother’s Touch", "seat": seat}, ("", 3)),
        "an extra action": ("buy_action", "Ash", {}, ("A", 2)),
        "I was hit": (
            "hit",
            "Brenna",
            {"preset": "Claws", "credit": hit.values["credit"]},
            ("AAAA", 3),
        ),
    }
    action, name, values, left = taps[tap]
    phone.tap(action, name, **values)
    plays_on(game, wall, 1)
    game.admin.does("end_scene")
    phone.arrives()
    phone.settle()
    assert (game.marks("Brenna"), game.find("Ash").state.rage) == left
