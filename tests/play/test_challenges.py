"""A challenge is one entry, which passes the turn, and can be undone, fixed and settled late."""

from functools import partial

import pytest

from larp.history import story, verify
from tests.dialog import Dialog
from tests.play.order import type_places
from tests.sept import words
from tests.snapshots import remembered

BRAWL, DODGE = "abilities:Brawl", "abilities:Dodge"
ROUND_ONE = {"fight": 1, "round": 1}


@remembered
def _in_crinos(sept):
    sept.edit_sheet("Ash", trait_count=7, abilities=("Brawl", "Brawl"))
    sept.edit_sheet("Brenna", trait_count=4, abilities=("Dodge",))
    for name in ("Ash", "Brenna"):
        sept.storyteller.does("shift", name, into="crinos")
    sept.storyteller.does("turns_on")


@pytest.fixture
def duel(sept):
    """Ash at 15 with Brawl 2, Brenna at 12 with Dodge 1, and Marta, in that order."""
    _in_crinos(sept)
    yield sept
    assert list(verify.faults()) == []


def card(sept, by="Ash", result="won", **more):
    return {"attacker": sept.find(by).uuid, "attacking_attack": "Claws", "result": result, **more}


def challenge(sept, on="Brenna", **more):
    return sept.storyteller.does("challenge", on, **card(sept, **more))


def total(sept, name):
    return next(pool.left for pool in sept.find(name).describe().pools if pool.key == "declare")


def states(sept):
    return [sept.find(name).state for name in ("Ash", "Brenna", "Marta")]


def add_fomori(sept, count, **more):
    sept.storyteller.does("minor_npcs", name="Fomor", count=count, kind="other", **more)


def test_it_is_one_entry_and_one_undo_takes_it_all_back(duel):
    before, entries = states(duel), duel.entries
    entry = challenge(duel, attacking_retests=BRAWL, defending_retests=DODGE)
    assert (duel.entries, duel.up, duel.marks("Brenna")) == (entries + 1, "Brenna", "AA")
    assert (total(duel, "Ash"), total(duel, "Brenna")) == (15, 11)
    told = words(duel.storyteller.board)
    assert told.count("Ash beat Brenna, after 2 retests: Claws, 2 aggravated.") == 1
    duel.storyteller.does("undo", entry=entry.uuid)
    assert (states(duel), duel.up) == (before, "Ash")


def test_undo_also_returns_the_turn_from_a_bystander(duel):
    before = states(duel)
    entry = challenge(duel, "Marta", result="lost")
    assert duel.find("Brenna").turn.up
    duel.storyteller.does("undo", entry=entry.uuid)
    assert states(duel) == before


def test_the_turn_coming_to_her_leaves_a_player_her_own_undo(duel):
    own = duel.rival.does("spend_rage")
    challenge(duel, "Marta", result="lost")
    duel.rival.does("undo", entry=own.uuid)
    assert (duel.find("Brenna").state.rage, duel.up) == (4, "Brenna")


def test_out_of_turn_it_uses_her_action_and_leaves_the_turn_where_it_is(duel):
    challenge(duel, "Ash", by="Brenna", result="lost")
    assert duel.up == "Ash"
    duel.done()
    assert duel.up == "Marta"


def test_back_returns_the_turn_and_leaves_the_wound(duel):
    challenge(duel)
    duel.storyteller.does("turn_back", slot=duel.order.up.id)
    assert (duel.up, duel.marks("Brenna")) == ("Ash", "AA")


def test_copies_keep_their_turn_until_each_has_acted(duel):
    add_fomori(duel, 2)
    for _ in range(3):
        duel.done()
    challenge(duel, by="Fomor 2", result="lost")
    assert duel.up == "Fomor 1"
    challenge(duel, by="Fomor 1", result="lost")
    assert duel.up == ""


def test_a_latecomer_whose_place_has_not_passed_is_not_skipped(duel):
    duel.create("Dov", {"kind": "human", "trait_count": 5})
    challenge(duel, result="lost")
    duel.storyteller.does("add", characters=duel.find("Dov").uuid, reveal="name")
    challenge(duel, "Ash", by="Brenna", result="lost")
    assert duel.up == "Dov"


def test_striking_back_takes_her_turn_and_is_refused_with_none_left(duel):
    challenge(duel, result="lost", defending_attack="Claws")
    assert (duel.marks("Ash"), total(duel, "Ash"), duel.up) == ("AA", 14, "Marta")
    again = card(duel, by="Marta", defending_attack="Claws")
    dialog = Dialog(duel.storyteller, "challenge", "Brenna", **again).press(**again)
    assert (dialog.refusal, duel.up) == ("no_action_left", "Marta")
    assert dialog.press(anyway=1, reason="She was braced").saved
    assert (duel.marks("Brenna"), duel.up) == ("AA", "")


def test_with_turns_off_anyone_strikes_back_as_often_as_she_likes(duel):
    duel.storyteller.does("turns_off")
    for _ in range(2):
        challenge(duel, result="lost", defending_attack="Fist")
    assert duel.marks("Ash") == "BB"


def test_one_that_waited_for_a_signal_stands_and_says_what_was_against_the_rules(duel):
    spent = card(duel, attacking_retests="abilities:Melee")
    assert duel.storyteller.is_refused("challenge", "Brenna", **spent) == "cannot_pay"
    duel.storyteller.does("challenge", "Brenna", **spent, age=5000, **ROUND_ONE)
    assert (duel.marks("Brenna"), duel.up) == ("AA", "Brenna")
    assert "against the rules: No Melee left." in duel.storyteller.board
    assert "against the rules" not in duel.player.sheet


def test_voiding_an_earlier_hit_leaves_the_result_and_works_the_track_out_again(duel):
    earlier = duel.storyteller.does("hit", "Brenna", lethal=3)
    challenge(duel, tied="on")
    duel.storyteller.corrects("void", entry=earlier.uuid)
    assert (duel.marks("Brenna"), total(duel, "Brenna")) == ("AA", 11)
    assert "Ash beat Brenna on a tie" in duel.storyteller.board


def test_a_correction_never_drops_it_and_the_preview_names_who_could_not_have_acted(duel):
    earlier = duel.storyteller.does("hit", "Marta", bashing=1)
    challenge(duel)
    dialog = Dialog(duel.storyteller, "insert", entry=earlier.uuid)
    dialog.press("action=insert_act&open=1&what=add_condition", target=duel.find("Ash").uuid)
    shown = words(dialog.press(name="staggered").page)
    assert "The rules would not have allowed this: Ash beat Brenna" in shown
    assert "This character cannot act: staggered." in shown
    assert dialog.apply().saved
    assert duel.marks("Brenna") == "AA"


def test_fix_opens_on_the_entry_and_changes_the_result_by_hand(duel):
    entry = challenge(duel, attacking_retests=BRAWL, tied="on", attacking_damage=3)
    assert "action=change_challenge" in duel.storyteller.board
    dialog = Dialog(duel.storyteller, "change_challenge", entry=entry.uuid)
    assert (duel.marks("Brenna"), dialog.press().refusal) == ("AAA", "no_change")
    assert dialog.press(result="lost").apply().saved
    assert (duel.marks("Brenna"), total(duel, "Brenna"), total(duel, "Ash")) == ("", 12, 14)
    assert (duel.find("Ash").state.abilities_spent, duel.up) == (("Brawl",), "Brenna")


def test_fix_moves_it_to_another_defender_or_challenger(duel):
    entry = challenge(duel, "Marta", attacking_attack="Fist")
    dialog = Dialog(duel.storyteller, "change_challenge", entry=entry.uuid)
    assert dialog.press(defender=duel.find("Brenna").uuid).apply().saved
    assert (duel.marks("Marta"), duel.marks("Brenna"), duel.up) == ("", "B", "Brenna")
    dialog = Dialog(duel.storyteller, "change_challenge", entry=entry.uuid)
    assert dialog.press(attacker=duel.find("Marta").uuid).apply().saved
    assert [duel.find(name).turn.actions_left for name in ("Ash", "Marta")] == [1, 0]


@pytest.mark.parametrize(("was", "now"), [("Marta", "Brenna"), ("Brenna", "Marta")])
def test_fix_to_another_defender_leaves_the_turn_with_whom_it_was_passed_to(duel, was, now):
    entry = challenge(duel, was, result="lost")
    dialog = Dialog(duel.storyteller, "change_challenge", entry=entry.uuid)
    assert dialog.press(defender=duel.find(now).uuid).apply().saved
    assert duel.find("Brenna").turn.up
    told = words(duel.storyteller.board)
    assert (f"{now} held off Ash." in told, "Retargeted by" in told) == (True, True)
    assert "scene change" not in told
    struck = "Corrected: <s>Won a challenge.</s>" in duel.rival.sheet
    assert struck == (was == "Brenna")


def test_undoing_a_walk_in_leaves_her_challenge_told_once_and_drops_no_bystanders_turn(duel):
    zed, yan = (duel.storyteller.does("walk_in", name=n, kind="homid") for n in ("Zed", "Yan"))
    for _ in range(3):
        duel.done()
    challenge(duel, by="Zed")
    assert duel.up == "Yan"
    duel.storyteller.does("undo", entry=yan.uuid)
    duel.storyteller.corrects("undo", entry=zed.uuid)
    assert (duel.marks("Brenna"), duel.storyteller.board.count("Zed beat Brenna")) == ("AA", 1)


def test_the_turn_passes_over_whom_it_fells_and_stays_there_if_she_gets_up(duel):
    duel.storyteller.does("walk_in", name="Dov", kind="human")
    type_places(duel, {"Ash": 15, "Marta": 12, "Brenna": 9, "Dov": 1})
    challenge(duel, "Marta", attacking_attack="Fist", attacking_damage=16)
    assert duel.up == "Brenna"
    duel.storyteller.does("set_track", "Marta", marks="B", reason="A miracle")
    duel.storyteller.send("end_condition", "Marta", name="unconscious")
    assert (duel.find("Marta").turn.hindrance, duel.up) == ("", "Brenna")


def test_a_forgotten_one_is_inserted_in_its_round(duel):
    anchor = duel.storyteller.does("hit", "Marta", bashing=1)
    duel.next_round()
    dialog = Dialog(duel.storyteller, "insert", entry=anchor.uuid)
    dialog.press("action=insert_challenge&open=1", target=duel.find("Brenna").uuid)
    dialog.press(f"action=insert_challenge&open=1&attacker={duel.find('Ash').uuid}")
    assert dialog.press(attacking_attack="Claws", result="won").apply().saved
    assert (duel.marks("Brenna"), total(duel, "Brenna"), duel.up) == ("AA", 11, "Ash")


@pytest.mark.parametrize("way", ["insert_late", "approve"])
def test_one_that_arrives_late_never_takes_an_action_of_this_round(duel, way):
    duel.next_round()
    duel.storyteller.send("challenge", "Brenna", **card(duel), **ROUND_ONE, age=2000)
    waiting = duel.chronicle.waiting.get()
    assert (waiting.label, duel.marks("Brenna")) == ("Challenge (Claws, won)", "")
    assert "Challenge (Claws, won), by Ash." in duel.storyteller.board
    duel.storyteller.does(way, request=waiting.uuid)
    assert (duel.marks("Brenna"), total(duel, "Brenna"), duel.up) == ("AA", 11, "Ash")


def test_it_waits_if_the_challenger_has_left_meanwhile(duel):
    duel.admin.does("remove", "Ash")
    duel.storyteller.send("challenge", "Brenna", **card(duel), **ROUND_ONE, age=2000)
    assert (duel.chronicle.waiting.count(), duel.marks("Brenna")) == (1, "")


def test_a_double_press_counts_once(duel):
    for _ in range(2):
        challenge(duel, key="the-same")
    assert (duel.marks("Brenna"), duel.up) == ("AA", "Brenna")


@pytest.mark.parametrize("result", ["won", "lost"])
def test_a_second_storyteller_entering_it_is_flagged(duel, result):
    assert not challenge(duel, result=result).echo
    assert duel.admin.does("challenge", "Brenna", **card(duel, result=result)).echo


def test_a_player_who_also_enters_its_wound_is_flagged(duel):
    challenge(duel, result="lost", defending_attack="Claws")
    assert duel.player.does("hit", preset="Claws").echo


@pytest.mark.parametrize("strikes_back", [False, True])
def test_a_death_after_a_doubled_challenge_leads_to_its_fix(duel, strikes_back):
    duel.storyteller.does("turns_off")
    back = {"by": "Marta", "result": "lost", "defending_attack": "Claws"}
    sent = ("Ash", card(duel, **back)) if strikes_back else ("Marta", card(duel))
    duel.storyteller.does("challenge", sent[0], **sent[1])
    doubled = duel.admin.does("challenge", sent[0], **sent[1])
    duel.storyteller.does("kill", "Marta", reason="Her wounds")
    question = duel.storyteller.board.partition("Fix that hit…")[0].rpartition("<button")[2]
    assert f"action=change_challenge&entry={doubled.uuid}" in question


def test_a_gift_is_read_from_the_list_and_only_if_it_is_played_as_a_challenge(duel):
    duel.edit_sheet("Ash", gnosis=2, social_traits=3)
    social = {"category": "social", "attacking_attack": ""}
    wrong = card(duel, gift="Razor Claws", **social)
    assert duel.storyteller.is_refused("challenge", "Brenna", **wrong) == "not_applicable"
    challenge(duel, gift="Paralyzing Stare", **social)
    assert (duel.find("Ash").state.gnosis_spent, duel.up) == (1, "Marta")
    assert "Ash beat Brenna in a Social challenge: Paralyzing Stare." in duel.storyteller.board


@pytest.mark.parametrize(
    ("targets", "more"),
    [
        (["Ash"], {}),
        (["Brenna", "Marta"], {}),
        (["Brenna"], {"attacker": "nobody"}),
        (["Brenna"], {"attacking_attack": "Claws\tsource=Claws&lethal=999"}),
        (["Brenna"], {"attacking_attack": "A wet fish"}),
        (["Brenna"], {"attacking_damage": 999}),
        (["Brenna"], {"attacking_retests": [BRAWL, DODGE]}),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(duel, targets, more):
    before = states(duel)
    assert duel.storyteller.is_refused("challenge", *targets, **card(duel, **more))
    assert states(duel) == before


@pytest.mark.parametrize("retest", ["abilities:A\0z", "abilities:" + "z" * 1000])
def test_what_could_not_be_stored_is_refused_even_if_it_waited_for_a_signal(duel, retest):
    before = duel.entries
    duel.storyteller.send("challenge", "Brenna", **card(duel, attacking_retests=retest), age=5000)
    assert duel.entries == before


def test_a_late_one_is_named_by_its_attacks_figures(duel):
    duel.next_round()
    late = partial(duel.storyteller.send, "challenge", "Brenna", **ROUND_ONE)
    late(**card(duel, attacking_attack="z" * 900 + "\tsource=Hook&lethal=1"))
    assert duel.chronicle.waiting.get().label == "Challenge (Hook, won)"


def test_the_fix_for_other_entries_leaves_a_challenge_alone(duel):
    entry, before = challenge(duel, "Marta", result="lost"), states(duel)
    for whose in (duel.find(name).uuid for name in ("Ash", "Brenna", "Marta")):
        fix = {"entry": entry.uuid, "whose": whose, "who": duel.find("Brenna").uuid}
        assert duel.storyteller.is_refused("change", **fix) == "not_correctable"
    assert states(duel) == before


def test_players_cannot_enter_one_and_hear_of_it_with_no_names(duel):
    assert duel.player.send("challenge", **card(duel, by="Brenna")).status_code == 403
    challenge(duel)
    assert "Won a challenge: Claws, 2 aggravated." in duel.player.sheet
    assert "Lost a challenge: Claws, 2 aggravated." in duel.rival.sheet


def test_a_scars_story_tells_who_beat_her(duel):
    challenge(duel, attacking_damage=8)
    for answer in ("Rage-Heal", "Tied"):
        duel.storyteller.answers("Brenna", answer)
    lines = story.blows(duel.find("Brenna").scars.get(), staff=True)
    told = [telling.what for line in lines for telling in line.tellings]
    assert "Ash beat Brenna: Claws, 8 aggravated." in told


def test_switched_off_the_board_has_nothing_for_the_card(duel):
    assert "data-terms" in duel.storyteller.board
    duel.storyteller.does("challenges_off")
    assert duel.storyteller.is_refused("challenges_off") == "no_change"
    board, anchor = duel.storyteller.board, duel.storyteller.does("hit", "Ash", lethal=1)
    assert ("data-terms" in board, "losesTies" in board) == (False, False)
    assert "A challenge" not in Dialog(duel.storyteller, "insert", entry=anchor.uuid).page


def test_other_systems_have_none(table):
    assert table.storyteller.is_refused("challenges_on") == "unsupported"
    assert table.storyteller.is_refused("challenge", "Brenna", **card(table)) == "unsupported"
    assert "Strikes back" not in table.storyteller.board
