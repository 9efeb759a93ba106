"""What each open page is sent. The connections themselves are tested on a real server."""

from functools import partial

import psycopg
import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from larp.live import notices, serialized_change
from larp.live.messages import Digests
from larp.live.sheet import Sheet
from larp.live.snapshot import Snapshot
from larp.models import Link
from larp.play.scenes import cast
from larp.play.scenes.disguises import Shown
from tests.live.screens import Screens, watch_of
from tests.sept import Person, Sept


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


@pytest.mark.parametrize("way_out", ["/sign-out/", "signing in as another"])
def test_signing_out_ends_that_browsers_streams_and_no_others(sept, open_screens, way_out):
    ash = sept.find("Ash")
    sept.admin.post(ash.card.get_absolute_url())
    screens = open_screens(
        her_card=watch_of(sept.admin, "sheet_stream", ash.uuid),
        her_tablet=watch_of(Person(sept, sept.member.user), "board_stream", sept.scene.uuid),
    )
    # Taking a card gives the browser a new session key.
    assert not screens.barred_by(
        lambda: sept.admin.post(sept.find("Marta").card.get_absolute_url())
    )
    if way_out != "/sign-out/":
        teller = sept.chronicle.members.get(name="The Storyteller").user
        link = Link.objects.create(purpose="demo", chronicle=sept.chronicle, user=teller)
        way_out = link.get_absolute_url()
    assert screens.barred_by(lambda: sept.admin.post(way_out)) == {"board", "her_card"}


def test_a_phone_that_signs_out_can_follow_again_with_its_card(sept, open_screens):
    assert open_screens().barred_by(lambda: sept.player.post("/sign-out/")) == {"Ash"}
    sept.player.post(sept.find("Ash").card.get_absolute_url())
    assert not open_screens().barred_by(lambda: sept.stranger.post("/sign-out/"))


def test_changing_her_password_ends_only_her_other_devices_streams(sept, open_screens):
    user, new = sept.member.user, "run-with-7-packs"
    user.set_password("howl-at-9-moons")
    user.save()
    sept.admin.force_login(user)
    screens = open_screens(her_tablet=watch_of(Person(sept, user), "chronicle_stream"))
    change = {"old_password": "howl-at-9-moons", "new_password1": new, "new_password2": new}
    assert screens.barred_by(lambda: sept.admin.post("/password/", change)) == {"her_tablet"}

    user.refresh_from_db()
    user.set_password("set-in-the-shell")
    assert screens.barred_by(user.save) == {"her_tablet", "board"}


@pytest.mark.parametrize("ending", ["save", "delete"])
def test_an_account_that_is_switched_off_or_deleted_loses_its_streams(sept, open_screens, ending):
    screens, user = open_screens(), sept.member.user
    user.is_active = False
    assert screens.barred_by(getattr(user, ending)) == {"board"}


@pytest.mark.parametrize(("owner", "method"), [(Sheet, "parts"), (Snapshot, "_read_steps")])
def test_a_page_that_cannot_be_drawn_or_read_fails_alone(
    sept, open_screens, monkeypatch, caplog, owner, method
):
    screens, sound = open_screens(), getattr(owner, method)
    page = screens.watches["Ash"].page

    def faulty(self, given):
        if self == page or (isinstance(given, set) and page.character_id in given):
            raise ValueError("Unreadable")
        return sound(self, given)

    def hit():
        sept.storyteller.does("hit", "Ash", "Brenna", lethal=1)

    with monkeypatch.context() as patch:
        patch.setattr(owner, method, faulty)
        for _ in range(2):
            sent = screens.after(hit, from_another_process=True)
            assert (bool(sent["board"]), bool(sent["Brenna"]), sent["Ash"]) == (True, True, "")
            assert screens.delivery.failed == {page}
    assert caplog.text.count("Could not draw") == 1
    sent = screens.after(hit)
    assert (sent["Ash"], screens.delivery.failed) == (open_screens().whole[page].decode(), set())


def test_a_revision_that_goes_backwards_redraws_everything(sept, open_screens):
    screens, backup = open_screens(), transaction.savepoint()
    screens.after(lambda: sept.storyteller.does("hit", "Ash", lethal=3))
    sent = screens.after(lambda: transaction.savepoint_rollback(backup))
    assert sent == {name: screens.whole[w.page].decode() for name, w in screens.watches.items()}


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
        sept.write(partial(cast.add_walk_in, name=f"G{number}", sheet=sheet, shown=Shown("track")))
    sept.storyteller.does("hit", *(f"G{number}" for number in range(57)), lethal=7)
    for _ in range(5):
        sept.next_round()
    assert counts() == few


def test_a_newcomer_gets_what_a_fresh_page_shows_and_the_rest_get_nothing(sept, open_screens):
    screens, marta = open_screens(), sept.find("Marta")
    screens.after(lambda: sept.storyteller.does("hit", "Marta", "Ash", lethal=2))
    new = watch_of(sept.admin, "character_stream", marta.uuid)
    delivery = screens.feed.refresh([*screens.watches.values(), new], [new])
    assert not any(delivery.changes.values())
    assert Digests(delivery.drawn).of(new.page) in sept.admin.reads("character", marta.uuid)


def test_a_write_on_postgresql_is_announced_to_other_processes(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one process")
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as other:
        sept = Sept()
        other.execute(f"LISTEN {notices.CHANNEL}")
        entry = sept.storyteller.does("hit", "Ash", lethal=1)
        (notice,) = other.notifies(timeout=20, stop_after=1)
    _, chronicle, revision, told = notice.payload.split(" ", 3)
    assert (int(chronicle), int(revision)) == (sept.chronicle.pk, entry.number)
    assert serialized_change.loads(told).revision == entry.number
