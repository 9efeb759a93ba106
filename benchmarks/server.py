"""The real product, started as its users start it, on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Mapping
from pathlib import Path
from types import TracebackType

import psutil

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
STARTING_SECONDS = 60


def environment(data_dir: Path, **extra: str) -> dict[str, str]:
    """Without whatever would point the product at other settings or another database."""
    ours = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "SCARBOOK_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "SCARBOOK_DATA_DIR": str(data_dir), **extra}


def command(installed: str = "") -> list[str]:
    """`installed` is the path of a `scarbook` command, to run in place of this checkout."""
    return [installed] if installed else [sys.executable, str(MANAGE)]


class Server:
    def __init__(
        self,
        data_dir: Path,
        *arguments: str,
        port: int = 0,
        env: Mapping[str, str] | None = None,
        installed: str = "",
    ) -> None:
        data_dir.mkdir(parents=True, exist_ok=True)
        self.log = data_dir / "server.log"
        self.env, self.installed = environment(data_dir, **(env or {})), installed
        self._start(port, *arguments)

    def restart(self) -> None:
        """On the same data and port."""
        self.stop()
        self._start(self.port)

    def _start(self, port: int, *arguments: str) -> None:
        self.log.write_text("")
        self.process = self.launch(
            ["serve", "--host", "127.0.0.1", "--port", str(port), *arguments]
        )
        deadline = time.monotonic() + STARTING_SECONDS
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.url = self.printed("On this machine").rstrip("/")
        self.port = int(self.url.rpartition(":")[2])

    def launch(self, arguments: list[str]) -> subprocess.Popen[bytes]:
        with self.log.open("a") as log:
            line = [*command(self.installed), *arguments]
            return subprocess.Popen(line, env=self.env, cwd=self.log.parent, stdout=log, stderr=log)

    @property
    def output(self) -> str:
        return self.log.read_text("utf-8", "replace")

    def printed(self, label: str) -> str:
        found = re.search(rf"^{label}: (.+)$", self.output, re.MULTILINE)
        return found[1] if found else ""

    def megabytes(self) -> float:
        """Resident memory, with that of any workers."""
        main = psutil.Process(self.process.pid)
        return sum(each.memory_info().rss for each in (main, *main.children())) / 1e6

    def processor_ms(self) -> float:
        """Used so far. Unlike the time on the wall, it hardly follows the machine's load."""
        used = psutil.Process(self.process.pid).cpu_times()
        return (used.user + used.system) * 1000

    def workers_holding(self, ports: Collection[int]) -> list[psutil.Process]:
        """Those that have a connection from any of these clients' ports."""
        return [
            worker
            for worker in psutil.Process(self.process.pid).children()
            if any(each.raddr and each.raddr.port in ports for each in worker.net_connections())
        ]

    def stop(self) -> None:
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def __enter__(self) -> "Server":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.stop()
