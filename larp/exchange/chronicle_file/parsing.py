"""An exported chronicle's bytes, as a document that this release can load."""

import re
from typing import Any

import msgspec

from larp.exchange.chronicle_file.tables import FORMAT, VERSION
from larp.exchange.found import DEEPEST_NESTING, MEGABYTE, FileError

Document = dict[str, Any]

LARGEST_IN_THE_SHELL = 500 * MEGABYTE
A_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def parse(data: bytes) -> Document:
    data = data.removeprefix(b"\xef\xbb\xbf")
    if not re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), data):
        raise FileError("That is not a chronicle exported from Scarbook.")
    try:
        document = msgspec.json.decode(data, type=Document)
        _check_nesting(data)
    except RecursionError as error:
        raise _too_deep() from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FileError(f"The file is damaged or cut short: {error}.") from error
    if document.get("version") not in range(1, VERSION + 1):
        raise FileError("That file is from a newer Scarbook. Upgrade, then import it.")
    return document


def _check_nesting(data: bytes) -> None:
    brackets = A_STRING.sub(b"", data).translate(bytes.maketrans(b"{}", b"[]"), NOT_BRACKETS)
    for _ in range(DEEPEST_NESTING):
        brackets = brackets.replace(b"[]", b"")
    if brackets:
        raise _too_deep()


def _too_deep() -> FileError:
    return FileError(f"That file is nested over the limit of {DEEPEST_NESTING} deep.")
