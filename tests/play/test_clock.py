"""The game clock. The wall clock here stands still unless a test moves it."""

import re

import pytest

from larp.history import verify
from larp.models import Entry, EntryKind, Step
from larp.play.scenes import ticker
from tests.sept import text


def hp(docks, name="Ash"):
    return docks.find(name).state.hp


def test_a_hit_point_is_lost_to_bleeding_with_nobody_tapping_and_only_once(docks, wall):
    docks.storyteller.does("hit", "Ash", preset="Dagger")
    wall.runs(14)
    assert hp(docks) == 9

    wall.runs(1)
    ticker.tick()

    assert hp(docks) == 8
    assert Entry.objects.filter(kind=EntryKind.CLOCK).count() == 1
    assert "Bleeds to 8 HP." in docks.player.sheet
    assert list(verify.faults()) == []


def test_taps_in_between_do_not_move_a_deadline(docks, wall):
    docks.storyteller.does("hit", "Ash", preset="Dagger")
    deadline = re.search(r'data-until="(\d+)"', docks.player.sheet)[1]
    assert int(deadline) == round(wall.now.timestamp() * 1000) + 15 * 60_000
    for _ in range(4):
        wall.jumps(seconds=1.7)
        docks.storyteller.does("hit", "Brenna", preset="Club")

    assert f'data-until="{deadline}"' in docks.player.sheet


def test_the_board_warns_of_what_is_about_to_fall_due(docks):
    docks.storyteller.does("hit", "Marta", preset="Handgun", kind="vital", close_range="on")

    coming = re.search(r'<ul id="coming".*?</ul>', docks.storyteller.board)[0]

    assert re.findall(r"</b> (.*?) <time", coming) == ["drops to −3 HP", "dies without surgery"]


def test_an_idle_scene_writes_nothing(docks, wall, django_assert_num_queries):
    # Each tick looks once at the nights, and once at the scenes.
    with django_assert_num_queries(2 * 90):
        wall.runs(90)


def test_a_paused_clock_stands_and_can_be_moved_on(docks, wall):
    docks.storyteller.does("hit", "Ash", preset="Dagger")
    wall.runs(10)
    docks.storyteller.does("pause_clock")
    wall.runs(20)
    assert hp(docks) == 9
    assert "5:00" in docks.player.sheet

    docks.storyteller.does("pass_time", seconds="4 minutes")
    docks.storyteller.does("run_clock")
    assert hp(docks) == 9
    wall.runs(1)
    assert hp(docks) == 8


def test_a_short_restart_is_made_up_in_order(docks, wall):
    docks.storyteller.does("hit", "Ash", preset="Dagger")
    docks.storyteller.does("rate", "Ash", minutes=10)

    wall.jumps(minutes=25)
    ticker.tick()

    assert hp(docks) == 7
    assert "15 minutes before: Bleeds to 8 HP. 5 minutes before:" in docks.storyteller.board


@pytest.mark.parametrize(("answer", "left"), [("run_clock", 9), ("make_up_gap", 1)])
def test_after_a_long_gap_the_clock_pauses_and_asks(docks, wall, answer, left):
    docks.storyteller.does("hit", "Ash", preset="Dagger")

    wall.jumps(hours=2)
    ticker.tick()
    assert hp(docks) == 9
    assert "asleep for 2 hours, so the clock paused" in docks.storyteller.board

    docks.storyteller.does(answer)
    assert (hp(docks), docks.moment.running) == (left, True)
    assert "already been decided" in text(docks.storyteller.send("make_up_gap"))


def test_undo_skips_the_clocks_own_entries(docks, wall):
    hit = docks.storyteller.does("hit", "Ash", preset="Dagger")
    wall.runs(16)
    assert f"action=undo&entry={hit.uuid}" in docks.storyteller.board

    docks.storyteller.does("undo", entry=hit.uuid)

    assert hp(docks) == 10
    assert list(verify.faults()) == []


def test_someone_who_moves_between_scenes_keeps_her_countdown(docks, wall):
    other = docks.start_scene("The pier")
    docks.storyteller.does("hit", "Ash", preset="Dagger")
    wall.runs(10)
    docks.storyteller.does("move", "Ash", to=other.uuid)

    wall.runs(4)
    assert hp(docks) == 9
    wall.runs(1)
    assert hp(docks) == 8


def test_a_hidden_characters_bleeding_changes_nothing_on_a_phone(docks, wall):
    def seen():
        return re.search(r'<div id="sheet">.*<div class="dock">', docks.player.sheet, re.S)[0]

    docks.storyteller.does("hit", "Ash", preset="Dagger")
    docks.storyteller.does("show", "Brenna", reveal="hidden")
    docks.storyteller.does("hit", "Brenna", preset="Dagger")
    docks.storyteller.does("rate", "Brenna", minutes=2)
    before = seen()

    wall.runs(5)

    assert (hp(docks, "Brenna"), seen()) == (7, before)


def test_a_fight_and_its_aftermath_go_by_rounds_alone(wall, sept):
    sept.storyteller.does("hit", "Ash", lethal=8)
    sept.storyteller.answers("Ash", "Don’t heal")
    wall.runs(20)
    sept.storyteller.does("end_fight")
    wall.runs(20)
    assert sept.find("Ash").state.out_for == 600

    for _ in range(3):
        sept.next_round()
    wall.runs(9)
    assert sept.find("Ash").state.unconscious
    wall.runs(1)
    assert not sept.find("Ash").state.unconscious


def test_an_open_rage_offer_holds_the_clock_outside_a_fight(wall, sept):
    sept.storyteller.does("end_fight")
    sept.storyteller.does("pass_time", seconds="1 minute")
    sept.storyteller.does("hit", "Ash", lethal=8)

    wall.runs(20)

    sept.storyteller.answers("Ash", "Rage-Heal")
    assert sept.marks("Ash") == "LL"


@pytest.fixture
def calm(wall, sept):
    sept.storyteller.does("end_fight")
    sept.storyteller.does("pass_time", seconds="1 minute")
    return sept


def test_a_correction_does_not_pass_real_time_through_an_offer(calm, wall):
    hit = calm.storyteller.does("hit", "Ash", lethal=7)
    wall.runs(1)
    change = {"entry": hit.uuid, "who": [calm.find("Ash").uuid], "lethal": 9}
    calm.admin.corrects("change", **change)
    wall.runs(5)
    assert [prompt.subject for prompt in calm.find("Ash").describe().prompts] == ["rage_heal"]


def test_a_tap_writes_steps_only_for_whom_it_touches(calm, wall):
    calm.storyteller.does("hit", "Ash", "Brenna", aggravated=1)
    before = Step.objects.count()
    wall.jumps(seconds=5)
    calm.storyteller.does("hit", "Ash", aggravated=1)
    new = Step.objects.order_by("id")[before:]
    assert [(s.character.name, s.command["verb"]) for s in new] == [
        ("Ash", "pass_time"),
        ("Ash", "hit"),
    ]


def test_time_that_had_no_step_counts_once_a_correction_makes_it_matter(calm, wall):
    calm.storyteller.does("shift", "Ash", into="crinos")
    wrong = calm.storyteller.does("hit", "Marta", bashing=5)
    for _ in range(4):
        wall.jumps(seconds=5)
        calm.storyteller.does("spend_willpower", "Brenna", anyway=1, reason="Busy")
    calm.admin.corrects("change", entry=wrong.uuid, who=[calm.find("Ash").uuid], bashing=5)
    assert calm.marks("Ash") == "BB"
    assert list(verify.faults()) == []


def test_an_inserted_hit_splits_a_stretch_of_time(calm, wall):
    calm.storyteller.does("shift", "Ash", into="crinos")
    calm.storyteller.does("hit", "Ash", aggravated=1)
    wall.jumps(seconds=60)
    anchor = calm.storyteller.does("spend_willpower", "Brenna")
    wall.jumps(seconds=12)
    calm.admin.corrects("insert_act", "Ash", entry=anchor.uuid, what="hit", lethal=5)
    state = calm.find("Ash").state
    assert (state.marks, state.mending.seconds) == ("ALLL", 72)


def test_setting_the_wall_clock_back_does_not_freeze_the_game(docks, wall):
    docks.storyteller.does("hit", "Ash", preset="Dagger")
    wall.runs(10)
    wall.jumps(hours=-1)
    ticker.tick()
    wall.runs(4)
    assert hp(docks) == 9
    wall.runs(2)
    assert hp(docks) == 8


def test_a_hit_moved_to_her_after_earlier_corrections_gets_none_of_the_time_before_it(wall, sept):
    teller, brenna = sept.storyteller, sept.find("Brenna").uuid
    teller.does("hit", "Brenna", aggravated=1)
    early = teller.does("hit", "Ash", aggravated=1)
    teller.does("end_fight")
    teller.does("pass_time", seconds="1 minute")
    wall.jumps(seconds=7)
    late = teller.does("hit", "Ash", lethal=1)
    for entry, damage in ((early, "aggravated"), (late, "lethal")):
        sept.admin.corrects("change", entry=entry.uuid, who=brenna, **{damage: 1})
    mending = sept.find("Brenna").state.mending
    assert (mending.mark, mending.seconds) == ("L", 0)
