"""Two workers with viewers on both, while PostgreSQL or a worker misbehaves.

SCARBOOK_TEST_FAULTS=full holds the lock for a minute.
"""

import os
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from uuid import uuid4

import httpx
import psycopg
import pytest

from benchmarks.postgresql import programs
from tests.process.cluster import LISTENERS, WAITING_FOR_A_LOCK, WAKINGS, ask, hit, start_a_timer
from tests.process.visitor import Visitor, eventually
from tests.programs import scarbook

LOCKED_SECONDS = 60 if os.environ.get("SCARBOOK_TEST_FAULTS") == "full" else 8
TARGETS = ("Dov", "Silent Jory", "Fomor 3", "Fomor 5")


class Screen(threading.Thread):
    """As a page does, it connects again whenever its stream ends, and names what it shows."""

    def __init__(self, visitor):
        super().__init__(daemon=True)
        self.visitor, self.drawn, self.received, self.port, self.open = visitor, "", "", 0, True
        self.start()

    def run(self):
        options = {"base_url": self.visitor.base_url, "cookies": self.visitor.cookies}
        while self.open:
            with suppress(httpx.HTTPError), httpx.Client(**options, trust_env=False) as client:
                self.follow(client)
            time.sleep(0.1)

    def follow(self, client):
        with client.stream(
            "GET", self.visitor.stream_path, headers={"Scarbook-Drawn": self.drawn}, timeout=7.5
        ) as stream:
            self.port = stream.extensions["network_stream"].get_extra_info("client_addr")[1]
            for line in stream.iter_lines():
                if not self.open:
                    return
                if "<hx-partial" in line:
                    self.drawn, self.received = "", self.received + line
                elif beat := re.fullmatch(r"data: \d+ (\w+)", line):
                    self.drawn = beat[1]


class Room:
    def __init__(self, cluster, server, storyteller, player):
        self.cluster, self.server, self.storyteller = cluster, server, storyteller
        self.screens = []
        eventually(lambda: ask(cluster, LISTENERS) == 2)
        while len(self.workers_with_viewers()) < 2:
            assert len(self.screens) < 100
            self.screens += [Screen(storyteller), Screen(player)]
            eventually(lambda: all(each.received for each in self.screens))
        self.acts = self.count_acts()

    def workers_with_viewers(self):
        return self.server.workers_holding({each.port for each in self.screens})

    def count_acts(self):
        return ask(self.cluster, "SELECT count(*) FROM larp_entry WHERE kind = 'act'")

    def fights_through(self, trouble):
        """Eight hits, each sent until it is confirmed, with the trouble starting among them."""

        def hit_twice(name):
            for _ in range(2):
                hit(self.storyteller, name, "Fist")
                time.sleep(0.2)

        with ThreadPoolExecutor(len(TARGETS)) as fighters:
            fighting = [fighters.submit(hit_twice, name) for name in TARGETS]
            eventually(lambda: self.count_acts() > self.acts)
            trouble()
            for each in fighting:
                each.result()
        assert self.count_acts() == self.acts + 8

    def check_everyone_is_current(self):
        hit(self.storyteller, "Ash", "Knife")

        def is_current(screen):
            fresh = re.search(r'data-drawn="(\w+)"', screen.visitor.visit())
            return fresh and screen.drawn == fresh[1] and "Knife: 1 lethal" in screen.received

        eventually(lambda: all(map(is_current, self.screens)))
        assert scarbook(self.server.env, "verify").returncode == 0


@pytest.fixture
def room(cluster, start):
    server = start("--demo", "--workers", "2")
    with (
        closing(Visitor(server, "Storyteller")) as storyteller,
        closing(Visitor(server, "Player")) as player,
    ):
        room = Room(cluster, server, storyteller, player)
        yield room
        for screen in room.screens:
            screen.open = False
        for screen in room.screens:
            screen.join()


def test_it_restarts_in_mid_fight(room):
    room.fights_through(lambda: (room.cluster.crash(), room.cluster.start()))
    room.check_everyone_is_current()


def test_the_first_tap_after_a_long_outage_is_saved(cluster, start):
    """PostgreSQL turns everyone away, since a real restart would end at no known moment."""
    with (
        closing(Visitor(start("--demo"), "Storyteller")) as storyteller,
        psycopg.connect(cluster.url, dbname="template1", autocommit=True) as operator,
    ):
        operator.execute("ALTER DATABASE postgres ALLOW_CONNECTIONS false")
        operator.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'postgres'"
        )
        # Waits that doubled from a second would end after 15 and 31, and this tap falls between.
        time.sleep(22)
        operator.execute("ALTER DATABASE postgres ALLOW_CONNECTIONS true")
        assert "Scarbook-Saved" in storyteller.command("next_round", fight=1, round=3).headers


def test_one_worker_is_killed(room):
    room.fights_through(room.workers_with_viewers()[0].kill)
    room.check_everyone_is_current()
    eventually(lambda: ask(room.cluster, LISTENERS) == 2)


def test_a_backup_is_restored_under_running_workers(room, tmp_path):
    url, dump = room.cluster.url, tmp_path / "dump"
    subprocess.run([programs() / "pg_dump", "--format=custom", "--file", dump, url], check=True)
    for name in TARGETS:
        hit(room.storyteller, name, "Gun")
    restore = [programs() / "pg_restore", "--clean", "--single-transaction", "--dbname", url, dump]
    # It may lose a deadlock to a worker's read, and is then simply run again.
    eventually(lambda: subprocess.run(restore, capture_output=True).returncode == 0)
    assert room.count_acts() == room.acts
    room.check_everyone_is_current()


def test_a_row_that_is_held_stops_only_its_own_chronicle(room):
    cluster, storyteller, tap = room.cluster, room.storyteller, {"key": uuid4().hex}
    tap |= {"action": "here", "absent": 1, "scene": ""}
    tap["target"] = ask(
        cluster, "SELECT uuid FROM larp_character WHERE chronicle_id = 2 AND NOT npc"
    )

    def tap_in_the_held_one(data=tap):
        headers = {**storyteller.csrf, "HX-Request": "true"}
        return storyteller.post("/chronicles/2/commands/", data=data, headers=headers)

    scene = ask(cluster, "SELECT uuid FROM larp_scene WHERE chronicle_id = 2")
    tap_in_the_held_one({"action": "run_clock", "scene": scene})
    with psycopg.connect(cluster.url) as holder:
        holder.execute("SELECT FROM larp_chronicle WHERE id = 2 FOR UPDATE")
        released_at = time.monotonic() + LOCKED_SECONDS
        falls_due = "UPDATE larp_scene SET due_at = now() WHERE chronicle_id = 2 AND due_at > now()"
        assert ask(cluster, f"{falls_due} RETURNING id")
        start_a_timer(storyteller)
        # A clock that waited for the held row would keep every other timer waiting.
        eventually(lambda: ask(cluster, WAITING_FOR_A_LOCK) or ask(cluster, WAKINGS))
        assert (ask(cluster, WAITING_FOR_A_LOCK), ask(cluster, WAKINGS)) == (0, 1)
        with ThreadPoolExecutor(1) as others:
            while time.monotonic() < released_at:
                held = others.submit(tap_in_the_held_one)
                assert "Scarbook-Saved" in storyteller.command("pass_time", seconds="1s").headers
                assert held.result().status_code == 503

    assert ["Scarbook-Saved" in tap_in_the_held_one().headers for _ in range(2)] == [True, True]
    assert ask(cluster, f"SELECT count(*) FROM larp_entry WHERE key = '{tap['key']}'") == 1
    overdue = "SELECT count(*) FROM larp_scene WHERE chronicle_id = 2 AND due_at < now()"
    eventually(lambda: not ask(cluster, overdue))
    room.check_everyone_is_current()
