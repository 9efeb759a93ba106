"""Taking a checked file in, while other chronicles play on.

SQLite has one write lock, so the rows go in by many short transactions. Until the last of them
the chronicle has no rule system and nobody who can open it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connection, transaction

from larp.exchange.chronicle_file.inserting import Inserter, batches
from larp.exchange.chronicle_file.parsing import Parsed
from larp.exchange.chronicle_file.tables import TABLES
from larp.models import Card, Chronicle
from larp.models.chronicle import UNFINISHED
from larp.play.admin import erasing
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute


@contextmanager
def taking_in(
    parsed: Parsed, name: str, progress: Callable[[str], object] = str
) -> Iterator[Chronicle]:
    """The block is part of the last transaction, and lets someone in. If it fails, all goes."""
    inserter = Inserter(parsed, DEFAULT_DB_ALIAS, _turn)
    chronicle = inserter.chronicle
    chronicle.name, chronicle.system_key = f"Unfinished import: {name}"[:80], UNFINISHED
    chronicle.save()
    try:
        inserter.fill(progress)
        carded = list(chronicle.characters.filter(copy_of="").values_list("pk", flat=True))
        for batch in batches(Card(character_id=pk) for pk in carded):
            with _turn():
                Card.objects.bulk_create(batch)
        with transaction.atomic():
            chronicle.name, chronicle.system_key = name, parsed.chronicle.system_key
            chronicle.save(update_fields=["name", "system_key"])
            # It leaves no entry, and sets any running clock going from now.
            execute(Envelope(chronicle.pk, None), lambda draft: draft.new_epoch())
            yield chronicle
    except BaseException:
        _discard(chronicle)
        raise


@contextmanager
def _turn() -> Iterator[None]:
    with transaction.atomic():
        began = time.monotonic()
        yield
    _rest(time.monotonic() - began)


def _rest(seconds: float) -> None:
    """SQLite keeps no queue for its lock: another writer gets it only by finding it free."""
    if connection.vendor == "sqlite":
        time.sleep(seconds)


def _discard(chronicle: Chronicle) -> None:
    for table in reversed(TABLES):
        rows = table.rows_of(chronicle)
        for batch in batches(list(rows.reverse().values_list("pk", flat=True))):
            with _turn():
                table.model._base_manager.filter(pk__in=batch).delete()
    erasing.delete_chronicle(chronicle.pk)
