import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from larp.management import arguments
from larp.server import listening

if sys.platform == "win32":
    from larp.shortcuts.windows import make
elif sys.platform == "darwin":
    from larp.shortcuts.macos import make
else:
    from larp.shortcuts.linux import make

# An icon that left these out would quietly open other data, or guard it less.
FOR_HOSTING = ("DATABASE_URL", "SCARBOOK_ALLOWED_HOSTS", "SCARBOOK_HTTPS", "SCARBOOK_SECRET_KEY")


class Command(BaseCommand):
    help = "Make an icon that starts Scarbook and opens it in the browser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_address(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        listening.check_port(port)
        if hosting := [name for name in FOR_HOSTING if os.environ.get(name)]:
            raise CommandError(
                f"An icon cannot carry settings for hosting. Unset {' and '.join(hosting)}, or "
                "start Scarbook with “scarbook serve”."
            )
        # -P keeps whatever is in the working folder from being imported.
        launcher = [sys.executable, "-P", "-m", "larp.launcher", str(settings.DATA_DIR)]
        command = [*launcher, "--host", host, "--port", str(port)]
        try:
            for icon in make(command, settings.ASSETS_DIR / "static"):
                self.stdout.write(f"Made {icon}")
        except OSError as error:
            raise CommandError(f"Could not make an icon: {error}") from error
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        self.stdout.write("To start Scarbook, open its icon. You can close this window.")
