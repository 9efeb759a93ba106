"""Making what is due happen with nobody tapping. Every server process runs one, and none leads."""

import logging
import threading
import time
from datetime import timedelta

from django.db import OperationalError, close_old_connections, connection
from django.db.models import Q
from django.utils import timezone

from larp.models import Scene
from larp.play.clock import LONGEST_GAP
from larp.play.write import settle_if_due

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
# How often a countdown is marked as watched. A restart can lose this much of a long gap's start.
WATCH_EVERY = timedelta(minutes=1)


def tick() -> None:
    now = timezone.now()
    counting = Scene.objects.filter(due_at__isnull=False)
    unwatched = []
    for scene in counting.filter(Q(due_at__lte=now) | Q(watched_at__lt=now - WATCH_EVERY)):
        try:
            if not settle_if_due(scene):
                unwatched.append(scene.pk)
        except Exception:
            logger.exception("Could not move the clock of scene %s. Trying again.", scene.pk)
    if unwatched:
        counting.filter(pk__in=unwatched, watched_at__gte=now - LONGEST_GAP).update(watched_at=now)


def start() -> None:
    threading.Thread(target=_run, name="scarbook-ticker", daemon=True).start()


def _run() -> None:
    while True:
        time.sleep(TICK_SECONDS)
        try:
            tick()
            close_old_connections()
        except Exception as error:
            unforeseen = not isinstance(error, OperationalError)
            logger.error("Could not read the clocks: %s", error, exc_info=unforeseen)
            connection.close()
