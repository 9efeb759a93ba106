"""The icon, opened by Wine's shell."""

import os
import subprocess

import httpx

from benchmarks.server import environment
from tests.process.visitor import eventually
from tests.programs import scarbook

PRESS = """
import os, platformdirs

os.startfile(platformdirs.user_desktop_path() / "Scarbook.lnk")
print("Pressed")
"""
# Windows tells of a closed window by calling CtrlRoutine in a new thread. Wine does not.
CLOSE_WINDOW = """
import psutil, win32api, win32con, win32event, win32process

launched = [each for each in psutil.process_iter() if "larp.launcher" in each.cmdline()]
first = min(launched, key=psutil.Process.create_time)
server = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, first.pid)
routine = win32api.GetProcAddress(win32api.GetModuleHandle("kernelbase"), "CtrlRoutine")
win32process.CreateRemoteThread(server, None, 0, routine, win32con.CTRL_CLOSE_EVENT, 0)
win32event.WaitForSingleObject(server, 30_000)
print(win32process.GetExitCodeProcess(server))
"""


def test_the_icon_starts_one_server_which_stops_with_its_window(tmp_path):
    data, opened, browser = tmp_path / "Łucja's 100% & more", tmp_path / "seen", tmp_path / "b.bat"
    opened.touch()
    browser.write_text('@echo %1 >> "%~dp0seen"\r\n')
    for _ in range(2):
        made = scarbook(environment(data), "shortcut", "--host", "127.0.0.1", "--port", "0")
        assert made.stdout.count("Scarbook.lnk") == 2, made.stderr

    def python(script):
        line = [os.environ["SCARBOOK_TEST_WINDOWS_PYTHON"], "-c", script]
        env = environment(tmp_path / "other", BROWSER=f"Z:{browser}".replace("/", "\\"))
        # What it starts keeps the pipe open, so only one line is read.
        with subprocess.Popen(line, env=env, stdout=subprocess.PIPE, text=True) as process:
            return process.stdout.readline().strip()

    assert python(PRESS) == "Pressed"
    eventually(opened.read_text, seconds=120)
    python(PRESS)
    eventually(lambda: len(opened.read_text().split()) == 2)
    (set_up,) = set(opened.read_text().split())
    with httpx.Client(trust_env=False, timeout=30) as operator:
        operator.get(set_up)
        account = dict.fromkeys(("username", "password1", "password2"), "howl-at-9-moons")
        token = {"X-CSRFToken": operator.cookies["csrftoken"]}
        assert operator.post(set_up, data=account, headers=token).status_code == 302

    assert python(CLOSE_WINDOW) == "0"
    assert b"howl-at-9-moons" in (data / "scarbook.sqlite3").read_bytes()
    # Only a server that has cleaned up takes back its address.
    assert (data / "scarbook.sqlite3.address").read_text() == ""
