"""A real server starts on each release's database, where it lies."""

import os
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import httpx
import psycopg
import pytest
from django.urls import reverse

from benchmarks.server import environment
from tests.formats import released
from tests.programs import scarbook

# A real server reads the real clock, by which a stored sign-in would one day run out.
UNEXPIRED = "2999-01-01 00:00:00"


def copy_to_postgresql(old, url):
    """By plain SQL, since today's models may not fit the tables of an earlier migration."""
    tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    with psycopg.connect(url, options="-c timezone=UTC") as new:
        for (table,) in (each for each in tables if each[0].startswith("larp_")):
            rows = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with new.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            new.execute(
                f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"
            )


@pytest.fixture
def where(request):
    """On PostgreSQL, the server's environment names its database."""
    if os.environ.get("DATABASE_URL"):
        return {"DATABASE_URL": request.getfixturevalue("empty_postgresql")}
    return {}


@pytest.fixture
def old(release, where, tmp_path):
    """Puts it where `serve` will look, and yields a copy for reading."""
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(release.unpack("backup.sqlite3", tmp_path / "old"))) as old:
        if where:
            env = environment(tmp_path / "data", **where)
            migrated = scarbook(env, "migrate", "larp", release.last_migration)
            assert migrated.returncode == 0, migrated.stderr
            copy_to_postgresql(old, where["DATABASE_URL"])
        else:
            release.unpack("backup.sqlite3", tmp_path / "data" / "scarbook.sqlite3")
        yield old


def played_until_now(where, folder):
    """Otherwise its last night is long forgotten, and ends as the server starts."""
    now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S")
    newest = "SELECT max(id) FROM larp_entry WHERE member_id IS NOT NULL GROUP BY chronicle_id"
    statement = f"UPDATE larp_entry SET received_at = '{now}' WHERE id IN ({newest})"
    if where:
        with psycopg.connect(where["DATABASE_URL"], options="-c timezone=UTC") as database:
            database.execute(statement)
    else:
        with closing(sqlite3.connect(folder / "scarbook.sqlite3")) as database, database:
            database.execute(statement)


def copy_sessions_to_postgresql(old, secret, env):
    """As a host that generated its key, and shared it through the database, left them."""
    assert scarbook(env, "migrate", "sessions").returncode == 0
    with psycopg.connect(env["DATABASE_URL"], options="-c timezone=UTC") as new:
        for row in old.execute("SELECT session_key, session_data FROM django_session"):
            new.execute("INSERT INTO django_session VALUES (%s, %s, %s)", [*row, UNEXPIRED])
        new.execute("INSERT INTO larp_secretkey (value) VALUES (%s)", [secret])


def post(browser, address, **data):
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    return browser.post(address, data=data, headers=headers).raise_for_status()


def test_serve_upgrades_it_and_passwords_and_cards_still_work(release, old, where, serve, tmp_path):
    played_until_now(where, tmp_path / "data")
    server = serve(**where)
    visitor = {"base_url": server.url, "follow_redirects": True, "trust_env": False, "timeout": 30}
    with httpx.Client(**visitor) as staff, httpx.Client(**visitor) as phone:
        staff.get(reverse("sign_in"))
        post(staff, reverse("sign_in"), **released.OPERATOR)
        for id, key in old.execute("SELECT id, name FROM larp_chronicle").fetchall():
            was = release.chronicle_file(key)
            # A clock that was left running has since paused itself.
            del was["scenes"][-1]["moment"]
            del [each for each in was["entries"] if each["member"]][-1]["received_at"]
            export = reverse("export_chronicle", args=[id])
            assert list(released.losses(was, staff.get(export).json())) == []

            (edda,) = (each for each in was["characters"] if each["name"] == "Edda")
            (late,) = (each for each in was["waiting"] if each["target"] == edda["uuid"])
            board = reverse("board", args=[id, edda["scene"]])
            assert late["uuid"] in staff.get(board).text
            post(staff, reverse("commands", args=[id]), action="approve", request=late["uuid"])
            assert staff.get(export).json()["waiting"][-2]["status"] == "approved"

            (code,) = old.execute(
                "SELECT code FROM larp_card JOIN larp_character AS her ON her.id = character_id "
                "WHERE chronicle_id = ? AND name = 'Edda'",
                [id],
            ).fetchone()
            phone.get(f"/card/{code}/").raise_for_status()
            assert post(phone, f"/card/{code}/").url.path == reverse(
                "sheet", args=[id, edda["uuid"]]
            )

    verified = scarbook(server.env, "verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr


@pytest.mark.parametrize("release", [released.SECOND], ids=str)
def test_a_night_that_the_release_left_open_ends_by_itself(release, old, where, serve):
    server = serve(**where)
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as staff:
        staff.get(reverse("sign_in"))
        post(staff, reverse("sign_in"), **released.OPERATOR)
        (id,) = old.execute("SELECT id FROM larp_chronicle WHERE name = 'minds_eye'").fetchone()
        march = reverse("report", args=[id]) + "?since=2026-03-01&until=2026-03-31"
        deadline = time.monotonic() + 20
        while "21 Mar 2026</a>" not in staff.get(march).text:
            assert time.monotonic() < deadline
    verified = scarbook(server.env, "verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr


@pytest.mark.parametrize("release", [released.FIRST], ids=str)
def test_the_backup_before_the_upgrade_is_as_that_release_left_it(old, where, serve, tmp_path):
    serve(**where).stop()
    (file,) = (tmp_path / "data" / "backups").glob("*-before-upgrade.sqlite3")
    with closing(sqlite3.connect(file)) as kept:
        for query in (
            "SELECT name FROM django_migrations WHERE app = 'larp'",
            "SELECT name FROM pragma_table_info('larp_character') ORDER BY name",
            "SELECT uuid, summary, made_at FROM larp_entry ORDER BY id",
        ):
            assert kept.execute(query).fetchall() == old.execute(query).fetchall()
    assert scarbook(environment(tmp_path / "elsewhere"), "restore", file).stderr == ""


@pytest.mark.parametrize("release", [released.SECOND], ids=str)
def test_a_sign_in_outlasts_the_upgrade_of_a_server(release, old, where, serve, tmp_path):
    secret, session = (release.folder / "sign-in.txt").read_text().split()
    if where:
        copy_sessions_to_postgresql(old, secret, environment(tmp_path / "data", **where))
    else:
        (tmp_path / "data" / "secret-key").write_text(secret)
        with closing(sqlite3.connect(tmp_path / "data" / "scarbook.sqlite3")) as stored, stored:
            stored.execute("UPDATE django_session SET expire_date = ?", [UNEXPIRED])
    (id,) = old.execute("SELECT min(id) FROM larp_chronicle").fetchone()
    address = serve(**where).url + reverse("roster", args=[id])
    cookie = {"Cookie": f"scarbook_session={session}"}
    # The second is served from the cache of sessions, where there is one.
    for _ in range(2):
        assert httpx.get(address, headers=cookie, trust_env=False, timeout=30).status_code == 200
