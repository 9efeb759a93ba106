"""What each open page is sent. The connections themselves are tested on a real server."""

from functools import partial

import psycopg
import pytest
from django.contrib.auth import HASH_SESSION_KEY
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.live import notices
from larp.live.board import Board
from larp.live.feed import Feed, Watch
from larp.live.messages import digest
from larp.live.sheet import Sheet
from larp.models import Link
from larp.play import cast
from larp.play.write import committed
from tests.web.conftest import Sept


def as_admin(sept, page):
    signed_in_with = sept.admin.session[HASH_SESSION_KEY]
    return Watch(sept.chronicle.pk, page, sept.member.pk, signed_in_with=signed_in_with)


class Screens:
    def __init__(self, sept, capture):
        self.sept, self.capture, self.feed = sept, capture, Feed(sept.chronicle.pk)
        watch = partial(Watch, sept.chronicle.pk)
        self.watches = {"board": as_admin(sept, Board(sept.scene.pk))}
        for name in ("Ash", "Brenna"):
            character = sept.find(name)
            self.watches[name] = watch(Sheet(character.pk, False), card_id=character.card.pk)
        self.whole = self.feed.refresh(self.watches.values(), self.watches.values()).whole

    def after(self, act, *, from_another_process=False):
        drafts = []

        def hear(draft, **_):
            drafts.append(draft)

        committed.connect(hear)
        with self.capture(execute=True):
            act()
        revision = drafts[-1].chronicle.revision
        heard = [] if from_another_process else drafts
        self.delivery = self.feed.refresh(self.watches.values(), (), heard, revision)
        return {name: self.delivery.changes[w.page].decode() for name, w in self.watches.items()}


@pytest.fixture
def open_screens(sept, django_capture_on_commit_callbacks):
    return partial(Screens, sept, django_capture_on_commit_callbacks)


def test_a_hit_sends_only_what_changed_to_those_who_may_see_it(sept, open_screens):
    sent = open_screens().after(lambda: sept.storyteller.does("hit", "Ash", lethal=3))
    assert sent["board"].count('hx-target="#row-') == 1
    assert "Bruised" in sent["Ash"]
    assert sent["Brenna"] == ""


def test_a_hidden_characters_doings_send_players_nothing(sept, open_screens):
    sept.storyteller.does("show", "Marta", reveal="hidden")
    screens = open_screens()
    for act in (
        lambda: sept.storyteller.does("hit", "Marta", lethal=8),
        lambda: sept.storyteller.does("minor_npcs", name="Bane", reveal="hidden"),
        lambda: sept.storyteller.does("remove", "Marta"),
    ):
        sent = screens.after(act)
        assert (bool(sent["board"]), sent["Ash"], sent["Brenna"]) == (True, "", "")


def test_a_new_password_ends_the_streams_of_the_old_one(sept, open_screens):
    screens = open_screens()
    link = Link.objects.create(purpose=Link.Purpose.RESET, user=sept.member.user)
    password = dict.fromkeys(["new_password1", "new_password2"], "howl-at-9-moons")
    screens.after(lambda: sept.stranger.post(link.get_absolute_url(), password))
    assert screens.delivery.barred == {screens.watches["board"]}


def test_following_a_write_gives_what_reading_it_back_gives(sept, open_screens):
    sept.storyteller.does("show", "Ash", reveal="track")
    following, reading = open_screens(), open_screens()
    seat = sept.find("Ash").seat
    for act in (
        lambda: sept.player.does("shift", into="crinos"),
        lambda: sept.storyteller.does("hit", "Ash", lethal=9, attacker=sept.find("Marta").uuid),
        lambda: sept.player.answers("Ash", "Rage-Heal"),
        lambda: sept.player.answers("Ash", "Tied"),
        sept.next_round,
        lambda: sept.rival.does("heal", preset="Medical care", seat=seat),
        lambda: sept.admin.does("approve", request=sept.chronicle.waiting.get().uuid),
        lambda: sept.rival.does("heal", preset="Medical care", seat=seat),
        lambda: sept.admin.does("decline", request=sept.chronicle.waiting.latest("id").uuid),
        lambda: sept.storyteller.does("end_fight"),
    ):
        followed = {}
        read = reading.after(
            lambda act=act, into=followed: into.update(following.after(act)),
            from_another_process=True,
        )
        assert followed == read
        assert followed["board"]


def test_a_replaced_card_is_turned_out(sept, open_screens):
    screens = open_screens()
    screens.after(lambda: sept.admin.post(sept.url("replace_card", sept.find("Ash").uuid)))
    assert screens.delivery.barred == {screens.watches["Ash"]}


def test_typed_line_breaks_and_markup_stay_text_in_a_stream(sept, open_screens):
    name = "<b>x</b>\n\ndata: y"
    sent = open_screens().after(lambda: sept.storyteller.does("walk_in", name=name, kind="human"))
    for message in sent.values():
        assert message.count("\n") == 2
        assert "&lt;b&gt;x&lt;/b&gt; data: y" in message


def test_query_counts_do_not_grow_with_the_cast_or_the_history(sept, open_screens):
    def counts():
        screens, found = open_screens(), []
        for act in (
            lambda: screens.after(lambda: sept.storyteller.does("hit", "Ash", preset="Fist")),
            lambda: screens.after(sept.next_round),
            open_screens,
            lambda: sept.storyteller.board,
            lambda: sept.player.sheet,
            lambda: sept.storyteller.reads("roster"),
            lambda: sept.storyteller.reads("journal"),
        ):
            with CaptureQueriesContext(connection) as queries:
                act()
            found.append(len(queries))
        return found

    # A sign-in's first request of the day renews it.
    counts()
    few = counts()
    for number in range(57):
        sheet = {"breed": "metis"}
        sept.write(
            partial(cast.add_walk_in, name=f"G{number}", sheet=sheet, shown=cast.Shown("track"))
        )
    sept.storyteller.does("hit", *(f"G{number}" for number in range(57)), lethal=7)
    for _ in range(5):
        sept.next_round()
    assert counts() == few


def test_a_newcomer_gets_what_a_fresh_page_shows_and_the_rest_get_nothing(sept, open_screens):
    screens, marta = open_screens(), sept.find("Marta")
    screens.after(lambda: sept.storyteller.does("hit", "Marta", "Ash", lethal=2))
    new = as_admin(sept, Sheet(marta.pk, True))
    delivery = screens.feed.refresh([*screens.watches.values(), new], [new])
    assert not any(delivery.changes.values())
    assert digest(delivery.whole[new.page]) in sept.admin.reads("character", marta.uuid)


def test_a_write_on_postgresql_is_announced_to_other_processes(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one process")
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as other:
        sept = Sept()
        other.execute(f"LISTEN {notices.CHANNEL}")
        entry = sept.storyteller.does("hit", "Ash", lethal=1)
        (notice,) = other.notifies(timeout=20, stop_after=1)
    assert notice.payload == f"{sept.chronicle.pk} {entry.number}"
