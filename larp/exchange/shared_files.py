"""The small JSON files that pass between chronicles of one system: foes, papers and returns."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from larp.exchange.found import MEGABYTE, FileError, decoded
from larp.models import Chronicle
from larp.text.json_files import VERSION, Heading
from rules import SYSTEMS

F = TypeVar("F", bound=Heading)


def write(file: Heading) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def read(
    data: bytes,
    chronicle: Chronicle,
    kinds: Mapping[str, type[F]],
    *,
    largest: int,
    called: str,
    advice: str,
) -> F:
    """`kinds` are by format. `called` and `advice` tell her what was expected. Raises FileError."""
    if len(data) > largest:
        raise FileError(f"That file is over the limit of {largest // MEGABYTE} MB.")
    text = decoded(data)
    try:
        heading = msgspec.json.decode(text, type=Heading)
        if heading.format not in kinds:
            raise FileError(f"That is not {called}. {advice}")
        _check_fit(heading, chronicle)
        return msgspec.json.decode(text, type=kinds[heading.format])
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise FileError(f"That is not {called}, or it is damaged: {error}.") from error


def _check_fit(heading: Heading, chronicle: Chronicle) -> None:
    if heading.version > VERSION or heading.system not in SYSTEMS:
        raise FileError("That file is from a newer Scarbook. Upgrade, then bring it in.")
    if heading.system != chronicle.system_key:
        theirs, ours = SYSTEMS[heading.system].title, chronicle.system.title
        raise FileError(f"That file is for {theirs}, and this chronicle plays {ours}.")
