"""The installed wheel, in a Windows Python. `.ci/windows` provides one, under Wine."""

import os
import socket
import struct
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, browser, open_screen  # noqa: F401
from tests.process.visitor import Visitor, eventually
from tests.programs import scarbook

# More than Python's selector loop can hold on Windows.
CROWD = 600


def succeeds(server, *arguments):
    result = scarbook(server.env, *arguments)
    assert result.returncode == 0, result.stderr
    assert "WARNING" not in result.stderr
    return result.stdout


def test_a_night_survives_being_killed(serve, open_screen, tmp_path):  # noqa: F811
    server = serve("--demo")
    assert "\\" in server.printed("Data folder"), "this is not a Windows Python"
    board = open_screen(server, LAPTOP, "Storyteller").wait_until_live()
    phone = open_screen(server, PHONE, "Player").wait_until_live()
    board.hit("Ash", "Gun")
    expect(phone.page.locator("#levels .lethal")).to_have_count(4)

    roster, backup = tmp_path / "roster.csv", tmp_path / "backup.sqlite3"
    roster.write_text("Name,Breed\nŁukasz,Homid\n", "utf-8")
    into = "--chronicle", "Sept of the Iron Lake"
    assert "Łukasz" in succeeds(server, "import_characters", roster, *into)
    succeeds(server, "backup", backup)
    board.hit("Fomor 2", "Gun")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)

    server.process.kill()
    expect(board.page.locator("#live")).to_contain_text("Offline")
    succeeds(server, "verify")
    serve(port=server.port)
    board.page.reload()
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)

    elsewhere = server.env | {"SCARBOOK_DATA_DIR": str(tmp_path / "elsewhere")}
    assert "Restored" in scarbook(elsewhere, "restore", backup).stdout


def test_it_goes_on_listening_through_resets_and_a_crowd(serve):
    server = serve("--demo")
    address = "127.0.0.1", server.port
    with closing(Visitor(server, "Storyteller")) as storyteller, ExitStack() as crowd:
        for _ in range(500):
            with socket.create_connection(address, timeout=10) as flaky:
                flaky.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        phones = [crowd.enter_context(socket.create_connection(address, 30)) for _ in range(CROWD)]
        for phone in phones:
            phone.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert {phone.recv(12) for phone in phones} == {b"HTTP/1.1 200"}
        assert storyteller.command("next_round", round=3).text == "Saved."
    assert "Traceback" not in server.output

    second = scarbook(server.env, "serve", "--host", "127.0.0.1", "--port", str(server.port))
    assert f"Port {server.port} is already in use" in second.stderr


def test_a_downloaded_backup_is_not_left_in_the_temporary_folder(serve):
    temporary = Path(os.environ["SCARBOOK_TEST_WINDOWS_TEMP"])
    server = serve("--demo")
    before = set(temporary.rglob("*"))
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as operator:
        operator.get(server.printed("Set up"))
        account = dict.fromkeys(("username", "password1", "password2"), "howl-at-9-moons")
        token = {"X-CSRFToken": operator.cookies["csrftoken"]}
        operator.post(server.printed("Set up"), data=account, headers=token)
        assert operator.get("/operator/backups/new/").content.startswith(b"SQLite format 3")
    eventually(lambda: set(temporary.rglob("*")) <= before)
