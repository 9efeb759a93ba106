"""PostgreSQL's LISTEN and NOTIFY. A notice wakes a process, and may say what changed."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from uuid import uuid4

from django.db import DatabaseError, connection

from larp.live import hearsay
from larp.play.transaction.committed_change import CommittedChange

logger = logging.getLogger(__name__)

CHANNEL = "scarbook"
RETRY_SECONDS = 1
QUIET_SECONDS = 10

# PostgreSQL takes a notice of under 8,000 bytes.
LONGEST_HEARSAY = 7900
# By this a process knows its own notices.
SENDER = uuid4().hex

Hear = Callable[..., None]


def announce(change: CommittedChange) -> None:
    """After the commit: inside it, NOTIFY's one lock would queue every chronicle's commits."""
    if connection.vendor == "postgresql":
        chronicle, told = change.chronicle, hearsay.tell(change)
        told = told if len(told) <= LONGEST_HEARSAY else b""
        # The write is safe, and the hubs' polling makes up for a lost notice.
        with suppress(DatabaseError), connection.cursor() as cursor:
            payload = f"{SENDER} {chronicle.pk} {chronicle.revision} {told.decode()}"
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def listen(hear: Hear) -> None:
    """`hear` gets each chronicle's id and new revision, with any hearsay, in a thread."""
    if connection.vendor == "postgresql":
        threading.Thread(target=_listen, args=[hear], name="scarbook-notices", daemon=True).start()


def _pass_on(notice: str, hear: Hear) -> None:
    sender, chronicle_id, revision, told = notice.split(" ", 3)
    if sender != SENDER:
        hear(int(chronicle_id), int(revision), *([hearsay.hear(told)] if told else []))


def _listen(hear: Hear) -> None:
    # Here, since it takes 10 MB that a laptop on SQLite has no use for.
    import psycopg

    while True:
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as own:
                # Said again after each quiet spell, which shows up a dead connection.
                while own.execute(f"LISTEN {CHANNEL}"):
                    for notice in own.notifies(timeout=QUIET_SECONDS):
                        _pass_on(notice.payload, hear)
        except Exception as error:
            logger.error("Not hearing other processes. Trying again: %s", error)
            time.sleep(RETRY_SECONDS)
