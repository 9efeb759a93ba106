"""States, commands and house rules as JSON. Each document carries the format's version."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from rules.commands import Command
from rules.core.outcome import Refusal
from rules.core.system import System

FORMAT = 3

Json = dict[str, Any]
Upgrade = Callable[[Json], Json]
T = TypeVar("T")

_UPGRADES: dict[Any, list[tuple[int, Upgrade]]] = {}


def dump(value: object) -> Json:
    return {"v": FORMAT, "data": msgspec.json.decode(msgspec.json.encode(value))}


def load(document: Json, as_type: type[T]) -> T:
    """An older format is upgraded here, on reading. Stored rows are never rewritten."""
    stored, data = document["v"], document["data"]
    if stored > FORMAT:
        raise ValueError(f"Format {stored} is from a newer Scarbook. Upgrade to read it.")
    for since, step in _UPGRADES.get(as_type, ()):
        if stored < since:
            data = step(data)
    return msgspec.convert(data, as_type)


def upgrade(as_type: type, since: int, step: Upgrade) -> None:
    """Have `step` bring that type's data up to the format `since`. List them oldest first.

    A new field needs none if its default is true of old data.
    """
    _UPGRADES.setdefault(as_type, []).append((since, step))


def dump_command(command: Command) -> Json:
    return {**dump(command), "verb": command.verb}


def load_command(document: Json, system: System[Any, Any]) -> Command:
    return load(document, system.commands[document["verb"]])


def build(as_type: type[T], values: object) -> T:
    """A frozen value from a form's field values."""
    try:
        return msgspec.convert(msgspec.to_builtins(values), as_type)
    except msgspec.ValidationError as error:
        raise Refusal(f"That value does not fit: {error}.", code="invalid") from error
