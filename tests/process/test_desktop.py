"""`serve` started by hand, in a real terminal. Its browser is a script, and wakepy pretends."""

import os
import re
import signal
import subprocess
import threading
from contextlib import ExitStack, closing, suppress
from queue import Queue
from types import SimpleNamespace

import pytest
import wakepy

from benchmarks.server import Server, command, environment
from larp.server.desktop import awake_during_scenes
from tests.process.visitor import Visitor, eventually

pty = pytest.importorskip("pty")

AWAKE = "Staying awake"


class Terminal:
    printed = Server.printed

    def __init__(self, env, *arguments):
        self.output, (self._screen, keyboard) = "", pty.openpty()
        line = [
            *command(),
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            *arguments,
        ]
        self.process = subprocess.Popen(line, env=env, stdout=keyboard, stderr=keyboard)
        os.close(keyboard)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        with suppress(OSError), open(self._screen, encoding="utf-8") as screen:
            for line in screen:
                self.output += line

    @property
    def url(self):
        eventually(lambda: "Ctrl-C" in self.output)
        return self.printed("On this machine").rstrip("/")

    def close(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(20)
        self._reader.join()


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    opened.touch()
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    for name in ("SSH_CONNECTION", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    env = {"BROWSER": str(browser), "DISPLAY": ":none", "WAKEPY_FAKE_SUCCESS": "1"}
    with ExitStack() as running:

        def start(*arguments, **more):
            given = environment(tmp_path / "data", **env | more)
            given = {name: value for name, value in given.items() if value}
            return running.enter_context(closing(Terminal(given, *arguments)))

        yield SimpleNamespace(start=start, env=env, opened=lambda: opened.read_text().strip())


def test_the_demo_opens_its_board_and_stays_awake_until_the_last_scene_ends(desktop):
    server = desktop.start("--demo")
    eventually(lambda: AWAKE in server.output and desktop.opened())
    assert desktop.opened() == server.printed("Storyteller")
    with closing(Visitor(server, "Storyteller")) as storyteller:
        for chronicle in (1, 2, 3):
            assert "may sleep" not in server.output
            page = storyteller.get(f"/chronicles/{chronicle}/").text
            storyteller.commands = f"/chronicles/{chronicle}/commands/"
            for scene in set(re.findall(r"/scenes/([\w-]{36})/", page)):
                storyteller.command("end_scene", scene=scene)
    eventually(lambda: "may sleep" in server.output)


def test_a_new_installation_opens_its_set_up_page_with_a_code_that_no_theme_inverts(desktop):
    server = desktop.start()
    eventually(lambda: server.url and desktop.opened())
    assert desktop.opened() == server.printed("Set up")
    code = [line for line in server.output.splitlines() if "█" in line]
    assert {line.partition("█")[0] for line in code} == {"\x1b[38;5;231;48;5;16m"}
    assert AWAKE not in server.output


@pytest.mark.parametrize(
    ("flags", "env"),
    [(["--no-browser", "--allow-sleep"], {}), ([], {"SSH_CONNECTION": "far away"})],
    ids=["turned off", "remote"],
)
def test_neither_happens(desktop, flags, env):
    server = desktop.start("--demo", *flags, **env)
    Visitor(server, "Storyteller").close()
    assert (desktop.opened(), AWAKE in server.output) == ("", False)


def test_neither_happens_with_no_terminal(desktop, serve):
    server = serve("--demo", **desktop.env)
    Visitor(server, "Storyteller").close()
    assert (desktop.opened(), AWAKE in server.output) == ("", False)


@pytest.mark.parametrize(
    ("platform", "mode"),
    [("win32", "keep.presenting"), ("darwin", "keep.running"), ("linux", "keep.running")],
)
def test_only_windows_keeps_its_screen_on(transactional_db, sept, monkeypatch, platform, mode):
    """Modern Standby begins as the screen goes dark."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr("larp.server.desktop.sys", SimpleNamespace(platform=platform))
    held = Queue()
    with awake_during_scenes(lambda _: held.put([each.name for each in wakepy.global_modes()])):
        assert held.get(timeout=20) == [mode]
