"""What each system's icon runs. The program here only writes down its arguments."""

import os
import plistlib
import shutil
import subprocess
import sys

import pytest
from django.conf import settings

from larp.shortcuts import linux, macos
from tests.process.visitor import eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")

AWKWARD = """Łucja's "100%" %f $HOME `id` a=b \\n;"""
PICTURES = settings.ASSETS_DIR / "static"


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / AWKWARD
    (home / "Desktop").mkdir(parents=True)
    for name in [name for name in os.environ if name.startswith(("XDG_", "DBUS_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return home


def script(file, line):
    file.write_text(f"#!/bin/sh\n{line}\n")
    file.chmod(0o755)
    return str(file)


@pytest.fixture
def command(home):
    return [script(home / "python", 'printf "%s|" "$@" > "$HOME/ran"'), AWKWARD, "two\nlines"]


def assert_ran(home):
    eventually(lambda: (home / "ran").exists() and (home / "ran").read_text())
    assert (home / "ran").read_text() == f"{AWKWARD}|two\nlines|"


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gio"), reason="needs gio")
def test_gnomes_launcher_runs_the_desktop_entry_in_a_terminal(home, command, tmp_path):
    script(tmp_path / "gnome-terminal", 'shift; touch "$HOME/window"; exec "$@"')
    script(tmp_path / "xdg-terminal-exec", 'touch "$HOME/window"; exec "$@"')
    in_menu, on_desktop = linux.make(command, PICTURES)
    assert in_menu == home / ".local/share/applications/scarbook.desktop"
    subprocess.run(["gio", "launch", on_desktop], check=True, timeout=30)
    assert_ran(home)
    assert (home / "window").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's folders")
def test_linux_with_no_desktop_gets_only_the_menu(home, command):
    (home / "Desktop").rmdir()
    assert [file.parent.name for file in linux.make(command, PICTURES)] == ["applications"]


def test_the_mac_application_has_terminal_run_the_latest_command(home, command, tmp_path):
    script(tmp_path / "open", '[ "$1 $2" = "-a Terminal" ] && exec "$3"')
    list(macos.make(["an", "earlier", "command"], PICTURES))
    app, on_desktop = macos.make(command, PICTURES)
    assert app == home / "Applications/Scarbook.app"
    contents = on_desktop / "Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    assert (contents / "Resources" / info["CFBundleIconFile"]).read_bytes().startswith(b"icns")
    subprocess.run([contents / "MacOS" / info["CFBundleExecutable"]], check=True, timeout=30)
    assert_ran(home)
