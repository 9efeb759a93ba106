from collections.abc import Sequence
from typing import Any

from django.db import connections, models


def update_rows(rows: Sequence[models.Model], columns: Sequence[str]) -> None:
    """Like bulk_update, which builds a CASE for each value and takes most of a round's budget."""
    if not rows:
        return
    connection, meta = connections["default"], rows[0]._meta
    fields: list[Any] = [meta.get_field(column) for column in columns]
    values = [
        [*(field.get_db_prep_save(_value(row, field), connection) for field in fields), row.pk]
        for row in rows
    ]
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {assignments} WHERE id = %s", values)


def _value(row: models.Model, field: Any) -> Any:
    """A related row may have got its key only after it was assigned."""
    if field.is_relation and (related := field.get_cached_value(row, None)):
        row.__dict__[field.attname] = related.pk
    return getattr(row, field.attname)
