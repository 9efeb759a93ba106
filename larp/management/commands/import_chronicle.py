from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from larp.exchange.chronicle_file import loading, parsing
from larp.exchange.found import MEGABYTE, FileError
from larp.keeping import upgrading
from larp.management import arguments
from larp.models import Chronicle, Link, Role, User
from larp.play import chronicles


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
        with arguments.reading(file) as opened:
            if file.stat().st_size > (limit := parsing.LARGEST_IN_THE_SHELL):
                raise FileError(f"That file is over the limit of {limit // MEGABYTE} MB.")
            document = parsing.parse(opened.read())
            upgrading.prepare_database()
            with transaction.atomic():
                chronicle = loading.load(document, partial(self.stderr.write, style_func=str))
                told = f"“{_rename(chronicle, name)}”: {loading.contents(chronicle)}"
                way_in = _let_in(chronicle, admin)
                transaction.set_rollback(options["dry_run"])
        done = f"Would import {told}." if options["dry_run"] else f"Imported {told}.\n{way_in}"
        self.stdout.write(done)


def _rename(chronicle: Chronicle, name: str | None) -> str:
    chronicle.name = " ".join((name or chronicle.name).split())[:80]
    if Chronicle.objects.filter(name__iexact=chronicle.name).exclude(pk=chronicle.pk).exists():
        raise CommandError(f"A chronicle is called “{chronicle}” already. Give this one a --name.")
    chronicle.save(update_fields=["name"])
    return chronicle.name


def _let_in(chronicle: Chronicle, username: str | None) -> str:
    if username is None:
        link = chronicle.links.create(purpose=Link.Purpose.INVITATION, role=Role.ADMIN)
        return f"To become its admin, open Scarbook at {link.get_absolute_url()}"
    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        raise CommandError(f"No account is called “{username}”.")
    return f"{chronicles.take_over(chronicle, user)} is its admin."
