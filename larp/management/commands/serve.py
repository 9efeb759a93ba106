import asyncio
import errno
import gc
import os
import socket
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from types import FrameType
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from larp import addresses, demo
from larp.keeping import scene_backups, upgrading
from larp.live.hub import hub
from larp.models import Link, User
from larp.play import ticker


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn waits for responses to finish, and a stream never does by itself.
        with suppress(RuntimeError):
            asyncio.get_running_loop().call_soon_threadsafe(hub.end_streams)
        super().handle_exit(sig, frame)


class Command(BaseCommand):
    help = "Set up the database if need be, and serve Scarbook to this machine and its network."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
        parser.add_argument(
            "--host", default=addresses.serving_host(), help="Default: every network interface."
        )
        parser.add_argument(
            "--demo", action="store_true", help="Add invented chronicles, mid-fight."
        )

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        # The check-in page reads it, to know whether phones can get in.
        os.environ["SCARBOOK_HOST"] = host
        with _listen(host, port) as listener, suppress(KeyboardInterrupt):
            _prepare_database()
            self._announce(host, listener.getsockname()[1], with_demo=options["demo"])
            # This thread's connection stays open, which tells `restore` that a server is running.
            config = uvicorn.Config(
                "larp.asgi:application",
                lifespan="off",
                ws="none",
                log_level="warning",
                # Addresses hold links and card codes.
                access_log=False,
                timeout_graceful_shutdown=1,
            )
            config.load()
            ticker.start()
            # A full collection stalls a hit. Leave out what lives for good, and collect less often.
            gc.freeze()
            gc.set_threshold(20_000)
            Server(config).run(sockets=[listener])

    def _announce(self, host: str, port: int, *, with_demo: bool) -> None:
        here = addresses.origin("127.0.0.1" if host == addresses.EVERY_INTERFACE else host, port)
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
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

    def _qr(self, address: str) -> str:
        drawn = StringIO()
        # Half blocks are neater, but a Windows pipe cannot carry them.
        compact = (self.stdout.encoding or "utf").lower().startswith("utf")
        segno.make(address, micro=False).terminal(drawn, compact=compact, border=2)
        return drawn.getvalue().rstrip("\n")


def _prepare_database() -> None:
    on_sqlite = connection.vendor == "sqlite"
    if not on_sqlite:
        # `restore` looks for this name, to know that a server is running.
        connection.settings_dict["OPTIONS"]["application_name"] = settings.SERVER_NAME_IN_POSTGRESQL
    upgrading.prepare_database()
    if on_sqlite:
        scene_backups.start()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another port "
                f"with --port {port + 1}."
            ) from error
        raise CommandError(f"Could not listen on {host}, port {port}: {error.strerror}") from error
