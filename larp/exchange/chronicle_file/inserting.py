"""A file's rows as a new chronicle's, a batch at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import Any

from django.apps import apps
from django.db import IntegrityError
from msgspec import UNSET

from larp.exchange.chronicle_file.parsing import Damaged, Parsed
from larp.exchange.chronicle_file.tables import CHRONICLE, TABLES, Table
from larp.exchange.chronicle_file.values import is_null
from larp.migrations import _figures_from_effects as figures_from_effects
from larp.migrations import _nights_from_journal as nights_from_journal
from larp.models import Chronicle

BATCH = 200


def batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(rows)
    while batch := list(islice(rest, BATCH)):
        yield batch


class Inserter:
    def __init__(
        self,
        parsed: Parsed,
        alias: str,
        turn: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        """Each batch is written inside a `turn` of its own."""
        self.parsed, self.alias, self.turn = parsed, alias, turn
        # For each model, its rows' ids by the names that the file gives them.
        self.ids: dict[Any, dict[Any, int]] = defaultdict(dict)
        # For each table and field, its references to rows that were not in yet: (place, name).
        self.loose: dict[tuple[Table, Any], list[tuple[int, Any]]] = defaultdict(list)
        last = max((entry.number for entry in parsed.entries), default=0)
        self.chronicle = Chronicle(revision=last, **self._columns(CHRONICLE, 0, parsed.chronicle))

    def fill(self, progress: Callable[[str], object] = str) -> None:
        """The chronicle's own row must have been saved."""
        for table in TABLES:
            rows = getattr(self.parsed, table.key)
            progress(f"Loading {len(rows):,} {table.key.replace('_', ' ')}.")
            for batch in batches(enumerate(rows)):
                self._insert(table, batch)
        for (table, field), loose in self.loose.items():
            for batch in batches(loose):
                linked = [self._linked(table, field, place, name) for place, name in batch]
                with self.turn():
                    table.model._base_manager.using(self.alias).bulk_update(linked, [field.name])
        # Its documents are still the file's bytes.
        self.chronicle.refresh_from_db()
        if not self.parsed.nights:
            nights_from_journal.add(apps, self.chronicle, self.turn)
        if all(scar.traits_down is UNSET for scar in self.parsed.scars):
            figures_from_effects.add(self.chronicle, self.parsed.chronicle.system_key)

    def _insert(self, table: Table, batch: list[tuple[int, Any]]) -> None:
        owner = {"chronicle_id": self.chronicle.pk} if table.chronicle == "chronicle" else {}
        made = [table.model(**owner, **self._columns(table, *each)) for each in batch]
        try:
            with self.turn():
                table.model._base_manager.using(self.alias).bulk_create(made)
        except IntegrityError as error:
            raise Damaged(f"Two of its rows clash ({error})", table.key) from error
        for (place, _), row in zip(batch, made, strict=True):
            self.ids[table.model][self._name(table, place)] = row.pk

    def _columns(self, table: Table, place: int, row: Any) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for field in table.fields:
            value = getattr(row, field.name)
            if value is UNSET:
                continue
            if is_null(value):
                value = None
            elif field.is_relation:
                value = self._id(table, field, place, value, may_wait=field.null)
            columns[field.attname] = value
        return columns

    def _id(self, table: Table, field: Any, place: int, name: Any, may_wait: bool) -> int | None:
        found = self.ids[field.related_model].get(name)
        if found is None:
            if not may_wait:
                raise Damaged(
                    f"It refers to {name}, which is not there", table.key, place, field.name
                )
            self.loose[table, field].append((place, name))
        return found

    def _linked(self, table: Table, field: Any, place: int, name: Any) -> Any:
        target = self._id(table, field, place, name, may_wait=False)
        own = self.ids[table.model][self._name(table, place)]
        if field.related_model is table.model and target and target >= own:
            raise Damaged("It must refer to an earlier row", table.key, place, field.name)
        return table.model(pk=own, **{field.attname: target})

    def _name(self, table: Table, place: int) -> Any:
        return getattr(self.parsed, table.key)[place].uuid if table.has_uuid else place
