"""SQLite databases as files. They are copied only by SQLite, which also reads the `-wal` file."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from django.db import connection

# What SQLite adds to the name for each of the files of one database.
PARTS = ("", "-wal", "-shm", "-journal")


def live() -> Path:
    return Path(connection.settings_dict["NAME"])


def copy(source: Path, target: Path) -> None:
    """Replaces all that `target` holds, in one transaction, and never changes `source`."""
    source = source.resolve()
    # With no log it is not in use, and so can be read where nothing can be written beside it.
    how = "mode=ro" if Path(f"{source}-wal").exists() else "mode=ro&immutable=1"
    # SQLite takes no host, so the server of a Windows share has to be part of the path.
    address = source.as_uri().replace("file://", "file:////", source.drive.startswith("\\"))
    with (
        closing(sqlite3.connect(f"{address}?{how}", uri=True)) as reading,
        closing(sqlite3.connect(target)) as writing,
    ):
        reading.backup(writing)


def compact(file: Path, emptying: Iterable[str] = ()) -> None:
    """Makes it a single file with no trace of deleted rows. This fails on a damaged table."""
    with closing(sqlite3.connect(file, isolation_level=None)) as opened:
        opened.execute("PRAGMA journal_mode=OFF")
        tables = {name for (name,) in opened.execute("SELECT name FROM sqlite_master")}
        for table in tables.intersection(emptying):
            opened.execute(f"DELETE FROM {table}")
        opened.execute("VACUUM")


def checkpoint(*, wait: bool) -> None:
    """Moves the live database's latest changes from its `-wal` file into its main one."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA wal_checkpoint({'TRUNCATE' if wait else 'PASSIVE'})")
