"""Replacing everything with a backup, once that has been checked."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, transaction
from django.utils import timezone

from larp.backups import databases, sqlite_files
from larp.backups.copies import BackupError, folder, keep
from larp.history import verify
from larp.models import Chronicle, User


def restore(file: Path, *, overwrite: bool, despite_faults: bool) -> str:
    """Returns where what was overwritten is kept, if anything was."""
    with TemporaryDirectory() as scratch:
        copy = Path(scratch) / "backup"
        _copy_and_check(file, copy, despite_faults)
        _need_sole_use()
        has_data = not _opens() or _has_data()
        if has_data and not overwrite:
            raise BackupError("This installation has data already. Add --overwrite to replace it.")
        replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgresql
        return replace(copy, has_data)


def _replace_sqlite(copy: Path, has_data: bool) -> str:
    earlier = ""
    if has_data:
        earlier = str(keep("before-restore") if _opens() else _set_damaged_file_aside())
    connection.close()
    sqlite_files.copy(copy, sqlite_files.live())
    return earlier


@transaction.atomic
def _replace_postgresql(copy: Path, has_data: bool) -> str:
    earlier = ""
    if databases.migrations().from_newer_release:
        # This release cannot read those tables, and so cannot back them up.
        schema = f"before_restore_{timezone.now():%Y%m%d_%H%M%S}"
        databases.move_tables_to(schema)
        earlier = f"the database’s schema {schema}"
    elif has_data:
        earlier = str(keep("before-restore"))
    databases.migrate()
    with databases.attached(copy) as alias, connection.cursor() as cursor:
        # A migration leaves the foreign keys that it adds checked at once.
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        databases.copy_rows(alias, DEFAULT_DB_ALIAS)
    return earlier


def _copy_and_check(file: Path, copy: Path, despite_faults: bool) -> None:
    """The copy is brought up to this release."""
    try:
        _copy_whole(file, copy)
        with databases.attached(copy) as alias:
            _upgrade_and_check_rows(file, alias, despite_faults)
    except BackupError:
        raise
    # Damage can be anywhere, so it can break any of the code that reads it.
    except Exception as error:
        raise BackupError(f"{file} is damaged: {error}") from error


def _copy_whole(file: Path, copy: Path) -> None:
    if not file.is_file():
        raise BackupError(f"Could not open {file}: there is no such file.")
    try:
        sqlite_files.copy(file, copy)
        with closing(sqlite3.connect(copy)) as opened:
            (verdict,) = opened.execute("PRAGMA integrity_check(1)").fetchone()
            orphan = opened.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.OperationalError as error:
        raise BackupError(
            f"Could not read {file}: {error}. Copy it, with any -wal file beside it, to a folder "
            "that you can write to."
        ) from error
    except sqlite3.DatabaseError as error:
        raise BackupError(f"{file} is not a Scarbook backup, or is cut short: {error}.") from error
    if verdict != "ok" or orphan:
        raise BackupError(f"{file} is damaged: {'rows are missing' if orphan else verdict}.")


def _upgrade_and_check_rows(file: Path, alias: str, despite_faults: bool) -> None:
    migrations = databases.migrations(alias)
    if not migrations.any_applied:
        raise BackupError(f"{file} is not a Scarbook backup.")
    if migrations.from_newer_release:
        raise BackupError(f"{file} is from a newer Scarbook. Upgrade, then restore it.")
    databases.migrate(alias)
    databases.read_every_row(alias)
    if not despite_faults and (fault := next(verify.faults(alias), None)):
        raise BackupError(f"{file} has faults. Add --despite-faults to use it. First: {fault}")


def _opens() -> bool:
    """False for a SQLite file so damaged that restoring is the only cure."""
    if connection.vendor != "sqlite":
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            return bool(cursor.fetchone()[0] == "ok")
    # SQLite's complaint quotes the damage, which need not be text.
    except (DatabaseError, UnicodeError):
        return False


def _has_data() -> bool:
    migrations = databases.migrations()
    return migrations.any_applied and (
        migrations.from_newer_release or User.objects.exists() or Chronicle.objects.exists()
    )


def _set_damaged_file_aside() -> Path:
    connection.close()
    folder().mkdir(exist_ok=True)
    aside = folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-damaged.db"
    for suffix in sqlite_files.PARTS:
        if (part := Path(f"{sqlite_files.live()}{suffix}")).exists():
            shutil.move(part, f"{aside}{suffix}")
    return aside


def _need_sole_use() -> None:
    """A running server would go on showing, and writing on top of, what it remembers."""
    busy = BackupError("Scarbook is running on this database. Stop it, then restore.")
    if connection.vendor != "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity "
                "WHERE datname = current_database() AND application_name = %s",
                [settings.SERVER_NAME_IN_POSTGRESQL],
            )
            if cursor.fetchone():
                raise busy
        return
    connection.close()
    try:
        with closing(sqlite3.connect(sqlite_files.live(), timeout=0.2)) as opened:
            opened.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError as error:
        raise busy from error
    except (sqlite3.DatabaseError, UnicodeError):
        # Damaged, which is what restoring is for.
        return
