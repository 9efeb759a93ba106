"""Two players settle a challenge between themselves, or it waits on the board."""

import re
from functools import partial

import pytest
from django.utils import timezone

from larp.history import verify
from larp.play.scars import scar_edits
from larp.play.visits import leaving
from rules import Refusal
from tests.challenges import BRAWL, DODGE, plays
from tests.dialog import Dialog
from tests.duels import agrees, entering, enters
from tests.play.order import type_places
from tests.sept import Person, text, words
from tests.snapshots import remembered

SOCIAL = {"category": "social", "attacking_attack": ""}
WAITS = "Waiting for Brenna or a storyteller: Challenge (Claws, won)."
ASKS = "Ash challenged you: you lost. Claws, 2 aggravated."
QUEUED = {"age": 5000}


@remembered
def _in_crinos(sept):
    sept.edit_sheet("Ash", trait_count=7, social_traits=3, abilities=("Brawl", "Brawl"))
    sept.edit_sheet("Brenna", trait_count=4, social_traits=3, abilities=("Dodge", "Occult"))
    for name in ("Ash", "Brenna"):
        sept.storyteller.does("shift", name, into="crinos")
    sept.storyteller.does("turns_on")


@pytest.fixture
def pair(sept):
    """Ash at 15 with Brawl 2, Brenna at 12 with Dodge 1, and Marta, in that order."""
    _in_crinos(sept)
    yield sept
    assert list(verify.faults()) == []


def totals(sept):
    pools = (sept.find(name).describe().pools for name in ("Ash", "Brenna"))
    return [pool.left for each in pools for pool in each if pool.key == "declare"]


def spent(sept):
    return sept.find("Brenna").state.spent("abilities")


def ticks(sept):
    return re.findall(r'name="[\w-]+-defending_\w+" value="([^"\t]+)', sept.rival.sheet)


def is_for_a_storyteller(sept):
    (classes,) = re.findall(r'id="wait-[\w-]+" class="([^"]*)"', sept.storyteller.board)
    return "muted" not in classes


def test_it_passes_her_turn_and_lands_when_the_defender_agrees(pair):
    duel = enters(pair, attacking_retests=BRAWL)
    assert (pair.up, pair.marks("Brenna"), totals(pair)) == ("Brenna", "", [15, 12])
    assert WAITS in words(pair.player.sheet)
    assert ASKS in words(pair.rival.sheet)
    assert not is_for_a_storyteller(pair)
    entries = pair.entries
    entry = agrees(pair, duel, defending_retests=DODGE)
    assert (pair.entries, pair.marks("Brenna"), totals(pair)) == (entries + 1, "AA", [15, 11])
    assert spent(pair) == ("Dodge",)
    assert entry.author == "Ash’s player, agreed by Brenna’s player"
    assert "Ash beat Brenna, after 2 retests: Claws, 2 aggravated." in words(pair.storyteller.board)
    assert "Your challenge against Brenna was entered." in words(pair.player.sheet)
    assert ASKS not in words(pair.rival.sheet)
    assert (pair.up, entry.echo) == ("Brenna", False)


def test_it_uses_one_action_of_hers_in_all(pair):
    pair.player.does("buy_action")
    agrees(pair, enters(pair))
    assert pair.find("Ash").turn.actions_left == 1


def test_a_storyteller_fixes_and_undoes_it(pair):
    entry = agrees(pair, enters(pair))
    fix = Dialog(pair.storyteller, "change_challenge", entry=entry.uuid)
    fix.press(result="lost").apply()
    assert (pair.marks("Brenna"), totals(pair)) == ("", [14, 12])
    pair.storyteller.does("undo", entry=entry.uuid)
    assert (totals(pair), pair.up) == ([15, 12], "Brenna")


def test_neither_player_can_take_back_a_throw(pair):
    duel = enters(pair, result="lost")
    assert pair.player.is_refused("decline", request=duel.uuid) == "stands"
    assert pair.rival.is_refused("decline", request=duel.uuid) == "forbidden"
    assert pair.player.is_refused("answer_duel", request=duel.uuid) == "forbidden"
    entry = agrees(pair, duel)
    pair.player.does("undo", entry=entry.uuid)
    assert pair.rival.is_refused("undo", entry=entry.uuid) == "answer_waiting"
    assert totals(pair) == [14, 12]


def test_what_served_her_in_a_throw_that_waits_is_not_hers_to_undo(pair):
    own = pair.player.does("spend_rage")
    enters(pair)
    pair.player.does("undo", entry=own.uuid)
    assert pair.find("Ash").state.rage == 3


def test_a_defender_who_strikes_back_has_had_her_turn(pair):
    duel = enters(pair, result="lost")
    agrees(pair, duel, **{f"{duel.uuid}-defending_attack": "Claws"})
    assert (pair.marks("Ash"), totals(pair), pair.up) == ("AA", [14, 12], "Marta")


def test_the_turn_leaves_a_defender_whom_it_fells(pair):
    type_places(pair, {"Ash": 15, "Marta": 12, "Brenna": 9})
    pair.storyteller.does("hit", "Marta", bashing=7)
    marta = Person(pair, character="Marta")
    duel = enters(pair, "Marta")
    assert pair.up == "Marta"
    agrees(pair, duel, marta)
    assert pair.up == "Brenna"


def test_she_is_offered_only_what_she_has_left(pair):
    agrees(pair, enters(pair), defending_retests=DODGE, defending_attack="Claws")
    duel = enters(pair)
    assert ticks(pair) == ["overbid:"]
    answer = partial(pair.rival.is_refused, "answer_duel", request=duel.uuid)
    assert answer(defending_retests=DODGE) == "cannot_pay"
    assert answer(defending_attack="Claws") == "no_action_left"
    assert pair.marks("Brenna") == "AA"


@pytest.mark.parametrize("switch", ["turns_off", "end_fight"])
def test_a_social_challenge_needs_neither_turns_nor_a_fight(pair, switch):
    pair.storyteller.does(switch)
    duel = enters(pair, **SOCIAL, result="lost")
    assert ticks(pair) == ["willpower:", "overbid:"]
    agrees(pair, duel, defending_retests="willpower:")
    assert pair.find("Brenna").state.willpower == 2
    assert len(pair.find("Ash").state.spent("social")) == 1


def test_real_time_between_fights_does_not_make_it_late(sept, wall):
    sept.scene = sept.start_scene("The moot", "Ash", "Brenna")
    sept.storyteller.send("run_clock")
    duel = enters(sept)
    wall.runs(2)
    agrees(sept, duel)
    assert sept.marks("Brenna") == "AA"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"attacking_retests": DODGE}, "cannot_pay"),
        ({"attacking_attack": "Claws\tsource=Claws&aggravated=9"}, "invalid"),
        ({"attacking_attack": "Death ray"}, "invalid"),
        (SOCIAL | {"gift": "Paralyzing Stare"}, "not_applicable"),
        ({"attacking_extra_bids": 9, "category": "social", "attacking_attack": ""}, "cannot_pay"),
    ],
)
def test_she_hears_her_own_refusal_at_once(pair, fields, code):
    assert pair.player.is_refused("own_challenge", **entering(pair, **fields)) == code
    assert (pair.up, pair.chronicle.waiting.count()) == ("Ash", 0)


def test_she_fills_in_neither_the_damage_nor_the_other_side(pair):
    agrees(pair, enters(pair, attacking_damage=9, defending_retests=DODGE), defending_damage=9)
    assert (pair.marks("Brenna"), spent(pair)) == ("AA", ())


def test_it_is_refused_across_scenes_on_herself_and_with_challenges_off(pair):
    pair.start_scene("The road", "Marta")
    assert pair.player.is_refused("own_challenge", **entering(pair, "Marta")) == "not_in_scene"
    assert pair.player.is_refused("own_challenge", **entering(pair, "Ash")) == "invalid"
    pair.storyteller.does("challenges_off")
    assert pair.player.is_refused("own_challenge", **entering(pair)) == "unsupported"


OBSTACLES = {
    "an NPC": lambda sept: sept.chronicle.characters.filter(name="Brenna").update(npc=True),
    "down": lambda sept: sept.storyteller.does("hit", "Brenna", bashing=30),
    "no phone": lambda sept: sept.admin.post(sept.url("replace_card", sept.find("Brenna").uuid)),
    "hidden challenger": lambda sept: sept.storyteller.does("show", "Ash", reveal="hidden"),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_it_waits_on_the_board_for_one_tap_and_she_is_not_told_why(pair, obstacle):
    OBSTACLES[obstacle](pair)
    assert text(pair.player.send("own_challenge", **entering(pair))) == "It waits for an answer."
    assert WAITS in words(pair.player.sheet)
    assert "challenged you" not in Person(pair, character="Brenna").sheet
    assert is_for_a_storyteller(pair)
    pair.storyteller.does("enter_duel", request=pair.chronicle.waiting.get().uuid)
    assert "Ash beat Brenna" in words(pair.storyteller.board)
    assert "Your challenge against Brenna was entered." in words(pair.player.sheet)


def test_each_knows_the_other_only_by_her_disguise(pair):
    pair.storyteller.does("show", "Ash", reveal="name", alias="Grey wolf")
    pair.storyteller.does("show", "Brenna", reveal="name", alias="Red wolf")
    duel = enters(pair)
    assert "Grey wolf challenged you" in words(pair.rival.sheet)
    agrees(pair, duel, disputes=1)
    assert "Ash" not in pair.rival.sheet
    assert "Brenna" not in pair.player.sheet


def test_a_stat_blocks_attacks_are_offered_to_neither_player(pair):
    pair.chronicle.characters.update(attacks=[{"source": "Stinger", "lethal": 2}])
    duel = enters(pair)
    dialogs = (
        Dialog(pair.player, "own_challenge"),
        Dialog(pair.rival, "answer_duel", request=duel.uuid),
    )
    for page in (pair.rival.sheet, *(each.page for each in dialogs)):
        assert ("Claws" in page, "Stinger" in page) == (True, False)
    assert "Stinger" in Dialog(pair.storyteller, "change_duel", request=duel.uuid).page


def test_a_guest_is_not_sent_home_while_her_challenge_waits(pair):
    pair.chronicle.characters.filter(name="Ash").update(guest=True)
    enters(pair, result="lost")
    with pytest.raises(Refusal) as refused:
        pair.write(partial(leaving.take_leave, uuid=pair.find("Ash").uuid))
    assert refused.value.code == "unsettled"


def test_hiding_the_challenger_takes_the_question_to_the_board(pair):
    enters(pair)
    pair.storyteller.does("show", "Ash", reveal="hidden")
    assert "challenged you" not in pair.rival.sheet
    assert is_for_a_storyteller(pair)


def test_sent_on_it_keeps_her_ticks_and_a_storyteller_may_change_it(pair):
    duel = enters(pair)
    agrees(pair, duel, defending_retests=DODGE, disputes=1)
    assert "Waiting for a storyteller: Ash’s challenge." in words(pair.rival.sheet)
    assert "Brenna used Dodge and disputed it." in words(pair.storyteller.board)
    assert pair.rival.is_refused("answer_duel", request=duel.uuid) == "already_decided"
    change = Dialog(pair.storyteller, "change_duel", request=duel.uuid)
    change.press(result="lost", defending_attack="Claws")
    assert (pair.marks("Ash"), pair.marks("Brenna"), pair.up) == ("AA", "", "Marta")
    assert spent(pair) == ("Dodge",)


def test_a_storyteller_answers_for_her_and_it_applies_once(pair):
    duel = enters(pair)
    pair.storyteller.does("enter_duel", request=duel.uuid)
    late = pair.rival.send("answer_duel", request=duel.uuid, **QUEUED)
    assert (late["Scarbook-Saved"], pair.marks("Brenna")) == ("unneeded", "AA")
    assert pair.admin.is_refused("enter_duel", request=duel.uuid) == "already_decided"


def test_she_is_told_when_it_is_dropped(pair):
    pair.storyteller.does("decline", request=enters(pair).uuid)
    assert "A storyteller dropped your challenge against Brenna." in words(pair.player.sheet)
    assert "challenged you" not in pair.rival.sheet


def test_what_the_challenger_has_since_spent_is_no_refusal_to_the_defender(pair):
    duel = enters(pair, attacking_retests=BRAWL)
    for _ in range(2):
        plays(pair, "lost", on="Marta", attacking_trait="", attacking_retests=BRAWL)
    reply = pair.rival.send("answer_duel", request=duel.uuid)
    assert (text(reply), pair.marks("Brenna")) == ("Sent to a storyteller.", "")
    assert is_for_a_storyteller(pair)


def test_the_end_of_the_round_says_so_and_it_is_put_where_it_was_entered(pair):
    duel = enters(pair)
    ending = pair.next_round()
    assert ending.summary == (
        "Round 1 ends. Ash’s challenge against Brenna still waits for an answer."
    )
    agrees(pair, duel, defending_retests=DODGE)
    assert pair.marks("Brenna") == ""
    assert "Insert in round 1" in pair.storyteller.board
    pair.storyteller.does("enter_duel", request=duel.uuid)
    entry = pair.chronicle.entries.get(asked_by__isnull=False)
    assert entry.position < ending.position
    assert (pair.marks("Brenna"), totals(pair), pair.up) == ("AA", [15, 11], "Ash")
    assert spent(pair) == ("Dodge",)


def test_it_is_in_time_again_once_the_end_of_its_round_is_undone(pair):
    duel = enters(pair)
    first, second = pair.next_round(), pair.next_round()
    pair.storyteller.does("undo", entry=second.uuid)
    assert "Insert in round 1" in pair.storyteller.board
    pair.storyteller.does("undo", entry=first.uuid)
    assert not is_for_a_storyteller(pair)
    agrees(pair, duel)
    assert (pair.marks("Brenna"), totals(pair), pair.up) == ("AA", [15, 11], "Brenna")


def test_it_is_in_time_again_once_the_challengers_fall_is_undone(pair):
    duel = enters(pair)
    pair.storyteller.does("undo", entry=pair.storyteller.does("hit", "Ash", bashing=30).uuid)
    agrees(pair, duel)
    assert pair.marks("Brenna") == "AA"


@pytest.mark.parametrize("falls_first", [True, False])
def test_a_fall_keeps_it_late_though_the_end_of_its_round_is_undone(pair, falls_first):
    enters(pair)
    ending = None if falls_first else pair.next_round()
    pair.storyteller.does("hit", "Ash", bashing=30)
    pair.storyteller.corrects("void", entry=(ending or pair.next_round()).uuid)
    assert "Insert in round 1" in pair.storyteller.board


@pytest.mark.parametrize("who", ["Ash", "Brenna"])
@pytest.mark.parametrize("event", [("hit", {"bashing": 30}), ("remove", {})])
def test_it_goes_before_a_fall_or_a_leaving(pair, who, event):
    duel, (action, fields) = enters(pair), event
    first = pair.storyteller.does(action, who, **fields)
    assert WAITS in words(pair.player.sheet)
    assert is_for_a_storyteller(pair)
    pair.storyteller.does("enter_duel", request=duel.uuid)
    assert pair.chronicle.entries.get(asked_by__isnull=False).position < first.position
    assert pair.marks("Brenna").startswith("AA")


def test_ending_the_scene_says_so_and_it_can_still_be_put_in_place(pair):
    duel = enters(pair)
    asked = words(text(pair.storyteller.send("end_scene", open=1)))
    assert "Ash challenged Brenna, and it waits for an answer." in asked
    pair.storyteller.does("end_scene")
    assert "challenged you" not in pair.rival.sheet
    pair.storyteller.does("enter_duel", request=duel.uuid)
    assert pair.marks("Brenna") == "AA"


def test_one_that_arrives_after_its_round_takes_no_action_from_the_next(pair):
    fields = entering(pair, **QUEUED)
    pair.next_round()
    pair.player.does("own_challenge", **fields)
    pair.storyteller.does("enter_duel", request=pair.chronicle.waiting.get().uuid)
    assert (pair.marks("Brenna"), pair.up) == ("AA", "Ash")


def test_a_throw_made_with_no_signal_outlasts_her_fall(pair):
    pair.storyteller.does("hit", "Ash", bashing=30)
    assert pair.player.is_refused("own_challenge", **entering(pair)) == "cannot_act"
    assert enters(pair, **QUEUED).scene == pair.scene


def test_a_chronicle_that_approves_entries_approves_this(pair):
    pair.configure(player_entries="wait")
    duel = enters(pair)
    agrees(pair, duel, defending_retests=DODGE)
    assert (pair.marks("Brenna"), is_for_a_storyteller(pair)) == ("", True)
    pair.storyteller.does("enter_duel", request=duel.uuid)
    assert (pair.marks("Brenna"), spent(pair)) == ("AA", ("Dodge",))


def test_a_chronicle_that_allows_no_entries_allows_neither_tap(pair):
    duel = enters(pair)
    pair.configure(player_entries="off")
    assert pair.player.is_refused("own_challenge", **entering(pair)) == "forbidden"
    assert pair.rival.is_refused("answer_duel", request=duel.uuid) == "forbidden"
    assert is_for_a_storyteller(pair)


def test_each_entering_it_as_the_challenger_is_flagged(pair):
    hers, theirs = enters(pair), enters(pair, "Ash", pair.rival, result="lost")
    assert all("entered twice" in each.sheet for each in (pair.player, pair.rival))
    assert pair.storyteller.board.count("entered a challenge like it") == 2
    assert not agrees(pair, hers).echo
    assert agrees(pair, theirs, pair.player).echo


def test_two_who_each_win_a_challenge_are_not_flagged(pair):
    hers, theirs = enters(pair), enters(pair, "Ash", pair.rival)
    assert "entered twice" not in pair.rival.sheet
    assert not agrees(pair, hers).echo
    assert not agrees(pair, theirs, pair.player).echo


def test_two_who_deal_one_foe_the_same_wound_are_not_flagged(pair):
    for player in (pair.player, pair.rival):
        duel = enters(pair, "Marta", player, attacking_attack="Fist")
        assert not duel.echo
        assert not pair.storyteller.does("enter_duel", request=duel.uuid).echo


@pytest.mark.parametrize("card", [("won", "Ash", "Brenna"), ("lost", "Brenna", "Ash")])
@pytest.mark.parametrize("when", ["before", "meanwhile", "after"])
def test_a_storyteller_entering_it_too_is_flagged(pair, card, when):
    def by_the_card(at):
        return plays(pair, *card, attacking_trait="") if when == at else None

    by_the_card("before")
    duel = enters(pair)
    by_the_card("meanwhile")
    assert is_for_a_storyteller(pair) == (when != "after")
    agreed = agrees(pair, duel)
    assert (by_the_card("after") or agreed).echo


def test_it_works_with_no_script(pair):
    form = Dialog(pair.player, "own_challenge")
    assert pair.find("Brenna").seat.hex in form.page.replace("-", "")
    pair.player.send("own_challenge", htmx=False, **entering(pair))
    request = pair.chronicle.waiting.get().uuid
    ticked = {f"{request}-defending_retests": ["", DODGE]}
    pair.rival.send("", htmx=False, do=f"action=answer_duel&request={request}", **ticked)
    assert (pair.marks("Brenna"), spent(pair)) == ("AA", ("Dodge",))


def test_each_ticks_her_own_scar_and_only_she_and_the_staff_read_of_it(pair):
    for who, name in (
        ("Ash", "Missing fingers"),
        ("Brenna", "Missing eye"),
        ("Brenna", "Broken jaw"),
    ):
        scar = {"character": pair.find(who).uuid, "columns": {"name": name, "grade": "minor"}}
        pair.write(partial(scar_edits.add_by_hand, when=timezone.now(), **scar))
    assert 'name="attacking_bonuses" value="Missing fingers"' in pair.player.sheet
    duel = enters(pair, attacking_bonuses="Missing fingers")
    assert ("Missing eye" in ticks(pair), "Broken jaw" in ticks(pair)) == (True, False)
    entry = agrees(pair, duel, **{f"{duel.uuid}-defending_bonuses": "Missing eye"})
    assert totals(pair) == [15, 11]

    fingers, eye = (f"Counts Missing {each} in this challenge." for each in ("fingers", "eye"))
    assert fingers in pair.player.sheet
    assert eye in pair.rival.sheet
    assert "Missing eye" not in pair.player.sheet
    assert "Missing fingers" not in pair.rival.sheet
    Dialog(pair.storyteller, "change_challenge", entry=entry.uuid).press(result="lost").apply()
    steps = pair.chronicle.entries.latest("number").steps.filter(source=entry)
    told = pair.chronicle.system.explain([n for s in steps for n in s.notes], staff=True, names={})
    assert all(each in shown for each in (fingers, eye) for shown in (told, pair.storyteller.board))
