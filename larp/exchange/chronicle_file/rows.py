"""The types that a file is decoded into. Each column takes what its field in the model can hold."""

from datetime import date, datetime
from types import GenericAlias
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from msgspec import NODEFAULT, UNSET, Meta, Raw

from larp.exchange.chronicle_file.tables import CHRONICLE, TABLES, Table, key_of
from larp.text.json_files import ANY_TEXT

# Far above any real count, and far enough below what a column holds for play to go on.
LARGEST_NUMBER = 10**9


def _type_of(field: Any) -> Any:
    if isinstance(field, models.JSONField):
        # A view of the file's own bytes. Decoded, they would take ten times the room.
        return Raw
    held = _held_by(field)
    return held | None if field.null else held


def _held_by(field: Any) -> Any:
    if field.is_relation:
        (table,) = (each for each in TABLES if each.model is field.related_model)
        return UUID if table.has_uuid else int
    if field.choices:
        values = {str(value) for value, _ in field.choices} | ({""} if field.blank else set())
        return Annotated[str, Meta(pattern=rf"^({'|'.join(sorted(values))})\Z")]
    if isinstance(field, models.CharField | models.TextField):
        return Annotated[str, Meta(max_length=field.max_length, pattern=ANY_TEXT)]
    if isinstance(field, models.IntegerField):
        lowest, highest = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
        return Annotated[int, Meta(ge=lowest, le=min(highest, LARGEST_NUMBER))]
    if isinstance(field, models.DateTimeField):
        return Annotated[datetime, Meta(tz=True)]
    return {"BooleanField": bool, "DateField": date, "UUIDField": UUID}[field.get_internal_type()]


def row_type(table: Table) -> Any:
    """Its attributes have the model's names. One that an older file lacks is UNSET."""
    added = table.added.split()
    columns = (_column(f.name, _type_of(f), f.name in added, UNSET) for f in table.fields)
    return msgspec.defstruct(table.key, columns, rename=key_of, gc=False)


def file_type() -> Any:
    """It has the `chronicle`, and a list of rows for each table."""
    lists = (_column(t.key, GenericAlias(list, row_type(t)), t.optional, []) for t in TABLES)
    return msgspec.defstruct("File", [("chronicle", row_type(CHRONICLE)), *lists], kw_only=True)


def _column(name: str, held: Any, optional: bool, default: Any) -> tuple[str, Any, Any]:
    return name, held, default if optional else NODEFAULT
