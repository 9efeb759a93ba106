import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from larp.backups import copies, restoring


class Command(BaseCommand):
    help = "Check a backup, and load it into this installation. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace the data that is here."
        )
        parser.add_argument(
            "--despite-faults", action="store_true", help="Even if it fails verify."
        )

    def handle(self, *, file: Path, overwrite: bool, despite_faults: bool, **options: Any) -> None:
        try:
            earlier = restoring.restore(file, overwrite=overwrite, despite_faults=despite_faults)
        except (copies.BackupError, DatabaseError, sqlite3.Error, OSError) as error:
            raise CommandError(error) from error
        kept = f" What was here before is kept in {earlier}." if earlier else ""
        self.stdout.write(f"Restored {file}.{kept}")
