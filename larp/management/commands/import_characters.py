import json
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from larp.exchange import grapevine, importing
from larp.exchange.found import FileError, Reading
from larp.models import Chronicle
from larp.play.envelope import Envelope
from larp.play.write import write
from rules import SYSTEMS
from rules.display import counted
from rules.systems import DEFAULT_SYSTEM


class Command(BaseCommand):
    help = "Import the characters of a Grapevine XML file into a chronicle."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--chronicle", metavar="NAME", help="Needed if there are several.")
        parser.add_argument("--dry-run", action="store_true", help="Show, and change nothing.")
        parser.add_argument("--json", action="store_true", help="Print a list of objects.")

    def handle(self, *, file: Path, chronicle: str | None, dry_run: bool, **options: Any) -> None:
        reading = _read(file)
        if dry_run and chronicle is None:
            system = SYSTEMS[DEFAULT_SYSTEM]
            candidates = importing.preview(reading.characters, system, system.house_type())
        else:
            into = _chronicle(chronicle)
            candidates = importing.preview_for(into, reading.characters)
            if not dry_run and any(each.newcomer for each in candidates):
                deed = partial(importing.bring_in, found=reading.characters, file_name=file.name)
                write(Envelope(into.pk, None), deed)

        if options["json"]:
            self.stdout.write(json.dumps([each.as_json() for each in candidates], indent=2))
            return
        for each in candidates:
            fate = each.description.nature if each.description else f"left out. {each.left_out}"
            self.stdout.write("\n    ".join([f"{each.found.name}: {fate}", *each.notes]))
        count = counted(sum(bool(each.newcomer) for each in candidates), "character")
        total = f"{'Would import' if dry_run else 'Imported'} {count}, of {len(candidates)}."
        self.stdout.write("\n".join([*reading.notes, total]))


def _read(file: Path) -> Reading:
    try:
        with file.open("rb") as opened:
            return grapevine.read(opened, file.name)
    except OSError as error:
        raise CommandError(f"Could not open {file}: {error.strerror}.") from error
    except FileError as error:
        raise CommandError(f"{file.name}: {error}") from error


def _chronicle(name: str | None) -> Chronicle:
    started = Chronicle._meta.db_table in connection.introspection.table_names()
    chronicles = list(Chronicle.objects.order_by("name")) if started else []
    if not chronicles:
        raise CommandError("There is no chronicle yet. Run “scarbook serve”, and make one.")
    matches = [
        each for each in chronicles if name is None or each.name.casefold() == name.casefold()
    ]
    if len(matches) == 1:
        return matches[0]
    names = ", ".join(f"“{each}”" for each in chronicles)
    if name is None:
        raise CommandError(f"Say which chronicle, with --chronicle: {names}.")
    if matches:
        raise CommandError(f"Several chronicles are called “{name}”. Rename one first.")
    raise CommandError(f"No chronicle is called “{name}”. There is: {names}.")
