from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from larp.exchange import roster_export
from larp.management import arguments


class Command(BaseCommand):
    help = "Write a chronicle's roster to an .xlsx or .csv file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_output(parser)
        arguments.add_chronicle(parser)
        parser.add_argument("--template", choices=["roster", "scar"], help="Only the headings.")

    def handle(self, *, file: Path, overwrite: bool, template: str | None, **options: Any) -> None:
        format = file.suffix.lower().lstrip(".")
        if format not in roster_export.FORMATS:
            raise CommandError("Give the file a name that ends in .xlsx or .csv.")
        chronicle = arguments.chronicle_named(options["chronicle"])
        sheet = f"{template}-template" if template else "roster"
        with arguments.writing(file, overwrite) as opened:
            opened.write(roster_export.write(chronicle, sheet, format))
        self.stdout.write(f"Wrote {file}.")
