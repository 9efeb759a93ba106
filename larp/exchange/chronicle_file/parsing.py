"""An exported chronicle's bytes, as typed rows."""

import re
from codecs import BOM_UTF8
from typing import Any

import msgspec

from larp.exchange.chronicle_file.rows import file_type
from larp.exchange.chronicle_file.tables import FORMAT, VERSION
from larp.exchange.found import DEEPEST_NESTING, FileError

# An instance of `file_type()`.
Parsed = Any

NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
STRING_OR_BRACKETS = re.compile(rb'"[^"]*"|([\[\]]+)')
# How msgspec says where it stopped.
AT = re.compile(r"(?s)(.*) - at `\$\.(\w+)(?:\[(\d+)\])?(?:\.(\w+))?`")


class Damaged(FileError):
    def __init__(self, cause: str, table: str, place: int | None = None, column: str = "") -> None:
        row = "" if place is None else f"row {place + 1}"
        where = ", ".join(filter(None, [table, row, column]))
        super().__init__(f"The file is damaged, in {where}: {cause[:200].rstrip('.')}.")


class _Heading(msgspec.Struct):
    version: int


def parse(data: bytes) -> Parsed:
    if not re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), data):
        raise FileError("That is not a chronicle exported from Scarbook.")
    start = len(BOM_UTF8) if data.startswith(BOM_UTF8) else 0
    text = memoryview(data)[start:]
    try:
        # Apart from the rest, since a newer file's rows may have another shape.
        if msgspec.json.decode(text, type=_Heading).version not in range(1, VERSION + 1):
            raise FileError("That file is from a newer Scarbook. Upgrade, then import it.")
        _check_nesting(data)
        return msgspec.json.decode(text, type=file_type())
    except RecursionError as error:
        raise _too_deep() from error
    except msgspec.ValidationError as error:
        raise _misfit(str(error)) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FileError(f"The file is damaged or cut short: {error}.") from error


def _misfit(said: str) -> Damaged:
    if not (found := AT.fullmatch(said)):
        return Damaged(said, "its outline")
    cause, table, place, column = found.groups()
    cause = "It holds text that does not belong there" if "matching regex" in cause else cause
    return Damaged(cause, table, int(place) if place else None, column or "")


def _check_nesting(data: bytes) -> None:
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(bytes.maketrans(b"{}", b"[]"), NOT_STRUCTURE).replace(b'""', b"")
    brackets = bytearray()
    for found in STRING_OR_BRACKETS.finditer(marks):
        brackets += found[1] or b""
    for _ in range(DEEPEST_NESTING):
        brackets = brackets.replace(b"[]", b"")
    if brackets:
        raise _too_deep()


def _too_deep() -> FileError:
    return FileError(f"That file is nested over the limit of {DEEPEST_NESTING} deep.")
