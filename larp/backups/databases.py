"""Working with a whole database, whichever kind it is."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from uuid import uuid4

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor

from larp.models.reading import one_view

BATCH = 500


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """A SQLite file as a second database. Yields its alias."""
    alias = uuid4().hex
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    complete = connections.configure_settings({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    connections.settings[alias] = complete
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0)


def migrations(alias: str = DEFAULT_DB_ALIAS) -> tuple[set[str], set[str]]:
    """Scarbook's migrations that the database has had, and those that this release has."""
    loader = MigrationExecutor(connections[alias]).loader
    applied = {name for app, name in loader.applied_migrations if app == "larp"}
    return applied, {name for app, name in loader.disk_migrations if app == "larp"}


def needs_migrating() -> bool:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _kept_models() -> list[type[models.Model]]:
    return [*apps.get_app_config("larp").get_models(), Session]


def read_every_row(alias: str) -> None:
    """It raises whatever copying them would."""
    for model in _kept_models():
        deque(model._base_manager.using(alias).iterator(BATCH), maxlen=0)


def copy_rows(source: str, target: str) -> None:
    """Replace all of Scarbook's rows in `target`, in one transaction. Both must be migrated."""
    kept = _kept_models()
    tables = [model._meta.db_table for model in kept]
    connection = connections[target]
    with one_view(source), transaction.atomic(target), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables, allow_cascade=True):
            cursor.execute(statement)
        # Foreign keys are checked at the commit, so the order does not matter.
        for model in kept:
            rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), kept):
            cursor.execute(statement)
