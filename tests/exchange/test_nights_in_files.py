"""A chronicle's file carries its nights. An older one gets them from its journal."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from larp.models import Chronicle, EntryKind
from larp.play.scenes import lifecycle, nights
from tests.exchange.moving import ADDRESS, export, upload
from tests.history.nights import at, end_night
from tests.sept import Person, form_of

NIGHT_TABLES = ("nights", "night_scenes", "attendance")
FIRST_GAME = ("12 Feb", ["The quarry"], ["Ash", "Brenna", "Marta"])


@pytest.fixture
def game(db, wall, request):
    wall.now = datetime(2026, 2, 12, 20, tzinfo=UTC)
    sept = request.getfixturevalue("sept")
    sept.create("Dov")
    sept.storyteller.does("hit", "Ash", lethal=1)
    return sept


@pytest.fixture
def old_game(game, monkeypatch):
    """As in the releases whose nights never ended by themselves."""
    monkeypatch.setattr(nights, "LONGEST_SILENCE", timedelta(days=999))
    return game


def imported(sept, saved):
    sept.storyteller.post(ADDRESS, form_of(upload(sept, saved)) | {"name": "Copy"})
    return Chronicle.objects.get(name="Copy")


def from_older_file(sept):
    kept = {key: rows for key, rows in json.loads(export(sept)).items() if key not in NIGHT_TABLES}
    return imported(sept, json.dumps(kept).encode())


def listed(chronicle):
    return [
        (
            f"{night.day.day} {night.day:%b}",
            sorted(map(str, night.scenes.all())),
            sorted(map(str, night.came.all())),
        )
        for night in chronicle.nights.with_recaps().order_by("id")
    ]


def test_a_copy_has_the_same_nights_and_ends_the_open_one(game, wall):
    end_night(game)
    at(game, wall, 2, 19)
    game.storyteller.does("here", "Dov", scene="")
    saved = export(game)
    game.chronicle, game.admin = imported(game, saved), game.storyteller
    for table in NIGHT_TABLES:
        assert json.loads(export(game))[table] == json.loads(saved)[table] != []
    end_night(game)
    assert listed(game.chronicle) == [FIRST_GAME, ("19 Feb", [], ["Dov"])]


def test_an_old_night_that_was_ended_days_later_keeps_its_play_and_its_address(old_game, wall):
    old_game.write(lifecycle.end_scene)
    at(old_game, wall, 2, 18)
    end_night(old_game)
    copy = from_older_file(old_game)
    assert listed(copy) == [FIRST_GAME]
    assert copy.nights.get().uuid == copy.entries.get(kind=EntryKind.NIGHT).uuid


def test_an_old_night_that_was_never_ended_is_parted_from_the_next(old_game, wall):
    at(old_game, wall, 3, 31)
    old_game.scene = old_game.start_scene("The moot", "Dov")
    end_night(old_game)
    assert listed(from_older_file(old_game)) == [FIRST_GAME, ("31 Mar", ["The moot"], ["Dov"])]


def test_an_old_night_that_was_ended_twice_is_one_and_both_addresses_open(old_game):
    end_night(old_game)
    old_game.write(lambda draft: draft.record(EntryKind.NIGHT))
    old_game.chronicle = copy = from_older_file(old_game)
    assert listed(copy) == [FIRST_GAME]
    for end in copy.entries.filter(kind=EntryKind.NIGHT):
        assert "12 February 2026" in old_game.storyteller.reads("night", end.uuid)


@pytest.mark.parametrize(("day", "came"), [(16, ["Ash"]), (19, ["Ash", "Dov"])])
def test_an_old_check_in_counts_only_just_before_its_game(old_game, wall, day, came):
    end_night(old_game)
    at(old_game, wall, 2, day, 15)
    Person(old_game, character="Dov")
    at(old_game, wall, 2, 19)
    old_game.start_scene("The moot", "Ash")
    end_night(old_game)
    assert listed(from_older_file(old_game))[1] == ("19 Feb", ["The moot"], came)


def test_an_old_scene_that_was_left_running_is_in_a_night_that_can_be_ended(old_game, wall):
    at(old_game, wall, 3, 31)
    old_game.create("Echo")
    old_game.chronicle = copy = from_older_file(old_game)
    end_night(old_game)
    assert (listed(copy), copy.scenes.filter(ended_at=None).count()) == ([FIRST_GAME], 0)
