"""Declaring a round: who may, until when, and what becomes of it."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.history import verify
from larp.live import declarations
from larp.live.declarations import Hers
from larp.live.snapshot import Snapshot
from larp.models import PlayerEntries
from tests.play.order import HELD_UP, back
from tests.sept import text, words


def aims(sept, name, at, **more):
    return sept.storyteller.does("declare", name, at=sept.find(at).uuid, **more)


def ash_aims(sept, at="Marta", **more):
    return sept.player.does("declare", at=sept.find(at).seat, **more)


def hers(sept):
    ash = sept.find("Ash")
    return declarations.hers(Snapshot(ash.chronicle, sheets=[ash.pk]), ash)


def holding(sept):
    """By the board: who has one that holds for this round, and at whom."""
    names = {str(each.uuid): each.name for each in sept.chronicle.characters.all()}
    now, found = sept.moment, re.findall(r"data-declarer='(.+?)'", sept.storyteller.board)
    return {
        names[each["uuid"]]: names.get(last["at"])
        for each in map(json.loads, found)
        if (last := each["last"]) and last["holds"] and last["round"] == now.round
    }


def add_shade(sept):
    sept.storyteller.does("walk_in", name="Shade", kind="homid", reveal="hidden")


@pytest.mark.parametrize(
    ("sent", "known"),
    [
        ({"attack": "Claws\taggravated=2"}, ("Marta", "physical", "Claws", "", False, "")),
        ({"category": "social", "attack": "Claws"}, ("Marta", "social", "", "", False, "")),
        ({"gift": "mother’s touch"}, ("Marta", "", "", "Mother's Touch", False, "")),
        ({"defends": "on"}, ("", "", "", "", True, "")),
        ({"words": " runs\n away "}, ("", "", "", "", False, "runs away")),
    ],
)
def test_she_says_what_she_will_do(fight, sent, known):
    before = fight.find("Ash").state
    ash_aims(fight, **sent)
    name, category, attack, gift, *rest = hers(fight).now[1:]
    assert (name, category, attack, gift.replace("’", "'"), *rest) == known
    assert fight.find("Ash").state == before
    assert list(verify.faults()) == []


@pytest.mark.parametrize("game", ["table", "classic"])
def test_every_system_with_turns_has_them(game, request):
    sept = request.getfixturevalue(game)
    if not sept.find("Ash").turn:
        sept.storyteller.does("turns_on")
    ash_aims(sept)
    assert holding(sept) == {"Ash": "Marta"}


def test_she_can_change_it_while_she_has_an_action_left(fight):
    ash_aims(fight)
    ash_aims(fight, "Brenna")
    fight.done()
    assert fight.player.is_refused("declare", defends="on") == "no_action_left"
    assert holding(fight) == {"Ash": "Brenna"}
    fight.player.does("buy_action")
    ash_aims(fight)
    assert holding(fight) == {"Ash": "Marta"}


def test_it_needs_no_approval_but_only_a_storyteller_declares_where_players_enter_nothing(fight):
    fight.configure(player_entries=PlayerEntries.WAIT)
    ash_aims(fight)
    assert holding(fight) == {"Ash": "Marta"}
    fight.configure(player_entries=PlayerEntries.OFF)
    for action in ("declare", "declare_again"):
        assert fight.player.is_refused(action, defends="on") == "forbidden"
    aims(fight, "Ash", "Brenna")


def test_what_cannot_be_declared(fight):
    player = fight.player
    assert player.send("declare", "Brenna", defends="on").status_code == 403
    assert player.is_refused("declare") == "required"
    assert player.is_refused("declare", at=fight.find("Ash").seat) == "invalid"
    assert player.is_refused("declare_again") == "not_applicable"
    assert "Scarbook-Saved" not in player.send("declare", words="x" * 81)
    fight.storyteller.does("turns_off")
    assert player.is_refused("declare", defends="on") == "already_done"
    assert fight.find("Ash").declaration is None


def test_the_hidden_and_the_absent_are_refused_alike_and_the_fallen_not_at_all(fight):
    add_shade(fight)
    fight.storyteller.does("remove", "Brenna")
    seats = fight.find("Shade").seat, fight.find("Brenna").seat, fight.find("Marta").uuid
    (told,) = {text(fight.player.send("declare", at=each)) for each in seats}
    assert "not in your scene" in told
    fight.storyteller.does("kill", "Marta", reason="Crushed")
    ash_aims(fight)
    assert hers(fight).now.name == "Marta"


@pytest.mark.parametrize(
    ("action", "sent", "for_staff"),
    [
        ("hit", {"bashing": 16}, {}),
        ("remove", {}, {}),
        ("show", {"reveal": "hidden"}, {}),
        ("show", {"alias": "a shape"}, {"Ash": "Marta"}),
    ],
)
def test_it_lapses_with_its_target_until_that_is_undone(fight, action, sent, for_staff):
    ash_aims(fight)
    entry = fight.storyteller.does(action, "Marta", **sent)
    assert (holding(fight), hers(fight)) == (for_staff, Hers(lapsed=True))
    fight.storyteller.does("undo", entry=entry.uuid)
    assert hers(fight).now.name == "Marta"


def test_a_target_who_rage_heals_is_down_only_meanwhile(fight):
    ash_aims(fight, "Brenna")
    fight.storyteller.does("hit", "Brenna", aggravated=8)
    assert holding(fight) == {}
    fight.storyteller.answers("Brenna", "Rage-Heal")
    assert holding(fight) == {"Ash": "Brenna"}


def test_a_player_learns_nothing_of_a_hidden_target_that_was_chosen_for_her(fight):
    add_shade(fight)
    aims(fight, "Ash", "Shade")
    assert (holding(fight), hers(fight)) == ({"Ash": "Shade"}, Hers())
    assert fight.player.is_refused("declare_again") == "not_applicable"
    fight.next_round()
    fight.storyteller.does("declare_again", "Ash")
    assert (holding(fight), hers(fight)) == ({"Ash": "Shade"}, Hers())
    fight.storyteller.does("remove", "Shade")
    assert (holding(fight), hers(fight)) == ({}, Hers())


def test_it_ends_with_the_round_and_is_offered_again_until_the_fight_ends(fight):
    ash_aims(fight, attack="Claws")
    declared = hers(fight).now
    fight.next_round()
    assert (holding(fight), hers(fight)) == ({}, Hers(again=declared))
    entry = fight.player.does("declare_again")
    assert fight.player.does("declare_again") == entry
    assert hers(fight) == Hers(now=declared)
    for action in ("end_fight", "start_fight"):
        fight.storyteller.does(action)
        assert hers(fight) == Hers()
    assert holding(fight) == {}


def test_same_again_for_several_leaves_the_lapsed_and_those_who_have_declared_since(fight):
    add_shade(fight)
    fight.storyteller.does("declare", "Ash", "Brenna", "Marta", at=fight.find("Marta").uuid)
    aims(fight, "Shade", "Ash")
    aims(fight, "Marta", "Ash")
    fight.next_round()
    aims(fight, "Shade", "Brenna")
    fight.storyteller.does("show", "Marta", reveal="hidden")
    fight.storyteller.does("declare_again", "Ash", "Brenna", "Marta", "Shade")
    assert holding(fight) == {"Marta": "Ash", "Shade": "Brenna"}


def test_one_that_arrives_after_its_round_is_dropped_with_a_notice(fight):
    fight.next_round()
    entries = fight.entries
    for age in (0, HELD_UP):
        reply = fight.player.send("declare", defends="on", fight=1, round=1, age=age)
        assert "That round has already ended. The declaration was dropped." in text(reply)
    assert (fight.entries, holding(fight), fight.chronicle.waiting.count()) == (entries, {}, 0)


def test_undoing_next_round_brings_back_that_rounds(fight):
    ash_aims(fight)
    next_round = fight.next_round()
    for _ in range(2):
        ash_aims(fight, "Brenna")
    fight.storyteller.does("undo", entry=next_round.uuid)
    assert holding(fight) == {"Ash": "Marta"}


def test_it_does_not_follow_her_into_another_scene(fight):
    ash_aims(fight)
    fight.scene = fight.start_scene("The moot", "Ash", "Marta")
    fight.storyteller.does("start_fight")
    assert (holding(fight), hers(fight)) == ({}, Hers())


def test_the_journal_undo_and_back_pass_over_it(fight):
    own = fight.player.does("spend_rage")
    ash_aims(fight)
    fight.done()
    aims(fight, "Marta", "Brenna")
    assert "Declared" not in words(fight.storyteller.reads("scene_journal", fight.scene.uuid))
    board = fight.storyteller.board
    assert f"action=undo&entry={own.uuid}" in board
    back(fight)
    assert fight.up == "Ash"
    fight.player.does("undo", entry=own.uuid)
    assert fight.find("Ash").state.rage == 4
    assert holding(fight) == {"Ash": "Marta", "Marta": "Brenna"}


@pytest.mark.parametrize("who", ["player", "storyteller"])
def test_it_takes_no_more_queries_than_a_plain_hit(fight, who):
    marta = fight.find("Marta")

    def queries(action, **sent):
        with CaptureQueriesContext(connection) as made:
            getattr(fight, who).does(action, "Ash", **sent)
        return len(made)

    most = min(queries("hit", preset="Fist") for _ in range(2))
    assert queries("declare", at=marta.seat if who == "player" else marta.uuid) <= most
    fight.next_round()
    assert queries("declare_again") <= most
