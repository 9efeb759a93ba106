import os
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.management.color import supports_color
from django.db import DatabaseError, close_old_connections, connection

from larp import demo
from larp.backups import copies, schedule, shared_key, sole_server, sqlite_files, upgrading
from larp.management import arguments
from larp.models import Link, User
from larp.server import addresses, desktop, listening, open_files, static_files, stopping, terminal

MOST_WORKERS = 64


class Command(BaseCommand):
    help = "Set up the database if need be, and serve Scarbook to this machine and its network."
    last_line = "Ctrl-C stops Scarbook."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_address(parser)
        parser.add_argument(
            "--workers", type=int, default=1, help="Server processes. More need PostgreSQL."
        )
        parser.add_argument(
            "--demo", action="store_true", help="Add invented chronicles, mid-fight."
        )
        parser.add_argument(
            "--no-browser", action="store_true", help="On a desktop, do not open the browser."
        )
        parser.add_argument(
            "--allow-sleep", action="store_true", help="On a desktop, let it sleep in a scene."
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        _check_workers(workers)
        open_files.allow_many()
        # The check-in page reads the first, to know whether phones can get in. `restore` looks
        # for the second, and on SQLite for this thread's connection, to know of a running server.
        os.environ.update(SCARBOOK_HOST=host, PGAPPNAME=settings.SERVER_NAME_IN_POSTGRESQL)
        with (
            suppress(KeyboardInterrupt),
            stopping.as_keyboard_interrupt(),
            sole_server.claim(port) as tell_address,
            listening.listen(host, port) as listener,
            ExitStack() as while_serving,
        ):
            port = listener.getsockname()[1]
            here = addresses.origin(
                "127.0.0.1" if host == addresses.EVERY_INTERFACE else host, port
            )
            try:
                links = _prepare(options["demo"])
                tell_address(here)
            except (DatabaseError, OSError) as error:
                problem = f"Could not start in {settings.DATA_DIR}: {error}"
                raise CommandError(copies.naming_a_full_disk(problem)) from error
            while_serving.callback(_leave_main_file_whole)
            while_serving.enter_context(schedule.running())
            while_serving.callback(tell_address, "")
            self.say(f"{_greeting(here, port, links)}\n{self.last_line}")
            if desktop.is_at_hand():
                if not options["no_browser"]:
                    desktop.open_browser(here + links.get("Storyteller", links.get("Set up", "/")))
                if not options["allow_sleep"]:
                    while_serving.enter_context(desktop.awake_during_scenes(self.say))
            listening.run(listener, workers)

    def say(self, lines: str) -> None:
        self.stdout.write(lines)
        self.stdout.flush()


def _prepare(with_demo: bool) -> dict[str, str]:
    """Returns the links to print."""
    upgrading.prepare_database()
    static_files.compress()
    addresses.forget_who_reached()
    with upgrading.one_host_at_a_time():
        shared_key.adopt()
        links = _fresh_links(with_demo)
    # On PostgreSQL this hands back the pool's connection, for the backups' thread.
    close_old_connections()
    return links


def _leave_main_file_whole() -> None:
    """Someone may copy it without its `-wal` file."""
    try:
        sqlite_files.checkpoint(wait=True)
    except DatabaseError as error:
        raise CommandError(
            f"Could not finish writing {sqlite_files.live()}: {error}. Nothing is lost as long as "
            "its -wal file stays beside it."
        ) from error


def _fresh_links(with_demo: bool) -> dict[str, str]:
    Link.objects.filter(purpose__in=[Link.Purpose.SET_UP, Link.Purpose.DEMO]).delete()
    links = {}
    if not User.operator_exists():
        links["Set up"] = Link.objects.create(purpose=Link.Purpose.SET_UP)
    if with_demo:
        links["Storyteller"], links["Player"] = demo.fresh_links()
    return {label: link.get_absolute_url() for label, link in links.items()}


def _greeting(here: str, port: int, links: dict[str, str]) -> str:
    network = [addresses.origin(each.host, port) for each in addresses.on_networks()]
    for_phones = (network or [here])[0] + links.get("Player", "/check-in/")
    lines = [
        terminal.qr_code(for_phones, in_colour=supports_color()),
        f"Scan it {'to be the demo player' if 'Player' in links else 'to check in'}.",
        "",
        f"On this machine: {here}/",
        *(f"On the network: {origin}/" for origin in network),
        *([] if network else ["Phones cannot reach it: it is on no network."]),
        f"Data folder: {settings.DATA_DIR}",
        "",
        *(f"{label}: {here}{path}" for label, path in links.items()),
    ]
    return "\n".join(lines)


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers is a number from 1 to {MOST_WORKERS}, not {workers}.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "Several workers need PostgreSQL: SQLite takes one writer at a time, and cannot tell "
            "one process of another's change. Set DATABASE_URL, or leave out --workers."
        )
