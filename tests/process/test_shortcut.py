"""The icon that `shortcut` makes on Linux, pressed. Its window is a real terminal device."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import httpx
import pytest

from tests.process.visitor import eventually
from tests.programs import scarbook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's desktop entries")

RUNNING, FAILED = "Close it to stop.", "Press Enter to close this window."


class Window:
    def __init__(self, line, env):
        self.output, (self._screen, keyboard) = "", os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), keyboard)
        self.process = subprocess.Popen(["setsid", "--ctty", *line], env=env, **streams)
        os.close(keyboard)
        os.set_blocking(self._screen, False)

    def shows(self, words):
        with suppress(OSError):
            self.output += os.read(self._screen, 65536).decode(errors="replace")
        return words in self.output

    def press_enter(self):
        os.write(self._screen, b"\n")

    def close(self):
        if self._screen:
            self._screen = os.close(self._screen)
        return self.process.wait(30)


class Desktop:
    def __init__(self, home, windows):
        self.home, self.data, self._windows = home, home / "Łucja’s 100% game", windows
        (home / "Desktop").mkdir()
        (home / "opened").touch()
        (home / "browser").write_text('#!/bin/sh\necho "$1" >> "$HOME/opened"\n')
        (home / "browser").chmod(0o755)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": ":none",
            "BROWSER": str(home / "browser"),
            "WAKEPY_FAKE_SUCCESS": "1",
        }

    def shortcut(self, port=0, **more):
        env = self.env | {"SCARBOOK_DATA_DIR": str(self.data)} | more
        return scarbook(env, "shortcut", "--host", "127.0.0.1", "--port", str(port))

    def press(self):
        entry = (self.home / "Desktop/scarbook.desktop").read_text("utf-8")
        line = shlex.split(re.search("^Exec=(.*)", entry, re.MULTILINE)[1].replace("%%", "%"))
        return self._windows.enter_context(closing(Window(line, self.env)))

    def opened(self):
        return (self.home / "opened").read_text().split()


@pytest.fixture
def desktop(tmp_path):
    with ExitStack() as windows:
        yield Desktop(tmp_path, windows)


def test_a_double_press_starts_one_server_which_stops_with_its_window(desktop):
    assert desktop.shortcut().returncode == 0
    both = desktop.press(), desktop.press()
    eventually(lambda: any(each.process.poll() == 0 for each in both))
    (window,) = (each for each in both if each.process.poll() is None)
    eventually(lambda: window.shows(RUNNING) and len(desktop.opened()) == 2)
    (set_up,) = set(desktop.opened())
    with httpx.Client(trust_env=False, timeout=30) as browser:
        browser.get(set_up)
        account = dict.fromkeys(("username", "password1", "password2"), "howl-at-9-moons")
        token = {"X-CSRFToken": browser.cookies["csrftoken"]}
        assert browser.post(set_up, data=account, headers=token).status_code == 302

    assert desktop.press().process.wait(30) == 0
    assert desktop.opened()[2:] == [set_up.partition("set-up/")[0]]

    assert window.close() == 0
    assert b"howl-at-9-moons" in (desktop.data / "scarbook.sqlite3").read_bytes()


def test_a_port_that_is_taken_is_shown_until_she_has_read_it(desktop):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        desktop.shortcut()
        desktop.shortcut(port)
        window = desktop.press()
        eventually(lambda: window.shows(FAILED))
    assert f"Another program is using port {port}" in window.output
    assert (window.process.poll(), desktop.opened()) == (None, [])
    window.press_enter()
    assert window.process.wait(30) == 1


@pytest.mark.parametrize("fault", ["is missing", "is a file"])
def test_a_bad_data_folder_is_shown_and_not_replaced(desktop, fault):
    desktop.shortcut()
    shutil.rmtree(desktop.data)
    if fault == "is a file":
        desktop.data.touch()
    window = desktop.press()
    eventually(lambda: window.shows(FAILED))
    assert fault in window.output
    assert not desktop.data.is_dir()


@pytest.mark.parametrize(
    ("given", "said"),
    [({"SCARBOOK_HTTPS": "1"}, "Unset SCARBOOK_HTTPS"), ({"port": 70000}, "0 to 65535")],
)
def test_no_icon_is_made_that_would_not_do_as_asked(desktop, given, said):
    assert said in desktop.shortcut(**given).stderr
    assert not list(desktop.home.rglob("*.desktop"))
