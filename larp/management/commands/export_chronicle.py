from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from larp.exchange.chronicle_file import writing
from larp.management import arguments


class Command(BaseCommand):
    help = "Write one chronicle to a JSON file, with no passwords or codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_output(parser)
        arguments.add_chronicle(parser)

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        chronicle = arguments.chronicle_named(options["chronicle"])
        with arguments.writing(file, overwrite) as opened:
            writing.write(chronicle.pk, opened)
        self.stdout.write(f"Wrote {file}.")
