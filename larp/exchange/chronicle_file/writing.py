"""A whole chronicle as one JSON file, a row at a time, with no password or code in it."""

from typing import IO, Any

import msgspec

from larp.exchange.chronicle_file.tables import CHRONICLE, FORMAT, TABLES, VERSION, Table, key_of
from larp.models import Chronicle
from larp.models.reading import one_view
from larp.play.scenes.catch_up import catch_up_clocks


def write(chronicle_id: int, file: IO[bytes]) -> None:
    catch_up_clocks(chronicle_id)
    with one_view():
        chronicle = Chronicle.objects.get(pk=chronicle_id)
        about = {key_of(f.name): getattr(chronicle, f.name) for f in CHRONICLE.fields}
        head = _json(FORMAT), VERSION, _json(about)
        file.write(b'{"format":%b,"version":%d,\n"chronicle":%b' % head)
        names = {table.model: _names(table, chronicle) for table in TABLES}
        for table in TABLES:
            file.write(b',\n"%b":[' % table.key.encode())
            fields = table.fields
            rows = table.rows_of(chronicle).values_list(*(field.attname for field in fields))
            for place, row in enumerate(rows.iterator(1000)):
                written = {
                    key_of(f.name): names[f.related_model].get(value) if f.is_relation else value
                    for f, value in zip(fields, row, strict=True)
                }
                file.write((b",\n" if place else b"\n") + _json(written))
            file.write(b"]")
        file.write(b"}\n")


def _json(value: Any) -> bytes:
    # PostgreSQL keeps no order of keys, so sorting them gives one file from either database.
    return msgspec.json.encode(value, order="sorted")


def _names(table: Table, chronicle: Chronicle) -> dict[int, Any]:
    rows = table.rows_of(chronicle)
    if table.has_uuid:
        return dict(rows.values_list("pk", "uuid"))
    return {pk: place for place, pk in enumerate(rows.values_list("pk", flat=True))}
