"""The stream names a tap to its maker when the reply says that it will, and to nobody else."""

from uuid import uuid4

import pytest

from larp.live import serialized_change
from larp.live.feed import Feed
from larp.live.sheet import Sheet
from larp.play.scenes import ticker
from larp.play.transaction.committed_change import committed
from larp.taps.registry import TAPS
from larp.taps.turns import PLACE
from tests import challenges, duels
from tests.dialog import Dialog
from tests.live.screens import watch_of
from tests.sept import Person

# They only show something, or lead on to another tap.
SAVE_NOTHING = {"menu", "scene_menu", "why", "powers", "insert"}
CLOCK_TAPS = {"pause_clock", "run_clock", "make_up_gap"}
ROUTES = {
    "followed": lambda writes: writes,
    "serialized": lambda writes: [
        serialized_change.loads(text.decode())
        for text in map(serialized_change.dumps, writes)
        if text
    ],
    "read back": lambda writes: [],
}


def named(message):
    _, _, keys = message.decode().partition("event: taps\ndata: ")
    assert not keys or keys.index("\n") == len(keys) - 2, "it ends the message"
    return keys.split()


class Streams:
    """Every kind of page, on a feed for each route. It checks each tap that is posted."""

    def __init__(self, sept, capture, monkeypatch):
        self.sept, self.capture, self.streamed = sept, capture, set()
        ash, brenna = sept.find("Ash").uuid, sept.find("Brenna").uuid
        self.owners = {
            watch_of(sept.player, "sheet_stream", ash): sept.player,
            watch_of(sept.rival, "sheet_stream", brenna): sept.rival,
        }
        for who in (sept.storyteller, sept.admin):
            pages = ("board_stream", sept.scene.uuid), ("character_stream", ash)
            for page in (*pages, ("chronicle_stream",), ("tonight_stream",)):
                self.owners[watch_of(who, *page)] = who
        self.feeds = {route: Feed(sept.chronicle.pk) for route in ROUTES}
        for feed in self.feeds.values():
            assert not feed.refresh(self.owners, self.owners).taps
        post = Person.post
        monkeypatch.setattr(Person, "post", lambda *a, **k: self.check(post, *a, **k))

    def check(self, post, person, url, data, **more):
        writes = []

        def hear(change, **_):
            writes.append(change)

        self.sept.chronicle.refresh_from_db()
        for feed in self.feeds.values():
            # Whatever the test has set up since is not this tap's.
            if feed.revision < self.sept.chronicle.revision:
                feed.refresh(self.owners)
        committed.connect(hear)
        with self.capture(execute=True):
            reply = post(person, url, data, **more)
        self.sept.chronicle.refresh_from_db()
        promised = reply.get("Scarbook-Streamed") == "yes"
        for route, feed in self.feeds.items():
            heard, revision = ROUTES[route](writes), self.sept.chronicle.revision
            delivery = feed.refresh(self.owners, (), heard, revision)
            for watch, owner in self.owners.items():
                message, case = delivery.message(watch), (route, data, watch)
                if owner is person:
                    assert (reply["Scarbook-Key"] in named(message)) == promised, case
                else:
                    assert message == delivery.changes[watch.page], case
        if promised:
            action = data["action"]
            self.streamed.add(action if isinstance(action, str) else action[0])
        return reply


@pytest.fixture
def listen(django_capture_on_commit_callbacks, monkeypatch):
    return lambda sept: Streams(sept, django_capture_on_commit_callbacks, monkeypatch)


def test_every_kind_of_tap_is_named_to_its_maker_alone(fight, listen):
    teller, player, streams = fight.storyteller, fight.player, listen(fight)

    def request():
        return fight.chronicle.waiting.latest("id").uuid

    player.does("power", power="Song of Heroes", gnosis=1)
    player.does("declare", at=fight.find("Marta").seat)
    player.does("wait_own_turn", slot=fight.order.up.id, after=f"{fight.find('Brenna').seat}.0")
    fight.done()
    player.does("end_own_turn", slot=fight.order.up.id)
    teller.does("turn_back", slot=fight.order.up.id)
    teller.does("move_turn", slot=fight.slot("Marta"))
    places = Dialog(teller, "places")
    places.press(**{next(name for name in places.values if name.startswith(PLACE)): 9})
    teller.does("undo", entry=teller.does("hit", "Marta", bashing=1).uuid)
    hit = teller.does("hit", "Brenna", preset="Gun").uuid
    Dialog(teller, "change", entry=hit).press(preset="Fist").apply()
    inserting = Dialog(teller, "insert", entry=hit)
    inserting.press("action=insert_act&open=1&what=hit", target=fight.find("Ash").uuid)
    inserting.press(preset="Fist").apply()
    teller.corrects("void", entry=teller.does("hit", "Ash", bashing=1).uuid)
    drawn = challenges.plays(fight, "drawn").uuid
    Dialog(teller, "change_challenge", entry=drawn).press(result="lost").apply()
    challenges.inserting(fight, drawn).press(**challenges.KINDS["drawn"]).apply()
    duels.agrees(fight, duels.enters(fight, result="draw", **duels.BARE), disputes=1)
    teller.does("enter_duel", request=request())
    duels.enters(fight, result="relented", **duels.BARE)
    Dialog(teller, "change_duel", request=request()).press()
    for action in ("challenges_off", "challenges_on"):
        teller.does(action)
    fight.next_round()
    player.does("declare_again")
    player.does("hit", bashing=1, fight=1, round=1)
    teller.does("insert_late", request=request())
    teller.does("hit", "Brenna", "Marta", bashing=1, fight=1, round=1)
    teller.corrects("settle_late", request=request(), way="now")
    for decision in ("approve", "decline"):
        player.does("heal", seat=fight.find("Brenna").seat, preset="Medical care")
        teller.does(decision, request=request())
    teller.does("walk_in", name="Dara", kind="homid")
    teller.does("minor_npcs", name="Guard", count=2)
    ambush = fight.chronicle.encounters.create(name="Ambush", hidden=True)
    ambush.lines.create(block=fight.chronicle.blocks.create(name="Shade"))
    teller.does("prepared", encounter=ambush.uuid)
    teller.does("reveal_ambush", ambush="Ambush")
    teller.does("show", "Dara", reveal="hidden")
    teller.does("side", "Dara", side="foes")
    teller.does("remove", "Dara")
    teller.does("add", characters=fight.find("Dara").uuid)
    teller.does("move", "Dara", to=fight.start_scene("The moot").uuid)
    for action in ("turns_off", "turns_on", "end_fight", "start_fight", "end_fight"):
        teller.does(action)
    teller.does("pass_time", seconds="1 minute")
    teller.does("refresh_everyone")
    teller.does("here", "Marta", absent="on")
    teller.does("hit", "Ash", aggravated=8 - len(fight.marks("Ash")))
    teller.answers("Ash", "Rage-Heal")
    teller.answers("Ash", "Won")
    teller.does("settle_leftovers", "Ash")
    teller.does("end_scene")
    assert TAPS.keys() - streams.streamed == SAVE_NOTHING | CLOCK_TAPS | {"roll_everything"}


def test_so_are_the_taps_of_a_clock(docks, wall, listen):
    streams = listen(docks)
    docks.storyteller.does("hit", "Ash", amount=1, kind="vital")
    docks.storyteller.does("pause_clock")
    docks.storyteller.does("run_clock")
    wall.jumps(hours=2)
    ticker.tick()
    docks.storyteller.does("make_up_gap")
    assert streams.streamed >= CLOCK_TAPS


def test_so_is_rolling_everything(table, listen):
    streams = listen(table)
    table.storyteller.does("hit", "Ash", amount=3, damage="lethal", ask="on")
    table.storyteller.does("roll_everything")
    assert "roll_everything" in streams.streamed


def test_a_repeat_a_refusal_and_a_tap_that_leaves_no_row_are_not_promised(fight, listen):
    listen(fight)
    teller, player = fight.storyteller, fight.player
    fight.configure(player_entries="wait")
    for who in (teller, player):
        tap = {"key": uuid4().hex, "bashing": 1}
        replies = [who.send("hit", "Ash", **tap) for _ in range(2)]
        assert ["Scarbook-Streamed" in each for each in replies] == [True, False]
    request = fight.chronicle.waiting.get().uuid
    teller.does("decline", request=request)
    fight.next_round()
    unneeded = teller.send("next_round", fight=1, round=1, age=5000)
    refused = teller.send("approve", request=request)
    replies = unneeded, refused
    assert [each.get("Scarbook-Saved") for each in replies] == ["unneeded", None]
    assert not any("Scarbook-Streamed" in each for each in replies)


@pytest.mark.parametrize("trouble", ["none", "outage", "fault"])
def test_one_reading_names_all_that_it_took_in_once(sept, monkeypatch, trouble):
    sept.configure(player_entries="wait")
    sept.player.does("hit", bashing=1, key="before")
    watch, feed = (
        watch_of(sept.player, "sheet_stream", sept.find("Ash").uuid),
        Feed(sept.chronicle.pk),
    )
    feed.refresh([watch], [watch])
    sept.player.does("hit", bashing=1, key="approved")
    sept.storyteller.does("approve", request=sept.chronicle.waiting.latest("id").uuid)
    sept.player.does("hit", bashing=1, key="waiting")
    if trouble == "fault":
        monkeypatch.setattr(Sheet, "parts", lambda *_: monkeypatch.undo() or 1 / 0)
    delivery = feed.refresh([watch], afresh=trouble == "outage")
    assert named(delivery.message(watch)) == ["approved", "waiting"]
    sept.storyteller.does("hit", "Marta", bashing=1)
    assert not feed.refresh([watch]).taps
