from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@contextmanager
def one_view(alias: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """Read the database as it stood at one instant, without holding up play."""
    connection: Any = connections[alias]
    connection.ensure_connection()
    if connection.vendor != "sqlite":
        outermost = not connection.in_atomic_block
        with transaction.atomic(alias), connection.cursor() as cursor:
            if outermost:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # The product's own transactions begin by taking the write lock.
    mode, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic(alias):
            yield
    finally:
        connection.transaction_mode = mode
