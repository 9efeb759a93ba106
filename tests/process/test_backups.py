import re
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import psycopg
import pytest

from benchmarks.server import environment
from larp.backups.schedule import REST_TIMES_AS_LONG
from tests.process.stored import edited, log_growing, rows
from tests.process.visitor import Visitor, eventually
from tests.programs import Server, scarbook


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of the demo, on SQLite."""
    folder = tmp_path_factory.mktemp("original")
    with Server(folder, "--demo") as server:
        assert scarbook(server.env, "backup", folder / "demo.backup").returncode == 0
    return folder / "demo.backup"


def test_a_backup_made_during_play_restores_whole(serve, tmp_path):
    server = serve("--demo")
    file = tmp_path / "night.backup"
    with closing(Visitor(server, "Storyteller")) as storyteller, ThreadPoolExecutor(1) as pool:
        making, target = (
            pool.submit(scarbook, server.env, "backup", file),
            storyteller.uuid_of("Dov"),
        )
        for _ in range(5000):
            for action in ("spend_rage", "regain_rage"):
                assert storyteller.command(action, target=target).status_code == 200
            if making.done():
                break
    assert making.result().returncode == 0
    assert "already exists" in scarbook(server.env, "backup", file).stderr
    assert "Stop it, then restore" in scarbook(server.env, "restore", file, "--overwrite").stderr

    elsewhere = environment(tmp_path / "elsewhere")
    assert scarbook(elsewhere, "restore", file).returncode == 0
    characters = scarbook(server.env, "verify").stdout.partition(",")[0]
    assert characters.startswith("All is in order")
    assert scarbook(elsewhere, "verify").stdout.startswith(characters)


def test_it_goes_from_sqlite_to_postgresql_and_back_unchanged(backup, empty_postgresql, tmp_path):
    env = environment(tmp_path, DATABASE_URL=empty_postgresql)
    assert scarbook(env, "restore", backup).stderr == ""
    assert scarbook(env, "backup", tmp_path / "back").stderr == ""

    def comparable(file):
        # PostgreSQL keeps JSON's keys in an order of its own.
        def cell(value):
            return (
                sorted(re.findall(r"[^{}\[\],]+", value.replace(" ", "")))
                if isinstance(value, str)
                else value
            )

        return {
            table: [{name: cell(each) for name, each in row.items()} for row in found]
            for table, found in rows(file).items()
        }

    assert comparable(tmp_path / "back") == comparable(backup)
    assert scarbook(environment(tmp_path / "laptop"), "restore", tmp_path / "back").returncode == 0
    with (
        Server(tmp_path, "--demo", env={"DATABASE_URL": empty_postgresql}) as server,
        closing(Visitor(server, "Storyteller")) as storyteller,
    ):
        assert storyteller.command("next_round", round=3).text == "Saved."


def test_junk_damage_and_newer_backups_are_refused_plainly(backup, tmp_path):
    junk, cut, empty = tmp_path / "junk", tmp_path / "cut", tmp_path / "empty"
    junk.write_text("name,rage\n" * 500)
    cut.write_bytes(backup.read_bytes()[:50_000])
    empty.touch()
    newer = "INSERT INTO django_migrations VALUES (9999, 'larp', '9999_next', '2030-01-01')"
    refusals = {
        junk: "not a Scarbook backup",
        empty: "not a Scarbook backup",
        cut: "cut short",
        tmp_path / "missing": "Could not open",
        edited(backup, tmp_path / "newer", newer): "from a newer Scarbook",
        edited(backup, tmp_path / "faulty", "UPDATE larp_battlescar SET chop = 'x'"): "has faults",
    }
    unreadable = (
        "DELETE FROM django_migrations WHERE app = 'auth'",
        "UPDATE larp_user SET date_joined = '2020-13-45 00:00:00'",
        "PRAGMA writable_schema = ON; "
        "UPDATE sqlite_master SET sql = 'CREATE ' || x'ff' WHERE name = 'larp_card'",
    )
    for number, sql in enumerate(unreadable):
        refusals[edited(backup, tmp_path / f"damaged-{number}", sql)] = "is damaged"
    for file, reason in refusals.items():
        result = scarbook(environment(tmp_path / "data"), "restore", file, "--overwrite")
        assert (result.returncode, reason in result.stderr) == (1, True), result.stderr
        assert "Traceback" not in result.stderr


def test_it_overwrites_only_when_told_and_keeps_what_was_there(backup, tmp_path):
    env, live = environment(tmp_path / "data"), tmp_path / "data" / "scarbook.sqlite3"
    scarbook(
        env,
        "restore",
        edited(backup, tmp_path / "other", "UPDATE larp_chronicle SET name = 'Other'"),
    )
    before = rows(live)
    refused = scarbook(env, "restore", backup)
    assert (refused.returncode, "Add --overwrite" in refused.stderr, rows(live)) == (
        1,
        True,
        before,
    )
    assert scarbook(env, "restore", backup, "--overwrite").returncode == 0
    (kept,) = (tmp_path / "data" / "backups").iterdir()
    assert (rows(live), rows(kept)) == (rows(backup), before)

    live.write_bytes(b"ruined" * 1000)
    assert scarbook(env, "verify").returncode == 1
    assert scarbook(env, "restore", backup).returncode == 1
    assert scarbook(env, "restore", backup, "--overwrite").returncode == 0
    assert rows(live) == rows(backup)


def test_the_way_back_from_a_newer_release_is_to_restore_over_it(backup, serve, tmp_path):
    server = serve("--demo")
    server.stop()
    newer = (
        "INSERT INTO django_migrations VALUES (9999, 'larp', '9999_next', '2030-01-01');"
        "ALTER TABLE larp_scene RENAME TO larp_episode;"
        "ALTER TABLE larp_chronicle RENAME COLUMN name TO title;"
    )
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute(newer)
    else:
        with closing(sqlite3.connect(tmp_path / "data" / "scarbook.sqlite3")) as database:
            database.executescript(newer)
    assert "Add --overwrite" in scarbook(server.env, "restore", backup).stderr
    restored = scarbook(server.env, "restore", backup, "--overwrite")
    assert restored.stderr == ""

    earlier = re.search(r"kept in (?:the database’s schema )?(.+)\.$", restored.stdout)[1]
    if url:
        with psycopg.connect(url) as database:
            assert database.execute(f"SELECT 1 FROM {earlier}.larp_episode").fetchone()
    else:
        assert rows(earlier)["larp_episode"]
    with closing(Visitor(serve("--demo"), "Storyteller")) as storyteller:
        assert storyteller.command("next_round", round=3).text == "Saved."


def kept_for(reason, kept):
    """The schedule rests after each backup, and on a busy machine one can take many seconds."""
    eventually(lambda: any(kept.glob(f"*-{reason}.sqlite3")), REST_TIMES_AS_LONG * 20)
    (file,) = kept.glob(f"*-{reason}.sqlite3")
    return file


def test_serve_backs_up_before_an_upgrade_at_its_start_and_when_a_scene_ends(serve, tmp_path):
    server, kept = serve("--demo"), tmp_path / "data" / "backups"
    server.stop()
    shutil.rmtree(kept, ignore_errors=True)
    assert scarbook(server.env, "migrate", "admin", "0002").stderr == ""

    made = partial(kept_for, kept=kept)

    with closing(Visitor(serve("--demo"), "Storyteller")) as storyteller:
        assert rows(made("before-upgrade"))["larp_entry"] == rows(made("start"))["larp_entry"]
        storyteller.command("end_scene")
        assert "The scene ends." in str(rows(made("scene-ended"))["larp_entry"][-1])
    for reason in ("before-upgrade", "scene-ended"):
        assert scarbook(environment(tmp_path / reason), "restore", made(reason)).stderr == ""


def test_no_backup_that_leaves_the_data_folder_lets_its_reader_sign_in(serve, tmp_path):
    server, kept = serve("--demo"), tmp_path / "data" / "backups"
    with (
        closing(Visitor(server, "Storyteller")) as storyteller,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as operator,
    ):
        operator.get(server.printed("Set up"))
        account = dict.fromkeys(("username", "password1", "password2"), "howl-at-9-moons")
        token = {"X-CSRFToken": operator.cookies["csrftoken"]}
        operator.post(server.printed("Set up"), data=account, headers=token)
        storyteller.command("end_scene")
        automatic = kept_for("scene-ended", kept)
        assert scarbook(server.env, "backup", tmp_path / "made").stderr == ""
        taken = [operator.get(f"/operator/backups/{name}") for name in ("new/", automatic.name)]
        secrets = [each.cookies["scarbook_session"] for each in (operator, storyteller)]
    secrets.append(server.printed("Storyteller").split("/")[-2])

    def secrets_in(content):
        assert b"Sept of the Iron Lake" in content
        return [each for each in secrets if each.encode() in content]

    # So that phones stay signed in through a restore on the spot.
    assert secrets_in(automatic.read_bytes()) == secrets
    for content in ((tmp_path / "made").read_bytes(), *(each.content for each in taken)):
        assert secrets_in(content) == []
        assert (tmp_path / "data" / "secret-key").read_bytes() not in content


def test_a_locked_database_gives_a_clear_error_and_the_tap_can_be_sent_again(serve, tmp_path):
    server = serve("--demo")
    if url := server.env.get("DATABASE_URL"):
        other, lock = psycopg.connect(url), "LOCK larp_chronicle IN EXCLUSIVE MODE"
    else:
        other, lock = sqlite3.connect(tmp_path / "data" / "scarbook.sqlite3"), "BEGIN IMMEDIATE"
    with closing(other), closing(Visitor(server, "Storyteller")) as storyteller:
        other.execute(lock)
        refused = storyteller.command("next_round", round=3, key="k")
        assert (refused.status_code, "Scarbook-Key" in refused.headers) == (503, False)
        assert "locked by another program" in refused.text
        other.rollback()
        assert storyteller.command("next_round", round=3, key="k").text == "Saved."


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to limit another process's files")
def test_a_full_disk_gives_a_clear_error_and_no_half_made_entry(tmp_path):
    resource = pytest.importorskip("resource")
    with (
        Server(tmp_path, "--demo") as server,
        closing(Visitor(server, "Storyteller")) as storyteller,
        log_growing(tmp_path / "scarbook.sqlite3"),
    ):
        storyteller.command("spend_rage", target=storyteller.uuid_of("Dov"))
        before = rows(tmp_path / "scarbook.sqlite3")
        # Room for the first pages of the entry, and not for all of it.
        room = (tmp_path / "scarbook.sqlite3-wal").stat().st_size + 10_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        refused = storyteller.command("next_round", round=3, key="k")
        assert (refused.status_code, "disk is full" in refused.text) == (503, True)
        assert rows(tmp_path / "scarbook.sqlite3") == before
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert storyteller.command("next_round", round=3, key="k").text == "Saved."
        assert scarbook(server.env, "verify").returncode == 0
