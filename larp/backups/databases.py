"""Working with a whole database, whichever kind it is."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler, load_backend

from larp.models.reading import one_view

BATCH = 500


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """A SQLite file as a second database. Yields its alias."""
    alias = uuid4().hex
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    complete = ConnectionHandler({DEFAULT_DB_ALIAS: config}).settings[DEFAULT_DB_ALIAS]
    # For this thread alone: the others walk the configured databases at each request.
    connections[alias] = load_backend(complete["ENGINE"]).DatabaseWrapper(complete, alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0)


class Migrations(NamedTuple):
    """Whether a database has had any of Scarbook's, and any that this release lacks."""

    any_applied: bool
    from_newer_release: bool


def migrations(alias: str = DEFAULT_DB_ALIAS) -> Migrations:
    loader = MigrationExecutor(connections[alias]).loader
    applied = {name for app, name in loader.applied_migrations if app == "larp"}
    known = {name for app, name in loader.disk_migrations if app == "larp"}
    return Migrations(bool(applied), bool(applied - known))


def needs_migrating() -> bool:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _kept_models(registry: Apps = apps) -> list[type[models.Model]]:
    return [each for each in registry.get_models() if each._meta.app_label in ("larp", "sessions")]


def read_every_row(alias: str) -> None:
    """It raises whatever copying them would."""
    for model in _kept_models():
        deque(model._base_manager.using(alias).iterator(BATCH), maxlen=0)


def copy_to_sqlite(file: Path) -> None:
    """With the tables that the database has now, which before an upgrade are an older release's."""
    loader = MigrationExecutor(connections[DEFAULT_DB_ALIAS]).loader
    applied = [each for each in loader.applied_migrations if each in loader.disk_migrations]
    registry = loader.project_state(applied).apps
    with attached(file) as alias:
        with connections[alias].schema_editor() as editor:
            for model in registry.get_models():
                editor.create_model(model)
        recorder = MigrationRecorder(connections[alias])
        for app, name in applied:
            recorder.record_applied(app, name)
        copy_rows(DEFAULT_DB_ALIAS, alias, registry)


def move_tables_to(schema: str) -> None:
    """On PostgreSQL, whichever release made them."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {quoted(schema)}")
        for table in connection.introspection.table_names(cursor):
            if table.startswith(("larp_", "auth_", "django_")):
                cursor.execute(f"ALTER TABLE {quoted(table)} SET SCHEMA {quoted(schema)}")


def copy_rows(source: str, target: str, registry: Apps = apps) -> None:
    """Replace all of Scarbook's rows in `target`, in one transaction. Both have those tables."""
    kept = _kept_models(registry)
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
