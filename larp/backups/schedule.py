"""The backups that `serve` makes by itself, in the background so that play does not wait."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, close_old_connections, connection
from django.db.models import Count, Max, Sum
from django.utils import timezone

from larp.backups import copies, sqlite_files
from larp.models import Chronicle, Scene, User

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 5
RETRY_AFTER = timedelta(minutes=10)
# So that a large installation, where some scene is always ending, is not always being copied.
REST_TIMES_AS_LONG = 20
LONGEST_REST = timedelta(hours=6)


@dataclass(frozen=True)
class Contents:
    """Enough about the database to tell that it has changed."""

    chronicles: dict[str, Any]
    accounts: dict[str, Any]
    last_scene_ended: datetime | None

    @classmethod
    def read(cls) -> "Contents":
        return cls(
            Chronicle.objects.aggregate(count=Count("id"), last=Max("id"), sum=Sum("revision")),
            User.objects.aggregate(count=Count("id"), last=Max("last_login")),
            Scene.objects.aggregate(last=Max("ended_at"))["last"],
        )

    @property
    def is_empty(self) -> bool:
        return not (self.chronicles["count"] or self.accounts["count"])


class Schedule:
    def __init__(self) -> None:
        self.backed_up: Contents | None = None
        self.backed_up_at = self.rests_until = timezone.now()

    def tick(self) -> None:
        if (now := timezone.now()) < self.rests_until:
            return
        contents = Contents.read()
        if not (reason := self._reason(contents, now)):
            return
        try:
            copies.keep(reason)
        except copies.BackupError as error:
            logger.error("%s. Trying again in ten minutes.", str(error).rstrip("."))
            self.rests_until = now + RETRY_AFTER
        else:
            self.backed_up, self.backed_up_at = contents, now
            self.rests_until = now + min((timezone.now() - now) * REST_TIMES_AS_LONG, LONGEST_REST)

    def _reason(self, contents: Contents, now: datetime) -> str:
        if contents.is_empty or contents == self.backed_up:
            return ""
        if self.backed_up is None:
            return "start"
        if contents.last_scene_ended != self.backed_up.last_scene_ended:
            return "scene-ended"
        return "daily" if now - self.backed_up_at >= timedelta(days=1) else ""


@contextmanager
def running() -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_run, args=[stopping], name="scarbook-backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        # A long backup is abandoned, and the next start makes another.
        thread.join(LOOK_EVERY_SECONDS)


def _run(stopping: threading.Event) -> None:
    schedule = Schedule()
    while not stopping.is_set():
        try:
            # The clock's thread already reports a database that cannot be reached.
            with suppress(DatabaseError):
                # For an end that cannot be caught, such as a closed window on Windows.
                sqlite_files.checkpoint(wait=False)
                schedule.tick()
            close_old_connections()
        except Exception:
            logger.exception("The backup failed.")
            schedule.rests_until = timezone.now() + RETRY_AFTER
        stopping.wait(LOOK_EVERY_SECONDS)
    connection.close()
