"""A write as text, so that another process can follow it without reading it back."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, models

from larp.models import Character, Chronicle, Entry, Member, Scene, Step
from larp.play.transaction.committed_change import CommittedChange

M = TypeVar("M", bound=models.Model)
Row = list[Any]

# No live page shows these. If one ever does, Django fetches it as it would any deferred column.
LEFT_OUT = {"house", "to_all", "command", "before", "after", "stored_scars", "last_hit"}
MOST_CHARACTERS = 8


class SerializedChange(NamedTuple):
    since: int
    revision: int
    epoch: int
    requests_changed: bool
    scars_changed: bool
    members: list[Row]
    scenes: list[Row]
    characters: list[Row]
    entries: list[tuple[Row, list[Row]]]

    def as_committed(self, chronicle: Chronicle) -> CommittedChange:
        """`chronicle` has the settings of the same epoch."""
        authors = _read(Member, self.members, chronicle=chronicle)
        members: dict[int | None, Member] = {each.pk: each for each in authors}
        cast = {each.pk: each for each in _read(Character, self.characters, chronicle=chronicle)}
        entries = []
        for row, step_rows in self.entries:
            (entry,) = _read(Entry, [row], chronicle=chronicle)
            entry.member, entry.asked_by = map(members.get, (entry.member_id, entry.asked_by_id))
            steps = tuple(_read(Step, step_rows, entry=entry))
            for step in steps:
                step.character = cast[step.character_id]
            entries.append((entry, steps))
        after = copy(chronicle)
        after.revision, after.epoch = self.revision, self.epoch
        scenes = tuple(_read(Scene, self.scenes, chronicle=chronicle))
        changed = self.requests_changed, self.scars_changed
        return CommittedChange(
            after, self.since, tuple(entries), tuple(cast.values()), scenes, *changed
        )


def dumps(change: CommittedChange) -> bytes:
    """Empty for one that has to be read anyway: a large one, or one that begins an epoch."""
    chronicle = change.chronicle
    if chronicle.epoch > change.since or len(change.characters) > MOST_CHARACTERS:
        return b""
    authors = {each for entry, _ in change.entries for each in (entry.member, entry.asked_by)}
    return msgspec.json.encode(
        SerializedChange(
            *(change.since, chronicle.revision, chronicle.epoch),
            *(change.requests_changed, change.scars_changed),
            _rows(filter(None, authors)),
            _rows(change.scenes),
            _rows(change.characters),
            [(_rows([entry])[0], _rows(steps)) for entry, steps in change.entries],
        )
    )


def loads(text: str) -> SerializedChange:
    return msgspec.json.decode(text, type=SerializedChange)


@cache
def _fields(model: type[models.Model]) -> dict[str, Any]:
    fields = (each for each in model._meta.concrete_fields if each.name not in LEFT_OUT)
    return {field.attname: field for field in fields}


def _rows(rows: Iterable[models.Model]) -> list[Row]:
    return [[getattr(row, column) for column in _fields(type(row))] for row in rows]


def _read(model: type[M], rows: list[Row], **related: models.Model) -> Iterator[M]:
    fields = _fields(model)
    for row in rows:
        values = [each.to_python(value) for each, value in zip(fields.values(), row, strict=True)]
        made = model.from_db(DEFAULT_DB_ALIAS, list(fields), values)
        for name, other in related.items():
            setattr(made, name, other)
        yield made
