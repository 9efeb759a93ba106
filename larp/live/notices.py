"""PostgreSQL's LISTEN and NOTIFY. A notice wakes a process, and may say what changed."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from uuid import uuid4

from django.db import DatabaseError, connection

from larp.live import serialized_change
from larp.play.transaction.committed_change import CommittedChange

logger = logging.getLogger(__name__)

CHANNEL = "scarbook"
RETRY_SECONDS = 1
QUIET_SECONDS = 10

# PostgreSQL takes a notice of under 8,000 bytes.
LONGEST_CHANGE = 7900
# By this a process knows its own notices.
SENDER = uuid4().hex

Callback = Callable[..., None]


def announce(change: CommittedChange) -> None:
    """After the commit: inside it, NOTIFY's one lock would queue every chronicle's commits."""
    if connection.vendor == "postgresql":
        chronicle, serialized = change.chronicle, serialized_change.dumps(change)
        serialized = serialized if len(serialized) <= LONGEST_CHANGE else b""
        # The write is safe, and the hubs' polling makes up for a lost notice.
        with suppress(DatabaseError), connection.cursor() as cursor:
            payload = f"{SENDER} {chronicle.pk} {chronicle.revision} {serialized.decode()}"
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def listen(callback: Callback) -> None:
    """In a thread, `callback` gets each chronicle's id and new revision, with any change."""
    if connection.vendor == "postgresql":
        threading.Thread(
            target=_listen, args=[callback], name="scarbook-notices", daemon=True
        ).start()


def _pass_on(notice: str, callback: Callback) -> None:
    sender, chronicle_id, revision, serialized = notice.split(" ", 3)
    if sender != SENDER:
        changes = [serialized_change.loads(serialized)] if serialized else []
        callback(int(chronicle_id), int(revision), *changes)


def _listen(callback: Callback) -> None:
    # Here, since it takes 10 MB that a laptop on SQLite has no use for.
    import psycopg

    while True:
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as own:
                # Said again after each quiet spell, which shows up a dead connection.
                while own.execute(f"LISTEN {CHANNEL}"):
                    for notice in own.notifies(timeout=QUIET_SECONDS):
                        _pass_on(notice.payload, callback)
        except Exception as error:
            logger.error("Not hearing other processes. Trying again: %s", error)
            time.sleep(RETRY_SECONDS)
