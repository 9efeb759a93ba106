"""Two real servers on one real PostgreSQL, which the test may crash."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import httpx
import psutil
import psycopg

from benchmarks.server import environment
from tests.process.cluster import LISTENERS, WAITING_FOR_A_LOCK, WAKINGS, ask, hit, start_a_timer
from tests.process.visitor import Visitor, eventually
from tests.programs import scarbook


def wait_for(lines, text):
    deadline = time.monotonic() + 40
    while text not in next(lines):
        assert time.monotonic() < deadline


def test_two_hosts_share_a_fight_and_lose_nothing_to_a_kill_or_a_database_crash(cluster, start):
    with ThreadPoolExecutor(2) as together:
        first, second = together.map(lambda flags: start(*flags), [(), ()])
    assert ask(cluster, "SELECT count(*) = count(DISTINCT (app, name)) FROM django_migrations")
    first.stop()
    first = start("--demo")

    with (
        closing(Visitor(first, "Storyteller")) as storyteller,
        httpx.Client(base_url=second.url, cookies=storyteller.cookies, trust_env=False) as other,
        other.stream("GET", storyteller.stream_path, timeout=30) as stream,
    ):
        lines = stream.iter_lines()
        wait_for(lines, "Dov Greymantle")
        entries = ask(cluster, "SELECT count(*) FROM larp_entry WHERE kind = 'act'")
        hit(storyteller, "Dov", "Knife")
        wait_for(lines, "Knife")

        cluster.crash()
        assert storyteller.command("next_round").status_code == 503
        cluster.start()
        hit(storyteller, "Silent Jory", "Gun")
        wait_for(lines, "<b>Silent Jory</b> Gun")
        eventually(lambda: ask(cluster, LISTENERS) == 2)

        hit(storyteller, "Dov", "Fist")
        first.process.kill()
        wait_for(lines, "<b>Dov Greymantle</b> Fist")
        storyteller.base_url = second.url
        hit(storyteller, "Silent Jory", "Fist")
        wait_for(lines, "<b>Silent Jory</b> Fist")
    assert ask(cluster, "SELECT count(*) FROM larp_entry WHERE kind = 'act'") == entries + 4
    assert scarbook(second.env, "verify").returncode == 0


def test_signing_out_on_one_host_ends_her_streams_on_another_and_nobody_elses(start):
    second, first = start(), start("--demo")
    with ExitStack() as held:
        laptop, phone, tablet = (
            held.enter_context(closing(Visitor(first, label)))
            for label in ("Storyteller", "Player", "Storyteller")
        )
        streams = {
            each: held.enter_context(each.stream("GET", second.url + each.stream_path)).iter_lines()
            for each in (laptop, phone, tablet)
        }
        for lines in streams.values():
            next(lines)
        for leaving in (laptop, phone):
            leaving.post("/sign-out/", headers=leaving.csrf)
        hit(tablet, "Ash", "Knife")
        wait_for(streams.pop(tablet), "Knife")
        for lines in streams.values():
            rest = "".join(islice(lines, 20))
            assert (rest.endswith("event: barreddata:"), "Knife" in rest) == (True, False)


def test_a_tap_on_one_host_is_named_on_another_to_its_maker_alone(cluster, start):
    second, first = start(), start("--demo")
    with ExitStack() as held:
        teller, player = (
            held.enter_context(closing(Visitor(first, label)))
            for label in ("Storyteller", "Player")
        )
        board, sheet = (
            held.enter_context(each.stream("GET", second.url + each.stream_path)).iter_lines()
            for each in (teller, player)
        )
        next(board), next(sheet)
        eventually(lambda: ask(cluster, LISTENERS) == 2)

        def named(lines):
            wait_for(lines, "event: taps")
            return next(lines)

        # The first goes inside its notice, and the second begins an epoch.
        taps = {
            "hit": {"target": teller.uuid_of("Dov"), "preset": "Fist"},
            "minor_npcs": {"name": "Guard"},
        }
        for action, values in taps.items():
            assert teller.command(action, key=action, **values).headers["Scarbook-Streamed"]
            assert named(board) == f"data: {action}"
        player.command("hit", key="hers", target=teller.uuid_of("Ash"), preset="Fist")
        assert named(sheet) == "data: hers"


def test_with_two_workers_a_timer_fires_once_and_a_killed_serve_leaves_none(cluster, start):
    server = start("--demo", "--workers", "2")
    with closing(Visitor(server, "Storyteller")) as storyteller:
        eventually(lambda: ask(cluster, LISTENERS) == 2)
        start_a_timer(storyteller)
        eventually(lambda: ask(cluster, WAKINGS))
        time.sleep(1.5)
        assert ask(cluster, WAKINGS) == 1

    workers = psutil.Process(server.process.pid).children()
    server.process.kill()
    eventually(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))


def test_a_locked_and_besieged_chronicle_holds_up_no_other(cluster, start):
    with (
        closing(Visitor(start("--demo"), "Storyteller")) as storyteller,
        psycopg.connect(cluster.url) as locker,
        ThreadPoolExecutor(12) as crowd,
    ):
        locker.execute("SELECT FROM larp_chronicle WHERE id = 1 FOR UPDATE")
        tap = {"target": storyteller.uuid_of("Dov"), "preset": "Fist"}
        waiting = [crowd.submit(storyteller.command, "hit", **tap) for _ in range(12)]
        eventually(lambda: ask(cluster, WAITING_FOR_A_LOCK) >= 3)
        elsewhere = storyteller.post(
            "/chronicles/2/", data={"name": "Pier"}, headers=storyteller.csrf
        )
        assert "/chronicles/2/scenes/" in elsewhere.url.path
        assert not any(each.done() for each in waiting)
        locker.rollback()
        assert all("Scarbook-Saved" in each.result().headers for each in waiting)


def test_several_workers_on_sqlite_are_refused_with_the_reason(tmp_path):
    result = scarbook(environment(tmp_path), "serve", "--workers", "2", "--port", "0")
    assert result.returncode == 1
    assert "Several workers need PostgreSQL" in result.stderr
