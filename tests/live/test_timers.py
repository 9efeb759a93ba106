"""How long this round and this turn have taken. Ash is up, then Brenna and Marta."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.live import timers
from tests import challenges
from tests.live.screens import Screens


def since(html):
    return [int(each) for each in re.findall(r'data-since="(\d+)"></time>', html)]


class Watched:
    """A round that has just begun. Each act comes ten seconds after the last."""

    def __init__(self, sept, wall, capture, from_another_process):
        self.sept, self.wall, self.elsewhere = sept, wall, from_another_process
        wall.now = datetime.now(UTC).replace(microsecond=0)
        self.start = wall.now.timestamp()
        sept.next_round()
        self.screens, self.shown = Screens(sept, capture), since(sept.admin.board)

    def after(self, act):
        """The seconds at which the round and the turn began, live and after a reload alike."""
        self.wall.jumps(seconds=10)
        sent = self.screens.after(act, from_another_process=self.elsewhere)["board"]
        self.shown = since(sent) if 'id="moment-now"' in sent else self.shown
        assert self.shown == since(self.sept.admin.board)
        return [each / 1000 - self.start for each in self.shown]

    def tap(self, action, *targets, **values):
        return self.after(lambda: self.sept.storyteller.does(action, *targets, **values))

    def undo(self):
        return self.tap("undo", entry=self.sept.chronicle.entries.latest("number").uuid)


@pytest.fixture(params=[False, True], ids=["followed", "read back"])
def board(fight, wall, django_capture_on_commit_callbacks, request):
    return Watched(fight, wall, django_capture_on_commit_callbacks, request.param)


def test_a_pass_starts_the_turn_and_next_round_starts_both(fight, board):
    assert board.tap("hit", "Brenna", lethal=1) == [0, 0]
    assert board.after(fight.done) == [0, 20]
    assert board.tap("declare", "Marta", defends="on") == [0, 20]
    assert board.after(fight.next_round) == [40, 40]
    assert board.undo() == [0, 20]
    assert board.after(fight.done) == [0, 60]
    assert board.after(fight.done) == [0]
    assert board.tap("end_fight") == []


def test_a_turn_that_is_returned_runs_on(fight, board):
    board.after(fight.done)
    assert board.after(fight.done) == [0, 20]
    assert board.tap("turn_back", slot=fight.slot("Marta")) == [0, 10]
    assert board.tap("turn_back", slot=fight.slot("Brenna")) == [0, 0]
    assert board.tap("move_turn", slot=fight.slot("Ash"), after=fight.slot("Brenna")) == [0, 50]


def test_only_a_challenge_that_passes_the_turn_starts_it(fight, board):
    assert board.after(lambda: challenges.plays(fight, "lost", "Marta", "Ash")) == [0, 0]
    assert board.after(lambda: challenges.plays(fight, "won")) == [0, 20]
    assert board.undo() == [0, 0]


def test_a_tap_that_waited_counts_from_when_it_was_made(fight, board):
    assert board.tap("end_turn", slot=fight.slot("Ash"), age=6000) == [0, 4]
    assert board.tap("next_round", round=fight.moment.round, age=5000) == [15, 15]


def test_with_turns_off_only_the_round_is_timed(board):
    assert board.tap("turns_off") == [0]


def test_hits_passes_and_challenges_ask_the_journal_nothing(
    fight, django_capture_on_commit_callbacks, monkeypatch
):
    screens = Screens(fight, django_capture_on_commit_callbacks)
    of_scene, asked = timers.of_scene, []

    def counting(*args):
        with CaptureQueriesContext(connection) as queries:
            found = of_scene(*args)
        asked.append(len(queries))
        return found

    monkeypatch.setattr(timers, "of_scene", counting)
    screens.after(lambda: fight.storyteller.does("hit", "Ash", lethal=1))
    screens.after(lambda: challenges.plays(fight, "won"))
    screens.after(fight.done)
    assert asked == [0, 0, 0]
