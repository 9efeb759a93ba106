"""Replacing everything with a backup, once that has been checked."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.utils import timezone

from larp.backups import databases
from larp.backups.copies import BackupError, folder, keep_rotating
from larp.history import verify
from larp.models import Chronicle, User


def restore(file: Path, *, overwrite: bool, despite_faults: bool) -> Path | None:
    """Returns the backup of what was overwritten, if anything was."""
    with _checked(file, despite_faults) as alias:
        _need_sole_use()
        damaged = not _opens()
        has_data = not damaged and _has_data()
        if (damaged or has_data) and not overwrite:
            raise BackupError("This installation has data already. Add --overwrite to replace it.")
        earlier = _set_damaged_file_aside() if damaged else None
        databases.migrate()
        if has_data:
            earlier = keep_rotating("before-restore")
        databases.copy_rows(alias, DEFAULT_DB_ALIAS)
    return earlier


@contextmanager
def _checked(file: Path, despite_faults: bool) -> Iterator[str]:
    """A copy of the backup, brought up to this release. Yields its alias."""
    with TemporaryDirectory() as scratch:
        copy = Path(scratch) / "backup"
        try:
            shutil.copyfile(file, copy)
        except OSError as error:
            raise BackupError(f"Could not open {file}: {error.strerror or error}.") from error
        with databases.attached(copy) as alias:
            try:
                _check_whole(file, copy)
                _upgrade_and_check_rows(file, alias, despite_faults)
            except BackupError:
                raise
            # Damage can be anywhere, so it can break any of the code that reads it.
            except Exception as error:
                raise BackupError(f"{file} is damaged: {error}") from error
            yield alias


def _check_whole(file: Path, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as opened:
            (verdict,) = opened.execute("PRAGMA integrity_check(1)").fetchone()
            orphan = opened.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.DatabaseError as error:
        raise BackupError(f"{file} is not a Scarbook backup, or is cut short: {error}.") from error
    if verdict != "ok" or orphan:
        raise BackupError(f"{file} is damaged: {'rows are missing' if orphan else verdict}.")


def _upgrade_and_check_rows(file: Path, alias: str, despite_faults: bool) -> None:
    applied, known = databases.migrations(alias)
    if not applied:
        raise BackupError(f"{file} is not a Scarbook backup.")
    if applied - known:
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
    applied, _ = databases.migrations()
    return bool(applied) and (User.objects.exists() or Chronicle.objects.exists())


def _set_damaged_file_aside() -> Path:
    connection.close()
    folder().mkdir(exist_ok=True)
    name = Path(connection.settings_dict["NAME"])
    aside = folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-damaged.db"
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{name}{suffix}")).exists():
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
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.2)) as opened:
            opened.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError as error:
        raise busy from error
    except (sqlite3.DatabaseError, UnicodeError):
        # Damaged, which is what restoring is for.
        return
