import re

import pytest

from tests.sept import text


def test_two_storytellers_end_a_round_once(sept):
    sept.storyteller.does("shift", "Ash", into="crinos")
    sept.storyteller.does("hit", "Ash", lethal=3)
    sept.storyteller.does("next_round", round=1)
    assert "Round 1 has already ended" in text(sept.admin.send("next_round", round=1))
    assert (sept.moment.round, sept.marks("Ash")) == (2, "LL")


def test_a_round_writes_steps_only_for_those_whom_it_changes(sept):
    sept.storyteller.does("shift", "Ash", into="crinos")
    sept.storyteller.does("hit", "Ash", lethal=1)
    assert [step.character.name for step in sept.next_round().steps.all()] == ["Ash"]


def test_the_aftermath_runs_three_rounds(sept):
    sept.storyteller.does("end_fight")
    for nth in (1, 2, 3):
        assert f"aftermath {nth} of 3" in sept.storyteller.board
        sept.next_round()
    assert "clock running" in sept.storyteller.board


def test_the_board_counts_rounds_out_of_a_fight_while_anyone_is_dying(sept):
    sept.storyteller.does("end_fight")
    sept.storyteller.does("pass_time", seconds="1 minute")
    sept.storyteller.does("hit", "Marta", lethal=8)
    assert "Round 1 <small>no fight" in sept.storyteller.board
    assert "until end of round 2" in sept.storyteller.board
    sept.storyteller.does("pause_clock")
    assert re.search(r'id="clock"[^>]*> Round 1 <small>clock paused', sept.storyteller.board)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("10 minutes", 600),
        ("1h 30m", 5400),
        ("2 Days and 6 secs", 172806),
        ("1.5 hrs", 5400),
        ("Two weeks and a day", 15 * 86400),
    ],
)
def test_time_passes_as_typed(sept, typed, seconds):
    sept.storyteller.does("pass_time", seconds=typed)
    assert sept.moment.clock == seconds


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("-5 minutes", "cannot run backwards"),
        ("10", "a number and a unit"),
        ("3 moons", "a number and a unit"),
        ("99999 days", "3650 days at once"),
    ],
)
def test_impossible_time_is_refused(sept, typed, reason):
    assert reason in text(sept.storyteller.send("pass_time", seconds=typed))


def test_copies_are_numbered_for_good_and_share_nothing(sept):
    sept.storyteller.does("minor_npcs", name="Fomor", count=3)
    sept.storyteller.does("hit", "Fomor 2", lethal=9)
    sept.storyteller.does("remove", "Fomor 3")
    sept.storyteller.does("minor_npcs", name="Fomor")
    names = sept.scene.cast.order_by("position").values_list("name", flat=True)
    assert list(names)[3:] == ["Fomor 1", "Fomor 2", "Fomor 4"]
    assert (sept.marks("Fomor 1"), sept.find("Fomor 2").state.dead) == ("", True)
    assert "Fomor" not in sept.storyteller.reads("roster")


def test_a_walk_in_needs_a_name_and_a_kind_and_joins_the_fight(sept):
    assert "Type a name first" in text(sept.storyteller.send("walk_in", kind="metis"))
    sept.storyteller.does("walk_in", name="Visitor", kind="metis", reveal="hidden")
    visitor = sept.find("Visitor")
    assert (visitor.state.form, visitor.state.in_fight, visitor.reveal) == (
        "crinos",
        True,
        "hidden",
    )
    assert visitor.card.code


def test_a_move_carries_on_what_she_has_used(sept):
    caern = sept.start_scene("The caern")
    sept.storyteller.does("hit", "Ash", lethal=8)
    sept.player.answers("Ash", "Rage-Heal")
    sept.storyteller.does("move", "Ash", to=caern.uuid)
    ash = sept.find("Ash")
    assert (ash.scene, ash.state.rage_heals_used, ash.state.in_fight) == (caern, 1, False)
    assert "Moved from “The quarry” to “The caern”: Ash." in sept.storyteller.board


def test_a_round_in_one_scene_leaves_another_alone(sept):
    sept.storyteller.does("hit", "Ash", "Brenna", "Marta", aggravated=8)
    sept.start_scene("The caern", "Brenna")
    assert {step.character.name for step in sept.next_round().steps.all()} == {"Ash", "Marta"}


def test_ending_a_scene_first_lists_the_dying_and_the_open_questions(sept):
    sept.storyteller.does("hit", "Marta", lethal=8)
    sept.storyteller.does("hit", "Ash", lethal=8)
    warning = text(sept.storyteller.send("end_scene", open=1))
    assert "<b>Marta</b> is dying." in warning
    assert "<b>Ash</b> is Incapacitated, and can Rage-Heal 6 wounds. 2 Rage-Heals left" in warning

    sept.storyteller.does("end_scene")
    assert (sept.find("Marta").scene, sept.marks("Marta")) == (None, "L" * 9)
    assert "2 Rage-Heals left" in sept.storyteller.reads("chronicle")
    assert "has ended" in text(sept.storyteller.send("next_round", round=1))


def test_time_passes_for_one_character_only_outside_a_scene(sept):
    sept.storyteller.does("hit", "Ash", lethal=2)
    assert sept.storyteller.send("wait", "Ash", seconds="1 day").status_code == 422
    sept.storyteller.does("remove", "Ash")
    sept.storyteller.does("wait", "Ash", seconds="1 day", scene="")
    assert sept.marks("Ash") == "L"


def test_everyone_is_refreshed_at_once(sept):
    sept.storyteller.does("spend_willpower", "Ash", "Marta")
    sept.storyteller.does("spend_rage", "Ash")
    sept.storyteller.does("refresh_everyone", willpower="on")
    ash, marta = sept.find("Ash").state, sept.find("Marta").state
    assert (ash.willpower, marta.willpower, ash.rage) == (3, 3, 3)
