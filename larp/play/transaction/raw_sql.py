"""The one statement that is built by hand.

docs/speed.md has what it saves over the ORM, and a test holds it to the ORM's results.
"""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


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
