"""Making what is due happen with nobody tapping. Every server process runs one, and none leads."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import OperationalError, close_old_connections, connection, transaction
from django.utils import timezone

from larp.models import Chronicle, Scene
from larp.models.chronicle import UNFINISHED
from larp.play.scenes import nights
from larp.play.transaction.clock import LONGEST_GAP, needs_catching_up
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
# How often a countdown is marked as watched. A restart can lose this much of a long gap's start.
WATCH_EVERY = timedelta(minutes=1)


def tick() -> None:
    for night in nights.open_for_long().exclude(chronicle__system_key=UNFINISHED):
        if nights.is_forgotten(night):
            _unless_locked(night.chronicle_id, partial(nights.end_if_forgotten, night.chronicle_id))
    now = timezone.now()
    unwatched = []
    for scene in Scene.objects.filter(ended_at=None, anchored_at__isnull=False):
        if needs_catching_up(scene, now):
            _unless_locked(scene.chronicle_id, partial(_catch_up, scene))
        elif scene.watched_at and now - scene.watched_at > WATCH_EVERY:
            unwatched.append(scene.pk)
    if unwatched:
        counting = Scene.objects.filter(pk__in=unwatched, watched_at__gte=now - LONGEST_GAP)
        counting.update(watched_at=now)


def _catch_up(scene: Scene) -> None:
    execute(Envelope(scene.chronicle_id, None), lambda draft: draft.scene(scene.uuid))


def _unless_locked(chronicle_id: int, work: Callable[[], None]) -> None:
    """A chronicle that someone else has locked is left for the next tick, so no other waits."""
    unlocked = Chronicle.objects.select_for_update(no_key=True, skip_locked=True)
    try:
        with transaction.atomic():
            if unlocked.filter(pk=chronicle_id).exists():
                work()
    except Exception:
        logger.exception("Could not do what is due in chronicle %s. Trying again.", chronicle_id)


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
