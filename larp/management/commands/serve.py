import errno
import os
import shutil
import socket
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from servestatic.compress import Compressor
from uvicorn.supervisors import Multiprocess

from larp import demo
from larp.backups import scene_backups, shared_key, sole_server, upgrading
from larp.models import Link, User
from larp.server import addresses, open_files

MOST_WORKERS = 64
# A phone that has taken nothing for this long is dropped, with whatever was waiting for it.
STALLED_MS = 60_000


class Command(BaseCommand):
    help = "Set up the database if need be, and serve Scarbook to this machine and its network."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
        parser.add_argument(
            "--host", default=addresses.serving_host(), help="Default: every network interface."
        )
        parser.add_argument(
            "--workers", type=int, default=1, help="Server processes. More need PostgreSQL."
        )
        parser.add_argument(
            "--demo", action="store_true", help="Add invented chronicles, mid-fight."
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        _check_workers(workers)
        open_files.allow_many()
        # The check-in page reads the first, to know whether phones can get in. `restore` looks
        # for the second, and on SQLite for this thread's connection, to know of a running server.
        os.environ.update(SCARBOOK_HOST=host, PGAPPNAME=settings.SERVER_NAME_IN_POSTGRESQL)
        with (
            sole_server.claim(port) as tell_address,
            _listen(host, port) as listener,
            suppress(KeyboardInterrupt),
        ):
            port = listener.getsockname()[1]
            here = addresses.origin(
                "127.0.0.1" if host == addresses.EVERY_INTERFACE else host, port
            )
            tell_address(here)
            upgrading.prepare_database()
            _compress_static_files()
            with upgrading.one_host_at_a_time():
                shared_key.adopt()
                greeting = self._greeting(here, port, options["demo"])
            if connection.vendor == "sqlite":
                scene_backups.start()
            self.stdout.write(greeting)
            self.stdout.flush()
            _run(listener, workers)

    def _greeting(self, here: str, port: int, with_demo: bool) -> str:
        network = [addresses.origin(each, port) for each in addresses.network_hosts()]
        Link.objects.filter(purpose__in=[Link.Purpose.SET_UP, Link.Purpose.DEMO]).delete()
        links = {}
        if not User.operator_exists():
            links["Set up"] = Link.objects.create(purpose=Link.Purpose.SET_UP)
        if with_demo:
            links["Storyteller"], links["Player"] = demo.fresh_links()

        for_phones = (network or [here])[0]
        for_phones += links["Player"].get_absolute_url() if with_demo else "/check-in/"
        lines = [
            self._qr(for_phones),
            f"Scan it {'to be the demo player' if with_demo else 'to check in'}.",
            "",
            f"On this machine: {here}/",
            *(f"On the network: {origin}/" for origin in network),
            *([] if network else ["Phones cannot reach it: it is on no network."]),
            f"Data folder: {settings.DATA_DIR}",
            "",
            *(f"{label}: {here}{link.get_absolute_url()}" for label, link in links.items()),
            "Ctrl-C stops Scarbook.",
        ]
        return "\n".join(lines)

    def _qr(self, address: str) -> str:
        drawn = StringIO()
        # Half blocks are neater, but a Windows pipe cannot carry them.
        compact = (self.stdout.encoding or "utf").lower().startswith("utf")
        segno.make(address, micro=False).terminal(drawn, compact=compact, border=2)
        return drawn.getvalue().rstrip("\n")


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers is a number from 1 to {MOST_WORKERS}, not {workers}.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "Several workers need PostgreSQL: SQLite takes one writer at a time, and cannot tell "
            "one process of another's change. Set DATABASE_URL, or leave out --workers."
        )


def _compress_static_files() -> None:
    def copy_compressed(source: str, copy: str) -> None:
        # Minifying again would spoil the nested templates of what comes minified.
        compressor = Compressor(quiet=True, minify=".min." not in Path(source).name)
        compressor.compress(shutil.copyfile(source, copy))

    try:
        shutil.copytree(
            settings.STATICFILES_DIRS[0],
            settings.STATIC_ROOT,
            copy_function=copy_compressed,
            dirs_exist_ok=True,
        )
    except OSError as error:
        raise CommandError(f"Could not write to {settings.STATIC_ROOT}: {error}") from error


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "larp.asgi:application",
        workers=workers,
        lifespan="on",
        ws="none",
        log_level="warning",
        # Addresses hold links and card codes.
        access_log=False,
        timeout_graceful_shutdown=1,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, [listener]).run()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another port "
                f"with --port {port + 1}."
            ) from error
        raise CommandError(f"Could not listen on {host}, port {port}: {error.strerror}") from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_MS)
    return listener
