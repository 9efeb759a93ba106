"""Pressing twice at once, and what becomes of open streams, on a real server."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import httpx

from tests.process.visitor import Visitor, eventually
from tests.programs import Server

PASSWORDS = dict.fromkeys(
    ("password1", "password2", "new_password1", "new_password2"), "howl-at-9-moons"
)


def browser(server, cookies=None):
    options = {"follow_redirects": True, "trust_env": False, "timeout": 60}
    return httpx.Client(base_url=server.url, cookies=cookies, **options)


def press_twice(server, link, username):
    """Neither press waits for the other's reply. Returns where they led, and her cookies."""
    with browser(server) as opened:
        opened.get(link)
    form = PASSWORDS | {"username": username, "csrfmiddlewaretoken": opened.cookies["csrftoken"]}

    def press(_):
        with browser(server, opened.cookies) as pressing:
            reply = pressing.post(link, data=form)
            assert reply.status_code == 200
            assert f"Signed in as {username}" in pressing.get("/").text
            return reply.url.path, pressing.cookies

    with ThreadPoolExecutor(2) as together:
        first, second = together.map(press, range(2))
    assert first[0] == second[0]
    return second


def test_two_presses_at_once_on_set_up_join_or_reset_both_let_her_in(serve):
    server = serve("--demo")
    _, cookies = press_twice(server, server.printed("Set up"), "keeper")
    with closing(Visitor(server, "Storyteller")) as admin:
        page = admin.post("/chronicles/1/members/", data={"role": "admin"}, headers=admin.csrf)
        link = re.search(r"/invitations/[\w-]{20,}/", page.text)[0]
        assert press_twice(server, link, "guest")[0] == "/chronicles/1/"
        assert admin.get("/chronicles/1/journal/").text.count("guest joined") == 1
    with browser(server, cookies) as operator:
        offer = re.search(r"/operator/accounts/\d+/reset/", operator.get("/operator/").text)[0]
        page = operator.post(offer, headers={"X-CSRFToken": cookies["csrftoken"]})
    press_twice(server, re.search(r"/reset/[\w-]{20,}/", page.text)[0], "guest")
    assert "Traceback" not in server.output


def until(lines, text):
    """The lines before it. Heartbeats keep coming, so it gives up."""
    before = []
    for line in islice(lines, 60):
        if text in line:
            return before
        before.append(line)
    raise AssertionError(f"“{text}” never came")


def test_a_page_that_fails_is_not_live_and_a_restored_database_is_shown(tmp_path):
    with (
        Server(tmp_path, "--demo") as server,
        closing(sqlite3.connect(tmp_path / "scarbook.sqlite3")) as database,
        closing(sqlite3.connect(":memory:")) as backup,
        closing(Visitor(server, "Storyteller")) as storyteller,
        closing(Visitor(server, "Player")) as player,
        storyteller.stream("GET", storyteller.stream_path) as board,
        player.stream("GET", player.stream_path) as sheet,
    ):
        board, sheet = board.iter_lines(), sheet.iter_lines()
        until(board, "Fomor 2")
        until(sheet, "Torn ear")
        database.backup(backup)
        # The entry to be damaged must be among the few that a board shows.
        assert "Scarbook-Saved" in storyteller.command("next_round", fight=1, round=3).headers
        storyteller.command("hit", target=storyteller.uuid_of("Ash"), preset="Sword")
        until(sheet, "Sword: 2 lethal")
        until(board, "Sword")
        # Only the board shows the scene's journal.
        database.executescript(
            "UPDATE larp_entry SET uuid = 'damaged' "
            "WHERE id = (SELECT max(id) FROM larp_entry WHERE chronicle_id = 1 AND kind = 'scene');"
            "UPDATE larp_chronicle SET revision = revision + 1, epoch = revision + 1"
        )
        eventually(lambda: "Could not draw Board" in server.output)
        failed_at = time.time() * 1000
        beats = (line for line in islice(sheet, 200) if re.fullmatch(r"data: \d+ \w+", line))
        # The first of these may have gone out just before the hub heard of the failure.
        _, beat = islice((each for each in beats if int(each.split()[1]) > failed_at), 2)

        backup.backup(database)
        boards = re.findall(r"data: (\d+) ", "\n".join(until(board, "Fomor 2")))
        assert all(int(each) < int(beat.split()[1]) - 1000 for each in boards)
        until(sheet, "Torn ear")
