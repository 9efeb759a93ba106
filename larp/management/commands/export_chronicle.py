from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from larp.backups import upgrading
from larp.exchange.chronicle_file import packing, writing
from larp.management import arguments


class Command(BaseCommand):
    help = "Write one chronicle to a JSON file, with no passwords or codes. A .gz is compressed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_output(parser)
        arguments.add_chronicle(parser)

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        upgrading.prepare_database()
        chronicle = arguments.chronicle_named(options["chronicle"])
        wrapped = packing.compressing if file.suffix.lower() == ".gz" else nullcontext
        with arguments.writing(file, overwrite) as opened, wrapped(opened) as output:
            writing.write(chronicle.pk, output)
        self.stdout.write(f"Wrote {file}.")
