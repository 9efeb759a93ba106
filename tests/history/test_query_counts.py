"""A page makes the same number of queries, however many rows it shows."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.play.scenes import lifecycle
from tests import challenges
from tests.history.nights import at, end_night, from_paper, tick

YEAR = {"since": "2026-01-01", "until": "2026-12-31"}


@pytest.fixture
def game(db, wall, request):
    wall.now = datetime(2026, 1, 1, 20, tzinfo=UTC)
    sept = request.getfixturevalue("sept")
    end_night(sept)
    return sept


def play_a_night(sept, wall, month, size):
    """Each of its characters is challenged, scarred and corrected, fights on paper and dies."""
    at(sept, wall, month, 1)
    names = [f"Garou {month}.{number}" for number in range(size)]
    for name in names:
        sept.create(name, player=f"Player of {name}")
    sept.scene = sept.start_scene("The moot", "Ash", *names)
    sept.write(lifecycle.start_fight)
    for name in names:
        sept.admin.corrects("void", entry=sept.storyteller.does("hit", name, lethal=1).uuid)
        challenges.insists(sept, "won", on=name)
        sept.rage_heal(name)
        wall.jumps(minutes=2)
        from_paper(sept, wall.now, **{name: {"minor": 1}})
        sept.storyteller.does("kill", name, reason="Fate")
        sept.storyteller.does("confirm_death", name, sure="on")
    return end_night(sept)


def queries(sept, route, *args, **query):
    with CaptureQueriesContext(connection) as captured:
        assert sept.admin.get(sept.url(route, *args), query).status_code == 200
    return len(captured)


def test_the_report_the_recaps_and_the_stories(game, wall):
    def counts(night):
        tick(game)
        return {
            "report": queries(game, "report", **YEAR),
            "download": queries(game, "report_file", **YEAR),
            "night": queries(game, "night", night.uuid),
            "scene": queries(game, "recap", game.scene.uuid),
            "stories": queries(game, "stories"),
        }

    few = counts(play_a_night(game, wall, 2, 1))
    play_a_night(game, wall, 3, 1)
    assert counts(play_a_night(game, wall, 4, 3)) == few


def test_a_players_recap(sept):
    def count():
        with CaptureQueriesContext(connection) as captured:
            sept.player.reads("own_recap", sept.find("Ash").uuid, sept.scene.uuid)
        return len(captured)

    count()
    few = count()
    for name in ("Brenna", "Marta"):
        challenges.insists(sept, "won", on=name)
        sept.storyteller.does("show", name, reveal="hidden")
        sept.next_round()
    assert count() == few
