"""A viewer who comes back is sent only what she lacks, and only if she may still see it."""

import re
import sqlite3
import sys
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

import psycopg
import pytest

from tests.process.cluster import hit
from tests.process.visitor import Visitor
from tests.programs import scarbook

COOKIE = "scarbook_session"
# Under a new key, since the server may hold the old one's session in memory.
LAST_USED_YESTERDAY = """
from larp.security.sign_ins import SessionStore
session = SessionStore()
session.update(SessionStore({key!r}))
session["renewed"] -= 1
session.create()
print(session.session_key)
"""


def first_lines(visitor, drawn="", accept="text/event-stream"):
    headers = {"Scarbook-Drawn": drawn, "Accept": accept}
    with visitor.stream("GET", visitor.stream_path, headers=headers) as stream:
        return f"{stream.status_code} " + " ".join(islice(stream.iter_lines(), 2))


def test_only_a_changed_page_is_sent_again_and_a_replaced_card_is_turned_away(serve):
    server = serve("--demo")
    with (
        closing(Visitor(server, "Storyteller")) as storyteller,
        closing(Visitor(server, "Player")) as player,
    ):
        with player.stream("GET", player.stream_path) as stream:
            lines = stream.iter_lines()
            next(lines)
            hit(storyteller, "Ash", "Fist")
            next(line for line in lines if "Fist" in line)
            drawn = next(filter(None, (re.match(r"data: \d+ (\w+)", each) for each in lines)))[1]

        hit(storyteller, "Gnaws", "Fist")
        assert re.fullmatch(rf"200 event: beat data: \d+ {drawn}", first_lines(player, drawn))
        hit(storyteller, "Ash", "Knife")
        assert "Knife: 1 lethal" in first_lines(player, drawn)

        card = player.page.url.path.replace("sheets", "characters") + "card/replace/"
        storyteller.post(card, headers=storyteller.csrf)
        assert first_lines(player, accept="text/html").startswith("403")
        assert first_lines(player) == "200 event: barred data:"


@contextmanager
def locked(server):
    if url := server.env.get("DATABASE_URL"):
        other, lock = psycopg.connect(url), "LOCK django_session IN EXCLUSIVE MODE"
    else:
        file = Path(server.env["SCARBOOK_DATA_DIR"], "scarbook.sqlite3")
        other, lock = sqlite3.connect(file), "BEGIN IMMEDIATE"
    with closing(other):
        other.execute(lock)
        yield


@contextmanager
def full(server):
    if sys.platform != "linux" or "DATABASE_URL" in server.env:
        pytest.skip("needs SQLite, and Linux to limit another process's files")
    import resource

    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("trouble", [locked, full])
def test_yesterdays_sign_in_opens_a_live_page_while_nothing_can_be_saved(serve, trouble):
    server = serve("--demo")
    with closing(Visitor(server, "Player")) as player:
        (cookie,) = (each for each in player.cookies.jar if each.name == COOKIE)
        script = LAST_USED_YESTERDAY.format(key=cookie.value)
        cookie.value = scarbook(server.env, "shell", "-c", script).stdout.split()[-1]

        def check_she_is_live():
            with player.stream("GET", player.stream_path) as stream:
                assert stream.headers["Content-Type"] == "text/event-stream"
                assert "Torn ear" in next(stream.iter_lines())
            assert "Torn ear" in player.visit()

        with trouble(server):
            check_she_is_live()
        check_she_is_live()
