"""A mob is one entry, which uses every attacker's action."""

import pytest

from larp.history import story, verify
from tests.dialog import Dialog
from tests.play.order import type_places
from tests.sept import words
from tests.snapshots import remembered

PACK = ("Ash", "Cy", "Dov")
ROUND_ONE = {"fight": 1, "round": 1}


@remembered
def _lined_up(sept):
    for name in ("Cy", "Dov"):
        sept.create(name, {"kind": "other", "trait_count": 7})
        sept.storyteller.does("add", characters=sept.find(name).uuid, reveal="name")
    sept.edit_sheet("Brenna", trait_count=4, abilities=("Dodge",))
    sept.storyteller.does("turns_on")
    type_places(sept, {"Ash": 9, "Brenna": 8, "Cy": 7, "Marta": 6, "Dov": 5})


@pytest.fixture
def fight(sept):
    """Ash, Brenna, Cy, Marta and Dov, in that order."""
    _lined_up(sept)
    yield sept
    assert list(verify.faults()) == []


def card(sept, *results, by=PACK, **more):
    fields = {}
    for number, (name, result) in enumerate(zip(by, results, strict=False), 1):
        each = f"_{number}" if number > 1 else ""
        fields[f"attacker{each}"] = sept.find(name).uuid
        fields |= {f"result{each}": result, f"attacking{each}_attack": "Claws"}
    return fields | more


def mob(sept, *results, on="Brenna", **more):
    return sept.storyteller.does("challenge", on, **card(sept, *results, **more))


def states(sept):
    return [sept.find(name).state for name in (*PACK, "Brenna", "Marta")]


def actions_left(sept):
    return [sept.find(name).turn.actions_left for name in PACK]


def test_it_is_one_entry_that_takes_all_their_turns_and_one_undo_gives_them_back(fight):
    before, entries = states(fight), fight.entries
    entry = mob(fight, "won", "won", "lost", tied_2="on")
    assert (fight.entries, fight.marks("Brenna"), fight.up) == (entries + 1, "AAAA", "Brenna")
    assert actions_left(fight) == [0, 0, 0]
    told = words(fight.storyteller.board)
    for sentence in "Ash beat Brenna:", "Cy beat Brenna on a tie:", "Brenna held off Dov.":
        assert told.count(sentence) == 1
    fight.storyteller.does("undo", entry=entry.uuid)
    assert (states(fight), fight.up) == (before, "Ash")


def test_the_turn_then_goes_to_those_outside_it(fight):
    mob(fight, "lost", "lost", "lost")
    fight.done()
    assert fight.up == "Marta"
    fight.done()
    assert fight.up == ""


@pytest.mark.parametrize("first", ["later", "hidden"])
def test_it_hands_the_turn_on_whichever_of_them_was_up(fight, first):
    if first == "hidden":
        fight.storyteller.does("show", "Cy", reveal="hidden")
        type_places(fight, {"Cy": 20})
    mob(fight, "lost", "lost", by=("Cy", "Ash"))
    type_places(fight, {"Marta": 30})
    assert fight.up == "Brenna"


def test_back_returns_the_turn_to_all_of_them_and_leaves_the_wounds(fight):
    mob(fight, "won", "lost", "lost")
    fight.storyteller.does("turn_back", slot=fight.order.up.id)
    assert (fight.up, actions_left(fight), fight.marks("Brenna")) == ("Ash", [1, 1, 1], "AA")


def test_she_strikes_back_at_one_of_them(fight):
    back = {"defending_attack": "Fist", "strikes_at": fight.find("Dov").uuid}
    mob(fight, "won", "lost", "lost", **back)
    assert ([fight.marks(name) for name in PACK], fight.up) == (["", "", "B"], "Marta")


def test_it_needs_no_turns(fight):
    fight.storyteller.does("turns_off")
    mob(fight, "won", "won")
    assert fight.marks("Brenna") == "AAAA"


def test_each_attackers_player_hears_only_of_her_own_part(fight):
    mob(fight, "won", "lost", by=("Cy", "Ash"))
    assert "Lost a challenge." in fight.player.sheet
    assert "aggravated" not in words(fight.player.sheet.partition('id="news"')[2][:600])


def test_the_defenders_history_has_a_result_for_each_attacker(fight):
    mob(fight, "won", "won", "lost")
    told = fight.rival.reads("own_history", fight.find("Brenna").uuid)
    assert (told.count("Lost a challenge"), told.count("Won a challenge")) == (2, 1)


def test_an_attackers_player_is_told_of_her_hit_until_it_is_undone(fight):
    entry = mob(fight, "lost", "won", by=("Cy", "Ash"))
    assert [name for *_, name in fight.find("Ash").blows["on"]] == ["Brenna"]
    fight.storyteller.does("undo", entry=entry.uuid)
    assert fight.find("Ash").blows is None


def test_a_refusal_names_the_attacker_and_can_be_overruled(fight):
    sent = card(fight, "won", "won", attacking_2_retests="abilities:Melee")
    dialog = Dialog(fight.storyteller, "challenge", "Brenna", **sent).press(**sent)
    assert (bool(dialog.refusal), "Cy: " in words(dialog.page)) == (True, True)
    assert dialog.press(anyway=1, reason="He has it on paper").saved
    assert fight.marks("Brenna") == "AAAA"


def test_fix_changes_one_result_or_leaves_an_attacker_out(fight):
    entry = mob(fight, "won", "won", "won")
    dialog = Dialog(fight.storyteller, "change_challenge", entry=entry.uuid)
    assert dialog.press().refusal == "no_change"
    assert dialog.press(result_3="lost").apply().saved
    assert fight.marks("Brenna") == "AAAA"
    dialog = Dialog(fight.storyteller, "change_challenge", entry=entry.uuid)
    assert dialog.press(attacker_2="").apply().saved
    assert (fight.marks("Brenna"), actions_left(fight), fight.up) == ("AA", [0, 1, 0], "Brenna")


@pytest.mark.parametrize("way", ["insert_late", "approve"])
def test_a_late_one_takes_no_action_of_this_round(fight, way):
    fight.next_round()
    late = card(fight, "won", "lost", "won", age=2000, **ROUND_ONE)
    fight.storyteller.send("challenge", "Brenna", **late)
    waiting = fight.chronicle.waiting.get()
    assert waiting.label == "Mob of 3 (2 won)"
    fight.storyteller.does(way, request=waiting.uuid)
    assert (fight.marks("Brenna"), actions_left(fight)) == ("AAAA", [1, 1, 1])


def test_a_double_press_counts_once_and_a_second_storyteller_is_flagged(fight):
    for _ in range(2):
        mob(fight, "won", "lost", key="the-same")
    assert fight.marks("Brenna") == "AA"
    assert fight.admin.does("challenge", "Brenna", **card(fight, "won", "lost")).echo


def test_a_scars_story_names_whose_hit_felled_her(fight):
    mob(fight, "won", "won", "won", attacking_2_damage=6, attacking_3_attack="")
    for answer in ("Rage-Heal", "Tied"):
        fight.storyteller.answers("Brenna", answer)
    lines = story.blows(fight.find("Brenna").scars.first(), staff=True)
    told = " ".join(telling.what for line in lines for telling in line.tellings)
    assert "6 aggravated from Cy. 6 marked. Incapacitated." in told


@pytest.mark.parametrize("by", [("Ash", "Ash"), ("Ash", "Brenna")])
def test_nobody_is_in_it_twice(fight, by):
    twice = card(fight, "won", "won", by=by)
    assert fight.storyteller.is_refused("challenge", "Brenna", **twice) == "invalid"
