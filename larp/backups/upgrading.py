"""Bringing the database up to this release."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction

from larp.backups import copies, databases

# Any number that no other program locks.
MIGRATION_LOCK = 0x5CA8B00C


def prepare_database() -> None:
    try:
        with one_host_at_a_time():
            migrations = databases.migrations()
            if migrations.from_newer_release:
                raise CommandError("The database is from a newer Scarbook. Upgrade to open it.")
            if databases.needs_migrating():
                if migrations.any_applied:
                    copies.keep("before-upgrade")
                databases.migrate()
    except copies.BackupError as error:
        raise CommandError(f"The database was not upgraded. {error}") from error
    except (DatabaseError, UnicodeError, OSError) as error:
        problem = f"Could not open the database {connection.settings_dict['NAME']}: {error}"
        raise CommandError(copies.naming_a_full_disk(problem)) from error


@contextmanager
def one_host_at_a_time() -> Iterator[None]:
    """On PostgreSQL, one transaction: a second host waits, and then finds nothing left to do."""
    if connection.vendor == "sqlite":
        yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield
