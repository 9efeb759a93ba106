import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from larp.backups import upgrading
from larp.exchange import files
from larp.exchange.grapevine import updating
from larp.management import arguments


class Command(BaseCommand):
    help = "Copy a Grapevine XML file, with approved scars, their Glory and deaths written in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("original", type=Path, metavar="IN", help="It is never changed.")
        parser.add_argument("file", type=Path, metavar="OUT")
        arguments.add_chronicle(parser)
        parser.add_argument("--dry-run", action="store_true", help="Show, and write nothing.")
        parser.add_argument("--overwrite", action="store_true", help="Replace OUT if it exists.")

    def handle(self, *, original: Path, file: Path, dry_run: bool, **options: Any) -> None:
        with arguments.reading(original) as opened:
            data = files.contents(opened)
            _check_is_another_file(file, os.fstat(opened.fileno()))
            upgrading.prepare_database()
            update = updating.update(arguments.chronicle_named(options["chronicle"]), data)
        if not dry_run:
            arguments.check_free(file, options["overwrite"])
            arguments.write_whole(file, update.copy)
        for section, lines in update.sections:
            told = (f"{name}: {what}" for name, what in lines)
            self.stdout.write("\n    ".join([section, *told]))
        if update.unknown:
            self.stdout.write("\n    ".join(["Not on the roster", *update.unknown]))
        same = "" if update.changes_anything else f", the same as {original}"
        self.stdout.write(f"{'Would write' if dry_run else 'Wrote'} {file}{same}.")


def _check_is_another_file(file: Path, original: os.stat_result) -> None:
    """A link, or another path, may lead to the original."""
    try:
        target = Path(os.path.realpath(file))
        if target.exists() and os.path.samestat(target.stat(), original):
            raise CommandError(f"{file} is the file being read. Choose another name.")
        if target.is_symlink() or (target.exists() and not target.is_file()):
            raise CommandError(f"Could not write {file}: it is not a plain file.")
    except OSError as error:
        raise CommandError(f"Could not write {file}: {error.strerror}.") from error
