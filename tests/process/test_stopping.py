"""However `serve` or `backup` ends, nothing is lost and nothing is left hidden."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.server import command, environment
from tests.process.stored import log_growing, rows
from tests.process.visitor import Visitor, eventually
from tests.programs import Server, scarbook

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's signals")


def play(server):
    """Returns how many entries there then are."""
    with closing(Visitor(server, "Storyteller")) as storyteller:
        for action in ("spend_rage", "regain_rage") * 5:
            assert storyteller.command(action, target=storyteller.uuid_of("Dov")).text == "Saved."
    return entries(server.log.with_name("scarbook.sqlite3"))


def entries(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute("SELECT count(*) FROM larp_entry").fetchone()[0]


def main_file_alone(data):
    return shutil.copyfile(data / "scarbook.sqlite3", data.with_name("alone"))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1"])
def test_each_signal_that_can_be_caught_leaves_the_main_file_whole(tmp_path, name):
    with Server(tmp_path / "data", "--demo") as server:
        played = play(server)
        # A closing terminal sends its signal twice.
        for _ in range(2 if name == "SIGHUP" else 1):
            server.process.send_signal(signal.Signals[name])
        assert server.process.wait(30) == 0
    assert entries(main_file_alone(tmp_path / "data")) == played
    assert "Traceback" not in server.output


def test_a_killed_servers_file_restores_with_its_log_and_is_not_changed(tmp_path):
    data, taken = tmp_path / "data", tmp_path / "a stick #1"
    with Server(data, "--demo") as server, log_growing(data / "scarbook.sqlite3"):
        played = play(server)
        server.process.kill()
        server.process.wait()
        shutil.copytree(data, taken, ignore=shutil.ignore_patterns("static", "backups"))
    assert entries(main_file_alone(taken)) == played - 10
    before = [(taken / f"scarbook.sqlite3{part}").read_bytes() for part in ("", "-wal")]

    assert scarbook(environment(tmp_path / "new"), "restore", taken / "scarbook.sqlite3").stdout
    assert len(rows(tmp_path / "new" / "scarbook.sqlite3")["larp_entry"]) == played
    assert [(taken / f"scarbook.sqlite3{part}").read_bytes() for part in ("", "-wal")] == before


def test_the_main_file_catches_up_while_the_server_runs(tmp_path):
    with Server(tmp_path / "data", "--demo") as server:
        played = play(server)

        def is_whole():
            try:
                return entries(main_file_alone(tmp_path / "data")) == played
            except sqlite3.DatabaseError:
                return False

        eventually(is_whole)


@pytest.mark.parametrize(("name", "left"), [("SIGTERM", []), ("SIGKILL", ["sept.partial"])])
def test_a_backup_that_is_stopped_hides_nothing_and_the_next_clears_up(tmp_path, name, left):
    env, stick = environment(tmp_path / "data"), tmp_path / "stick"
    stick.mkdir()
    scarbook(env, "migrate")
    with closing(sqlite3.connect(tmp_path / "data" / "scarbook.sqlite3")) as database:
        database.executescript("CREATE TABLE ballast AS SELECT zeroblob(100000000)")
    with subprocess.Popen(
        [*command(), "backup", stick / "sept"], env=env, stderr=subprocess.DEVNULL
    ) as backing_up:
        while backing_up.poll() is None and not os.listdir(stick):
            pass
        backing_up.send_signal(signal.Signals[name])
    assert sorted({each.name.partition("-")[0] for each in stick.iterdir()}) == left
    assert scarbook(env, "backup", stick / "sept").stderr == ""
    assert os.listdir(stick) == ["sept"]


STOPPED_IN_A_FINALISER = """
import signal, time
from larp.server import stopping

class Finalised:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

try:
    with stopping.as_keyboard_interrupt():
        Finalised()
        for _ in range(1000):
            time.sleep(0.01)
except KeyboardInterrupt:
    print("Stopped")
"""


def test_a_signal_that_lands_in_a_finaliser_still_stops_the_command():
    line = [sys.executable, "-c", STOPPED_IN_A_FINALISER]
    result = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=60)
    assert (result.stdout, result.stderr) == ("Stopped\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.parametrize("room", [0, 20_000, 60_000])
def test_serve_on_a_full_disk_says_so_in_one_line(seed, tmp_path, room):
    env = environment(shutil.copytree(seed[0], tmp_path / "data"))
    line = ["prlimit", f"--fsize={room}", *command(), "serve", "--demo", "--port", "0"]
    result = subprocess.run(
        [*line, "--host", "127.0.0.1"], env=env, capture_output=True, encoding="utf-8", timeout=60
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert str(tmp_path / "data") in result.stderr
