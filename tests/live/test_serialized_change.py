"""A worker that is told of a write draws what one that read it back would, with no query."""

import pytest

from larp.live import serialized_change
from larp.live.board import Board
from larp.live.feed import Feed, Watch
from larp.live.notices import LONGEST_CHANGE
from larp.live.sheet import Sheet
from larp.play.transaction.committed_change import committed

TAPS = {
    "a hit": lambda sept: sept.storyteller.does("hit", "Ash", "Marta", preset="Gun"),
    "her own": lambda sept: sept.player.does("hit", preset="Claws"),
    "a turn": lambda sept: sept.done(),
    "a declaration": lambda sept: sept.player.does("declare", at=sept.find("Marta").seat),
    "a Gift": lambda sept: sept.storyteller.does("power", "Ash", power="Razor Claws"),
    "the fight's end": lambda sept: sept.storyteller.does("end_fight"),
}


def watches_of(sept):
    ash, chronicle, member = sept.find("Ash"), sept.chronicle.pk, sept.member
    return [
        Watch(
            chronicle, Board(sept.scene.pk), member.pk, None, member.user.get_session_auth_hash()
        ),
        Watch(chronicle, Sheet(ash.pk, False), card_id=ash.card.pk),
    ]


@pytest.fixture
def told_of(django_capture_on_commit_callbacks):
    def told_of(write):
        heard = []

        def listen(change, **_):
            heard.append(serialized_change.dumps(change))

        committed.connect(listen)
        with django_capture_on_commit_callbacks(execute=True):
            write()
        return heard[-1]

    return told_of


@pytest.mark.parametrize("tap", TAPS)
def test_a_serialized_change_draws_the_same_pages(fight, told_of, tap, django_assert_num_queries):
    watches, told, reading = watches_of(fight), Feed(fight.chronicle.pk), Feed(fight.chronicle.pk)
    for feed in (told, reading):
        feed.refresh(watches, watches)
    notice = told_of(lambda: TAPS[tap](fight))
    assert len(notice) < LONGEST_CHANGE or tap == "the fight's end"
    heard = serialized_change.loads(notice.decode())

    with django_assert_num_queries(0):
        changes = told.refresh(watches, (), [heard], heard.revision).changes
    assert all(changes.values())
    assert changes == reading.refresh(watches, at_least=heard.revision).changes


def test_a_write_that_begins_an_epoch_is_not_told(sept, told_of):
    assert told_of(lambda: sept.storyteller.does("remove", "Ash")) == b""
