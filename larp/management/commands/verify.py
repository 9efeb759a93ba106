from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from larp.backups import databases
from larp.history import verify
from larp.models import BattleScar, Character, Step
from larp.models.reading import one_view
from rules.core.display import counted


class Command(BaseCommand):
    help = "Check that each history leads to its character's state, and that scars match it."

    def handle(self, **options: Any) -> None:
        try:
            if databases.needs_migrating():
                raise CommandError(
                    "The database is not set up for this release. Run “scarbook serve”."
                )
            with one_view():
                faults = list(verify.faults())
                sizes = {"character": Character, "step": Step, "scar": BattleScar}
                checked = [
                    counted(model._base_manager.count(), noun) for noun, model in sizes.items()
                ]
        except DatabaseError as error:
            raise CommandError(f"The database cannot be read: {error}") from error
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"Found {counted(len(faults), 'fault')}.")
        self.stdout.write(f"All is in order: {', '.join(checked)}.")
