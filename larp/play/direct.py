"""The statements that every tap runs, with their SQL built once. Only Books calls them.

docs/speed.md has what they save over the ORM, and a test holds them to its results.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

BATCH = 500


def insert_rows(rows: Sequence[models.Model]) -> None:
    """Like bulk_create."""
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        fields = tuple(field for field in batch[0]._meta.concrete_fields if not field.primary_key)
        into, marks = _insert(fields)
        values = [value for row in _values(batch, fields) for value in row]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(f"{into} VALUES {', '.join([marks] * len(batch))} RETURNING id", values)
            for row, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update_rows(rows: Sequence[models.Model], columns: Sequence[str]) -> None:
    """Like bulk_update, which builds a CASE for each value."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = tuple(meta.get_field(column) for column in columns)
    sql = f'UPDATE "{meta.db_table}" SET {_assign(fields, ", ")} WHERE id = %s'
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(sql, _values(rows, (*fields, meta.pk)))


@cache
def _assign(fields: tuple[Any, ...], between: str) -> str:
    return between.join(f'"{field.column}" = %s' for field in fields)


@cache
def _insert(fields: tuple[Any, ...]) -> tuple[str, str]:
    columns, marks = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{fields[0].model._meta.db_table}" ({columns})', f"({marks})"


def _values(rows: Sequence[models.Model], fields: Sequence[Any]) -> list[list[Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [[f.get_db_prep_save(_value(row, f), connection) for f in fields] for row in rows]


def _value(row: models.Model, field: Any) -> Any:
    """A related row may have got its key only after it was assigned."""
    if field.is_relation and (related := field.get_cached_value(row, None)):
        row.__dict__[field.attname] = related.pk
    return getattr(row, field.attname)
