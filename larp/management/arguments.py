"""What several commands take alike."""

import os
import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.core.management import CommandError
from django.db import connection

from larp.exchange.found import FileError
from larp.models import Chronicle
from larp.server import addresses


def add_address(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
    parser.add_argument(
        "--host", default=addresses.serving_host(), help="Default: every network interface."
    )


def add_chronicle(parser: ArgumentParser) -> None:
    parser.add_argument("--chronicle", metavar="NAME", help="Needed if there are several.")


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--overwrite", action="store_true", help="Replace the file if it exists.")


@contextmanager
def reading(file: Path) -> Iterator[IO[bytes]]:
    try:
        with file.open("rb") as opened:
            yield opened
    except OSError as error:
        raise CommandError(f"Could not open {file}: {error.strerror}.") from error
    except FileError as error:
        raise CommandError(f"{file.name}: {error}") from error


def check_free(file: Path, overwrite: bool) -> None:
    if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
        raise CommandError(f"{file} is the live database. Choose another name.")
    if file.exists() and file.stat().st_size and not overwrite:
        raise CommandError(f"{file} already exists. Add --overwrite to replace it.")


@contextmanager
def writing(file: Path, overwrite: bool) -> Iterator[IO[bytes]]:
    check_free(file, overwrite)
    try:
        with file.open("wb") as opened:
            yield opened
    except OSError as error:
        raise CommandError(f"Could not write {file}: {error.strerror}.") from error


def write_whole(file: Path, content: bytes) -> None:
    """It appears all at once, or whatever was there stays."""
    target = Path(os.path.realpath(file))
    draft = target.parent / f"scarbook-{uuid4().hex}.partial"
    try:
        with draft.open("xb") as opened:
            if target.exists():
                shutil.copymode(target, draft)
            opened.write(content)
            opened.flush()
            os.fsync(opened.fileno())
        draft.replace(target)
    except OSError as error:
        raise CommandError(f"Could not write {file}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def chronicle_named(name: str | None) -> Chronicle:
    started = Chronicle._meta.db_table in connection.introspection.table_names()
    chronicles = list(Chronicle.objects.order_by("name", "id")) if started else []
    if not chronicles:
        raise CommandError("There is no chronicle yet. Run “scarbook serve”, and make one.")
    matches = [
        each for each in chronicles if name is None or each.name.casefold() == name.casefold()
    ]
    if len(matches) == 1:
        return matches[0]
    names = ", ".join(f"“{each}”" for each in chronicles)
    if name is None:
        raise CommandError(f"Say which chronicle, with --chronicle: {names}.")
    if matches:
        raise CommandError(f"Several chronicles are called “{name}”. Rename one first.")
    raise CommandError(f"No chronicle is called “{name}”. There is: {names}.")
