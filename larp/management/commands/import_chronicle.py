from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from larp.backups import upgrading
from larp.exchange.chronicle_file import checking, loading, packing, parsing
from larp.exchange.found import MEGABYTE
from larp.management import arguments
from larp.models import Chronicle, Link, Role, User
from larp.play.admin import chronicles

LARGEST = 500 * MEGABYTE


class Command(BaseCommand):
    help = "Load an exported chronicle as a new one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", help="Another name for it.")
        parser.add_argument(
            "--admin", metavar="USERNAME", help="Otherwise it prints an invitation."
        )
        parser.add_argument("--dry-run", action="store_true", help="Check it, and keep nothing.")

    def handle(self, *, file: Path, name: str | None, admin: str | None, **options: Any) -> None:
        progress = partial(self.stderr.write, style_func=str)
        with arguments.reading(file) as opened:
            parsed = parsing.parse(packing.unpacked(opened, LARGEST))
            upgrading.prepare_database()
            name, user = _free_name(name or parsed.chronicle.name), _account(admin)
            progress("Checking it.")
            told = f"“{name}”: {checking.check(parsed)}"
        if options["dry_run"]:
            self.stdout.write(f"Would import {told}.")
            return
        try:
            with loading.taking_in(parsed, name, progress) as chronicle:
                _free_name(name, but_for=chronicle.pk)
                way_in = _let_in(chronicle, user)
        except OperationalError as error:
            raise CommandError(f"The database failed, so it is not imported: {error}") from error
        self.stdout.write(f"Imported {told}.\n{way_in}")


def _free_name(typed: str, but_for: int = 0) -> str:
    name = " ".join(typed.split())[:80]
    if Chronicle.objects.filter(name__iexact=name).exclude(pk=but_for).exists():
        raise CommandError(f"A chronicle is called “{name}” already. Give this one a --name.")
    return name


def _account(username: str | None) -> User | None:
    user = User.objects.filter(username__iexact=username).first() if username else None
    if user is None and username is not None:
        raise CommandError(f"No account is called “{username}”.")
    return user


def _let_in(chronicle: Chronicle, user: User | None) -> str:
    if user is None:
        link = chronicle.links.create(purpose=Link.Purpose.INVITATION, role=Role.ADMIN)
        return f"To become its admin, open Scarbook at {link.get_absolute_url()}"
    return f"{chronicles.take_over(chronicle, user)} is its admin."
