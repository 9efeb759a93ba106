"""Making backups. One is always a SQLite file, whichever database it came from or goes to."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock

from larp.backups import databases, retention, sqlite_files
from larp.backups.retention import Backup
from larp.models import Link, SecretKey

# Whoever read these could sign in with no password, so they never leave the data folder.
SECRET_TABLES = tuple(model._meta.db_table for model in (Session, Link, SecretKey))
TIME_IN_NAMES = "%Y-%m-%d-%H%M%S-%f"


class BackupError(Exception):
    """The message names the cause. Nothing was changed."""


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def naming_a_full_disk(problem: str) -> str:
    """SQLite often calls one only an I/O error."""
    megabytes = shutil.disk_usage(settings.DATA_DIR).free // 1024**2
    full = f" The disk of {settings.DATA_DIR} is full: free some space." * (megabytes < 1)
    return f"{problem.rstrip('.')}.{full}"


def kept() -> list[Backup]:
    """The newest first. A file with any other kind of name is somebody's own, and is left alone."""
    found = []
    for file in sorted(folder().glob("*.sqlite3"), reverse=True):
        *time, reason = file.stem.split("-", TIME_IN_NAMES.count("-") + 1)
        with suppress(ValueError, FileNotFoundError):
            made_at = datetime.strptime("-".join(time), TIME_IN_NAMES).replace(tzinfo=UTC)
            found.append(Backup(file, made_at, reason, file.stat().st_size))
    return found


def keep(reason: str) -> Path:
    """A backup in the data folder. Only once it is whole are older ones thinned out."""
    file = folder() / f"{timezone.now():{TIME_IN_NAMES}}-{reason}.sqlite3"
    with _writing(file):
        folder().mkdir(exist_ok=True)
        with FileLock(folder().with_suffix(".lock")):
            _remove_unfinished()
            with _appearing_whole(file) as draft:
                _copy_database(draft)
                sqlite_files.compact(draft)
            _thin_out(sparing=file)
    return file


def export(file: Path, source: Backup | None = None) -> None:
    """A backup to take away: a new one, or a copy of one that is kept."""
    with _writing(file), _appearing_whole(file) as draft:
        if source:
            sqlite_files.copy(source.file, draft)
        else:
            _copy_database(draft)
        sqlite_files.compact(draft, emptying=SECRET_TABLES)


def _copy_database(file: Path) -> None:
    migrations = databases.migrations()
    if not migrations.any_applied:
        raise BackupError("There is nothing to back up yet. Run “scarbook serve” first.")
    if connection.vendor == "sqlite":
        sqlite_files.copy(sqlite_files.live(), file)
    elif migrations.from_newer_release:
        raise BackupError("The database is from a newer Scarbook. Back it up with that release.")
    else:
        databases.copy_to_sqlite(file)


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError, sqlite3.Error, UnicodeError) as error:
        raise BackupError(f"Could not back up to {file}: {error}") from error


@contextmanager
def _appearing_whole(file: Path) -> Iterator[Path]:
    """If the process is killed, its draft is left in plain sight, and the next one replaces it."""
    draft = file.with_name(f"{file.name}.partial")
    _remove_draft(draft)
    try:
        # It holds password hashes and card codes.
        draft.touch(0o600)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        # SQLite would take the log of an overwritten database for this one's.
        Path(f"{file}-wal").unlink(missing_ok=True)
        draft.replace(file)
    finally:
        _remove_draft(draft)


def _remove_draft(draft: Path) -> None:
    for suffix in sqlite_files.PARTS:
        Path(f"{draft}{suffix}").unlink(missing_ok=True)


def _remove_unfinished() -> None:
    for draft in folder().glob("*.partial"):
        _remove_draft(draft)
    # Where format version 2 left its drafts.
    for hidden in folder().glob(".scarbook-*"):
        shutil.rmtree(hidden, ignore_errors=True)


def _thin_out(sparing: Path) -> None:
    backups = kept()
    # Play must have room too.
    room = (shutil.disk_usage(folder()).free + sum(each.size for each in backups)) // 2
    wanted = retention.worth_keeping(backups, min(retention.MOST_BYTES, room))
    for backup in backups:
        if backup not in wanted and backup.file != sparing:
            # Windows will not delete one that is being read. It goes next time.
            with suppress(OSError):
                backup.file.unlink()
