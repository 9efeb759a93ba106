from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from larp.backups import copies
from larp.management import arguments


class Command(BaseCommand):
    help = "Write everything to one file. It is safe to do during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_output(parser)

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        arguments.check_free(file, overwrite)
        try:
            copies.back_up(file)
        except (copies.BackupError, DatabaseError, UnicodeError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Backed up to {file}.")
