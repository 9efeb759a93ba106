"""Starting `scarbook` as a process of its own.

Half of a start goes on importing libraries, and the tests make hundreds. So on Linux each is forked
from a process that has imported them. An installed command is started as its users start it.
"""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import server
from larp.cli import main

INSTALLED = os.environ.get("SCARBOOK_TEST_INSTALLED", "")
FORKS = sys.platform == "linux" and not INSTALLED
# None of these reads the settings, which differ from one start to the next.
IMPORTED_ONCE = """
    a2wsgi dateutil.parser django.contrib.admin django.db.migrations.executor environ filelock ftfy
    openpyxl psycopg psycopg_pool rules segno servestatic.compress tests.programs uvicorn wakepy
    django.template.defaulttags django.views.debug uvloop httptools
"""
multiprocessing.set_forkserver_preload(IMPORTED_ONCE.split())


class Forked:
    """As much of a Popen as the tests use."""

    def __init__(self, *how):
        self._process = multiprocessing.get_context("forkserver").Process(target=_run, args=how)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("scarbook", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, env, folder, stdout, stderr):
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with path.open("a") as file:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    # A collection would copy all the memory that it shares.
    gc.freeze()
    sys.argv = ["scarbook", *map(str, arguments)]
    main()


class Server(server.Server):
    def __init__(self, *arguments, installed=INSTALLED, **how):
        super().__init__(*arguments, installed=installed, **how)

    def launch(self, arguments):
        # uvicorn hands its workers the standard input, which a forked process has closed.
        if self.installed or "--workers" in arguments or not FORKS:
            return super().launch(arguments)
        return Forked(arguments, self.env, self.log.parent, self.log, self.log)


def scarbook(env, *arguments):
    """Runs one command to its end."""
    if not FORKS:
        command = [*server.command(INSTALLED), *arguments]
        return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=300)
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(arguments, env, Path.cwd(), *outputs)
        try:
            code = process.wait(300)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            arguments, code, *(o.read_text("utf-8") for o in outputs)
        )
