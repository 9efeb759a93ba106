"""PostgreSQL's LISTEN and NOTIFY. A notice only wakes a process, which then reads the database."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import DatabaseError, connection

from larp.models import Chronicle

logger = logging.getLogger(__name__)

CHANNEL = "scarbook"
RETRY_SECONDS = 1
QUIET_SECONDS = 10

Hear = Callable[[int, int], None]


def announce(chronicle: Chronicle) -> None:
    """After the commit: inside it, NOTIFY's one lock would queue every chronicle's commits."""
    if connection.vendor == "postgresql":
        # The write is safe, and the hubs' polling makes up for a lost notice.
        with suppress(DatabaseError), connection.cursor() as cursor:
            payload = f"{chronicle.pk} {chronicle.revision}"
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def listen(hear: Hear) -> None:
    """`hear` gets each chronicle's id and new revision, in a thread."""
    if connection.vendor == "postgresql":
        threading.Thread(target=_listen, args=[hear], name="scarbook-notices", daemon=True).start()


def _listen(hear: Hear) -> None:
    # Here, since it takes 10 MB that a laptop on SQLite has no use for.
    import psycopg

    while True:
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as own:
                # Said again after each quiet spell, which shows up a dead connection.
                while own.execute(f"LISTEN {CHANNEL}"):
                    for notice in own.notifies(timeout=QUIET_SECONDS):
                        hear(*map(int, notice.payload.split()))
        except Exception as error:
            logger.error("Not hearing other processes. Trying again: %s", error)
            time.sleep(RETRY_SECONDS)
