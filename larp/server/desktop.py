"""What `serve` does for a storyteller who starts it by hand on her own laptop."""

import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, connection
from wakepy import keep

from larp.models import Scene

LOOK_EVERY_SECONDS = 2
CANNOT = "Could not keep this machine awake. Turn off its sleep until the game is over."


def is_at_hand() -> bool:
    """A service has no terminal, and a remote shell has no screen of its own."""
    screen = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    hosted = "SSH_CONNECTION" in os.environ or settings.SECURE_SSL_REDIRECT
    return bool(screen and not hosted and sys.stdout and sys.stdout.isatty())


def open_browser(address: str) -> None:
    # Opening one can last as long as the browser does.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


@contextmanager
def awake_during_scenes(say: Callable[[str], object]) -> Iterator[None]:
    stopping = threading.Event()
    # Windows' Modern Standby begins as the screen goes dark, and on battery no program can stop it.
    keep_awake = keep.presenting if sys.platform == "win32" else keep.running

    def watch() -> None:
        while not stopping.is_set():
            if _a_scene_runs(unsure=False):
                with keep_awake(on_fail="pass") as awake:
                    say("Staying awake while a scene runs." if awake.active else CANNOT)
                    while not stopping.wait(LOOK_EVERY_SECONDS) and _a_scene_runs(unsure=True):
                        pass
                if awake.result.success and not stopping.is_set():
                    say("No scene runs, so this machine may sleep.")
            stopping.wait(LOOK_EVERY_SECONDS)

    watcher = threading.Thread(target=watch, name="scarbook-awake", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()


def _a_scene_runs(unsure: bool) -> bool:
    try:
        return Scene.objects.filter(ended_at=None).exists()
    except DatabaseError:
        return unsure
    finally:
        connection.close()
