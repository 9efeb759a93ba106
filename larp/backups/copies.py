"""Backups. One is always a SQLite file, whichever database it came from or goes to."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.utils import timezone

from larp.backups import databases

KEPT_OF_EACH_KIND = 10


class BackupError(Exception):
    """The message names the cause. Nothing was changed."""


def back_up(file: Path) -> None:
    """The file appears only once it is whole."""
    if not databases.migrations()[0]:
        raise BackupError("There is nothing to back up yet. Run “scarbook serve” first.")
    if connection.vendor != "sqlite" and databases.needs_migrating():
        raise BackupError("The database is from another release. Back it up with that release.")
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".scarbook-") as folder:
            draft = Path(folder) / "backup"
            # It holds password hashes and card codes.
            draft.touch(0o600)
            _write(draft)
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(file)
    except (OSError, DatabaseError) as error:
        raise BackupError(f"Could not write {file}: {error}") from error


def _write(file: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(file)])
        return
    with databases.attached(file) as alias:
        databases.migrate(alias)
        databases.copy_rows(DEFAULT_DB_ALIAS, alias)


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def keep_rotating(kind: str) -> Path:
    folder().mkdir(exist_ok=True)
    file = folder() / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{kind}.sqlite3"
    back_up(file)
    for old in sorted(folder().glob(f"*-{kind}.sqlite3"))[:-KEPT_OF_EACH_KIND]:
        old.unlink(missing_ok=True)
    return file
