"""When a night opens and ends, and who came to it."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from larp.models import EntryKind
from larp.play.scenes import lifecycle, ticker
from tests.history.nights import at, from_paper, press_end_night
from tests.sept import Person, form_of, text, words


@pytest.fixture
def game(db, wall, request):
    """A fight at 20:00 on 12 February. Dov is on the roster, and has not come."""
    wall.now = datetime(2026, 2, 12, 20, tzinfo=UTC)
    sept = request.getfixturevalue("sept")
    sept.create("Dov")
    return sept


def nights(sept):
    """As the report lists them."""
    page = words(sept.admin.reads("report", since="2026-01-01", until="2026-12-31"))
    return re.findall(r"(\d+ \w+) 2026 (\d+) scenes? · (\d+) came", page)


def recaps(sept):
    """Those that Tonight links to, oldest first."""
    links = re.findall(r'href="([^"]+/nights/[-0-9a-f]{36}/)"', sept.admin.reads("chronicle"))
    return [words(text(sept.admin.get(link))) for link in reversed(links)]


def running(sept):
    return [scene.name for scene in sept.chronicle.scenes.filter(ended_at=None)]


def undo_the_scenes_end(sept):
    end = sept.scene.entries.filter(summary="The scene ends.").latest("number")
    sept.storyteller.does("undo", entry=end.uuid)


@pytest.mark.parametrize("server_ran", [True, False])
def test_a_first_night_that_is_ended_six_days_later_has_its_recap(game, wall, server_ran):
    game.rage_heal()
    game.write(lifecycle.end_scene)
    at(game, wall, 2, 18)
    if server_ran:
        ticker.tick()
    told = words(text(press_end_night(game)))
    assert "Iron Lake, 12 February 2026" in told
    assert "The quarry : Ash, Brenna, Marta" in told
    assert nights(game) == [("12 Feb", "1", "3")]


@pytest.mark.parametrize("server_ran", [True, False])
def test_a_night_that_was_forgotten_is_not_part_of_the_next_game(game, wall, server_ran):
    game.rage_heal()
    at(game, wall, 3, 31)
    if server_ran:
        ticker.tick()
    game.scene = game.start_scene("The moot", "Dov")
    game.storyteller.does("hit", "Dov", lethal=1)
    press_end_night(game)

    assert nights(game) == [("12 Feb", "1", "3"), ("31 Mar", "1", "1")]
    february, march = recaps(game)
    assert ("Rage-Heal" in february, "Dov" in february) == (True, False)
    assert ("Ash" in march, "The quarry" in march, "The moot" in march) == (False, False, True)


def test_it_ends_by_itself_36_hours_after_its_last_entry(game, wall):
    wall.jumps(hours=30)
    game.storyteller.does("hit", "Ash", lethal=1)
    wall.jumps(hours=35, minutes=59)
    ticker.tick()
    assert running(game) == ["The quarry"]
    wall.jumps(minutes=1)
    ticker.tick()
    assert running(game) == []
    assert game.chronicle.entries.get(kind=EntryKind.NIGHT).member is None
    entries = game.entries
    ticker.tick()
    assert game.entries == entries


def test_what_its_own_end_brings_is_dated_by_its_play_and_stays_open(game, wall):
    game.storyteller.does("hit", "Ash", aggravated=8)
    game.storyteller.answers("Ash", "Don’t heal")
    at(game, wall, 3, 31)
    ticker.tick()
    assert game.chronicle.scars.get().gained_at == datetime(2026, 2, 12, 20, tzinfo=UTC)
    assert "Here: 0 of 4" in words(game.admin.reads("chronicle"))
    game.storyteller.answers("Ash", "Tied")
    assert "Ash : Minor (Left Incapacitated)" in recaps(game)[0]


def test_a_tap_that_arrives_after_it_ended_by_itself_waits(game, wall):
    at(game, wall, 2, 15)
    game.storyteller.send("hit", "Ash", lethal=1, fight=1, round=1)
    assert (game.marks("Ash"), game.chronicle.waiting.get().scene) == ("", game.scene)
    assert nights(game) == [("12 Feb", "1", "3")]


def test_two_storytellers_end_one_night(game):
    form = form_of(game.admin.reads("end_night"))
    first = press_end_night(game)
    second = game.admin.post(game.url("end_night"), form, follow=True)
    assert first.redirect_chain == second.redirect_chain
    assert game.chronicle.entries.filter(kind=EntryKind.NIGHT).count() == 1


def test_a_page_left_open_does_not_end_the_next_night(game, wall):
    form = form_of(game.admin.reads("end_night"))
    press_end_night(game)
    at(game, wall, 2, 19)
    game.storyteller.does("here", "Dov", scene="")
    told = text(game.admin.post(game.url("end_night"), form, follow=True))
    assert "12 February 2026" in told
    assert game.find("Dov").here


def test_ending_a_night_that_never_opened_makes_none(game, wall):
    press_end_night(game)
    at(game, wall, 2, 19)
    assert "No night is open" in game.admin.reads("end_night")
    press_end_night(game)
    assert len(recaps(game)) == 1


def test_an_empty_night_is_not_listed_and_hides_no_other(game, wall):
    press_end_night(game)
    at(game, wall, 2, 19)
    game.storyteller.does("here", "Dov", scene="")
    game.storyteller.does("here", "Dov", absent=1, scene="")
    press_end_night(game)
    assert nights(game) == [("12 Feb", "1", "3")]
    assert len(recaps(game)) == 1


def test_undoing_a_scenes_end_leaves_the_recap_as_it_was(game, wall):
    game.rage_heal()
    wall.jumps(hours=15)
    press_end_night(game)
    (before,) = recaps(game)
    at(game, wall, 2, 19)
    undo_the_scenes_end(game)
    assert (recaps(game), nights(game)) == ([before], [("12 Feb", "1", "3")])
    press_end_night(game)
    assert (recaps(game), nights(game)) == ([before], [("12 Feb", "1", "3")])


def test_a_night_that_was_ended_too_soon_goes_on_with_its_scene(game, wall):
    address = press_end_night(game).redirect_chain[-1][0]
    wall.jumps(minutes=5)
    undo_the_scenes_end(game)
    assert "12 February 2026" in text(game.admin.get(address))
    game.rage_heal()
    press_end_night(game)
    assert nights(game) == [("12 Feb", "1", "3")]
    assert "Rage-Heal" in text(game.admin.get(address))


def test_a_scene_that_is_taken_up_at_the_next_game_is_in_both_nights(game, wall):
    game.rage_heal("Ash", "Tied")
    press_end_night(game)
    at(game, wall, 2, 19)
    undo_the_scenes_end(game)
    game.rage_heal("Brenna", "Lost")
    at(game, wall, 2, 26)
    ticker.tick()
    assert nights(game) == [("12 Feb", "1", "3"), ("19 Feb", "1", "3")]
    assert [re.findall("Minor|Major", each) for each in recaps(game)] == [["Minor"], ["Major"]]


def test_a_night_that_is_set_up_the_day_before_is_dated_by_its_play(game, wall):
    wall.jumps(hours=23)
    game.storyteller.does("hit", "Ash", lethal=1)
    press_end_night(game)
    assert nights(game) == [("13 Feb", "1", "3")]


@pytest.mark.parametrize(
    ("hours_before", "came"),
    [([72], False), ([6.1], False), ([6], True), ([7, 2], True), ([0], True)],
)
def test_a_check_in_counts_if_a_night_opens_within_six_hours(game, wall, hours_before, came):
    press_end_night(game)
    opening = at(game, wall, 2, 19)
    for hours in hours_before:
        wall.now = opening - timedelta(hours=hours)
        Person(game, character="Dov")
    wall.now = opening
    game.scene = game.start_scene("The moot", "Ash")
    wall.jumps(hours=7)
    assert game.find("Dov").here == came
    assert ("Dov" in words(text(press_end_night(game)))) == came


def test_a_check_in_alone_opens_no_night(game, wall):
    press_end_night(game)
    at(game, wall, 2, 19)
    Person(game, character="Dov")
    at(game, wall, 2, 26)
    ticker.tick()
    assert len(recaps(game)) == 1


def test_a_tick_opens_a_night_that_needs_no_scene(game, wall):
    press_end_night(game)
    at(game, wall, 2, 19)
    game.storyteller.does("here", "Dov", scene="")
    at(game, wall, 2, 26)
    ticker.tick()
    assert nights(game)[1:] == [("19 Feb", "0", "1")]


def test_a_tick_that_arrives_after_its_night_opens_no_other(game, wall):
    wall.jumps(hours=1)
    press_end_night(game)
    wall.jumps(hours=1)
    late = game.storyteller.is_refused("here", "Dov", scene="", age=90 * 60_000)
    assert (late, game.find("Dov").here) == ("night_ended", False)


def test_whoever_fought_on_paper_came_for_as_long_as_that_stands(game, wall):
    press_end_night(game)
    at(game, wall, 2, 14)
    from_paper(game, datetime(2026, 2, 12, 22, tzinfo=UTC), Dov={"marks": "L"})
    assert nights(game) == [("12 Feb", "1", "4")]
    game.admin.corrects("void", entry=game.chronicle.entries.latest("number").uuid, scene="")
    assert nights(game) == [("12 Feb", "1", "3")]


@pytest.mark.parametrize("afterwards", ["a fix next day", "a late tap"])
def test_a_night_that_ends_by_itself_is_dated_by_its_latest_play(wall, sept, afterwards):
    scratch = sept.storyteller.does("hit", "Marta", bashing=1)
    sept.next_round()
    wall.jumps(hours=3)
    sept.storyteller.does("hit", "Ash", aggravated=8)
    felled = sept.storyteller.answers("Ash", "Don’t heal").made_at
    if afterwards == "a late tap":
        sept.admin.does("hit", "Marta", bashing=1, fight=1, round=1, age=10_000_000)
    else:
        wall.jumps(hours=20)
        sept.admin.corrects("void", entry=scratch.uuid)
    wall.jumps(hours=40)
    ticker.tick()
    assert sept.chronicle.scars.get().gained_at == felled


def test_a_walk_in_whose_adding_was_undone_did_not_come(sept):
    added = sept.admin.does("walk_in", name="Vex", kind="metis")
    sept.admin.does("undo", entry=added.uuid)
    recap = words(text(press_end_night(sept)))
    assert ("Ash" in recap, "Vex" in recap) == (True, False)
