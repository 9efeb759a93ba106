"""Set-up that many tests repeat is played once, and its rows are then put back by plain SQL."""

import time
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from rules import SYSTEMS

# Its rows hold the time when they were made, which must stay close to a test's own.
FRESH_SECONDS = 20
REAL_CLOCK = timezone.now
APPS = ("larp", "sessions")


@dataclass
class Snapshot:
    before: dict
    after: dict
    result: object
    made: float


def remembered(set_up):
    """For a set-up that changes only the database. Each test gets its own copy of the result.

    It is played again if the database is not as it was the last time, or the clock is stopped.
    """
    last = None

    @wraps(set_up)
    def again(*arguments, **fixtures):
        nonlocal last
        if timezone.now is not REAL_CLOCK:
            return set_up(*arguments, **fixtures)
        before = dump()
        if last and last.before == before and time.monotonic() - last.made < FRESH_SECONDS:
            load(last.after)
            return _copy(last.result)
        result = set_up(*arguments, **fixtures)
        last = Snapshot(before, dump(), _copy(result), time.monotonic())
        return result

    return again


def _models():
    return [each for each in apps.get_models() if each._meta.app_label in APPS]


def dump():
    found = {}
    with connection.cursor() as cursor:
        for table in (each._meta.db_table for each in _models()):
            cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
            found[table] = [column[0] for column in cursor.description], cursor.fetchall()
    return found


@transaction.atomic
def load(dumped):
    with connection.cursor() as cursor:
        for table, (columns, rows) in dumped.items():
            names, marks = '", "'.join(columns), ", ".join(["%s"] * len(columns))
            cursor.execute(f"DELETE FROM {table}")
            cursor.executemany(f'INSERT INTO {table} ("{names}") VALUES ({marks})', rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)


def _copy(result):
    return deepcopy(result, {id(system): system for system in SYSTEMS.values()})
