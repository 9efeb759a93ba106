import time
import webbrowser
from typing import Any

from django.core.management import CommandError

from larp.backups.sole_server import AlreadyServing
from larp.management.commands import serve
from larp.models import Link, User
from larp.server.listening import PortInUse

LOOK_EVERY_SECONDS = 0.2


class Command(serve.Command):
    help = "Open Scarbook in the browser, and start it if it is not running. The icon does this."
    last_line = "Scarbook is running. Keep this window open while you play. Close it to stop."

    def handle(self, **options: Any) -> None:
        self.say("Opening Scarbook…")
        while True:
            try:
                return super().handle(**options)
            except PortInUse as error:
                raise CommandError(
                    f"Another program is using port {options['port']}, which Scarbook needs. Close "
                    "that program, and try again. Or move the icon to another port, by running "
                    f"“scarbook shortcut --port {options['port'] + 1}”."
                ) from error
            except AlreadyServing as other:
                if other.address:
                    return self._join(other.address, options["no_browser"])
            # The other is starting or stopping. If it goes, this one takes its place.
            time.sleep(LOOK_EVERY_SECONDS)

    def _join(self, address: str, no_browser: bool) -> None:
        # Only someone who can read the database learns the link.
        set_up = None if User.operator_exists() else Link.objects.usable(Link.Purpose.SET_UP).last()
        page = address + (set_up.get_absolute_url() if set_up else "/")
        self.say(f"Scarbook is already running, at {page}")
        if not (no_browser or webbrowser.open(page)):
            raise CommandError("Could not open a browser. Open yours, and go to that address.")
        self.say("You can close this window.")
