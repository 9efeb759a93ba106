from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from larp.backups import copies
from larp.management import arguments
from larp.server import stopping


class Command(BaseCommand):
    help = "Write everything to one file. It is safe to do during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_output(parser)

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        arguments.check_free(file, overwrite)
        try:
            with stopping.as_keyboard_interrupt():
                copies.export(file)
        except copies.BackupError as error:
            raise CommandError(error) from error
        except KeyboardInterrupt as error:
            raise CommandError(f"Stopped before {file} was written.") from error
        self.stdout.write(f"Backed up to {file}.")
