from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from larp.keeping import backups


class Command(BaseCommand):
    help = "Write everything to one file. It is safe to do during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace the file if it exists."
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise CommandError(f"{file} is the live database. Choose another name.")
        if file.exists() and file.stat().st_size and not overwrite:
            raise CommandError(f"{file} already exists. Add --overwrite to replace it.")
        try:
            backups.back_up(file)
        except (backups.BackupError, DatabaseError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Backed up to {file}.")
