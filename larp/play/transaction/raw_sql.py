"""The two statements that are built by hand. Only UnitOfWork calls them.

docs/speed.md has what they save over the ORM, and a test holds them to its results.
"""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

from larp.models import Chronicle

M = TypeVar("M", bound=models.Model)


def select_rows(model: type[M], chronicle: Chronicle, **wanted: Collection[Any] | None) -> list[M]:
    """The chronicle's rows in which each column holds one of some values, or is null."""
    connection, conditions, values = connections[DEFAULT_DB_ALIAS], ["chronicle_id = %s"], []
    for column, among in wanted.items():
        field: Any = model._meta.get_field(column)
        marks = "IS NULL" if among is None else f"IN ({', '.join(['%s'] * len(among))})"
        conditions.append(f'"{field.column}" {marks}')
        values += [field.get_db_prep_value(each, connection) for each in among or ()]
    sql = f'SELECT * FROM "{model._meta.db_table}" WHERE {" AND ".join(conditions)}'
    rows: list[Any] = list(model._default_manager.raw(sql, [chronicle.pk, *values]))
    for row in rows:
        row.chronicle = chronicle
    return rows


def update_rows(rows: Sequence[models.Model], columns: Sequence[str]) -> None:
    """Like bulk_update, which builds a CASE for each value."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields: list[Any] = [meta.get_field(column) for column in columns]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [
        [*(field.get_db_prep_save(_value(row, field), connection) for field in fields), row.pk]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f'UPDATE "{meta.db_table}" SET {assignments} WHERE id = %s', values)


def _value(row: models.Model, field: Any) -> Any:
    """A related row may have got its key only after it was assigned."""
    if field.is_relation and (related := field.get_cached_value(row, None)):
        setattr(row, field.name, related)
    return getattr(row, field.attname)
