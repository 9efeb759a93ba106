"""States, commands and house rules as JSON. Each document carries the format's version."""

from typing import Any, TypeVar

import msgspec

from rules.commands import Command
from rules.outcome import Refusal
from rules.system import System

FORMAT = 1

Json = dict[str, Any]
T = TypeVar("T")


def dump(value: object) -> Json:
    return {"v": FORMAT, "data": msgspec.json.decode(msgspec.json.encode(value))}


def load(document: Json, as_type: type[T]) -> T:
    # An older format is upgraded here, on reading. Stored rows are never rewritten.
    if document["v"] > FORMAT:
        raise ValueError(f"Format {document['v']} is from a newer Scarbook. Upgrade to read it.")
    return msgspec.convert(document["data"], as_type)


def dump_command(command: Command) -> Json:
    return {**dump(command), "verb": command.verb}


def load_command(document: Json, system: System[Any, Any]) -> Command:
    return load(document, system.commands[document["verb"]])


def build(as_type: type[T], values: object) -> T:
    """A frozen value from a form's field values."""
    try:
        return msgspec.convert(msgspec.to_builtins(values), as_type)
    except msgspec.ValidationError as error:
        raise Refusal(f"That value does not fit: {error}.") from error
