"""A chronicle's file is plain JSON, or that same JSON in gzip."""

import shutil
import zlib
from gzip import BadGzipFile, GzipFile
from io import BytesIO
from typing import IO, Any

from larp.exchange.found import MEGABYTE, FileError

GZIP = b"\x1f\x8b"


class TooLarge(FileError):
    def __init__(self, limit: int, how: str = "") -> None:
        super().__init__(f"That file is over the limit of {limit // MEGABYTE} MB{how}.")


def compressing(file: IO[bytes]) -> Any:
    """With no name or time in its header, so that the same chronicle gives the same bytes."""
    return GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0)


def packed(file: IO[bytes]) -> bytes:
    if _is_packed(file):
        return file.read()
    result = BytesIO()
    with compressing(result) as output:
        shutil.copyfileobj(file, output)
    return result.getvalue()


def unpacked(file: IO[bytes], limit: int) -> bytes:
    """A piece at a time, since a small file can unpack to any size."""
    is_packed, result = _is_packed(file), BytesIO()
    source = GzipFile(fileobj=file, mode="rb") if is_packed else file
    try:
        while piece := source.read(MEGABYTE):
            result.write(piece)
            if result.tell() > limit:
                raise TooLarge(limit, " unpacked" if is_packed else "")
    except (BadGzipFile, EOFError, zlib.error) as error:
        raise FileError(f"The file is damaged or cut short: {error}.") from error
    return result.getvalue()


def _is_packed(file: IO[bytes]) -> bool:
    start = file.read(len(GZIP))
    file.seek(0)
    return start == GZIP
