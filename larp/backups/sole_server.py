"""One server for each SQLite file: it remembers sign-ins and screens that a second would change."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout


class AlreadyServing(CommandError):
    """The other server has no address while it starts or stops."""

    def __init__(self, folder: Path, address: str, port: int) -> None:
        super().__init__(_refusal(folder, address, port))
        self.address = address


@contextmanager
def claim(port: int) -> Iterator[Callable[[str], object]]:
    """Yields a function to tell of this server's address. The lock dies with the process."""
    if connection.vendor != "sqlite":
        yield lambda address: None
        return
    database = connection.settings_dict["NAME"]
    # A file of its own, since Windows lets nobody else read one that is locked.
    note = Path(f"{database}.address")
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(f"{database}.lock", blocking=False))
            note.write_text("")
        except Timeout as error:
            address = note.read_text() if note.exists() else ""
            raise AlreadyServing(note.parent, address, port) from error
        except OSError as error:
            raise CommandError(f"Could not write to {note.parent}: {error.strerror}.") from error
        yield note.write_text


def _refusal(folder: Path, address: str, port: int) -> str:
    if not address:
        return f"Another Scarbook is starting on {folder}. Use that one, or stop it first."
    busy = f"Port {port} is already in use. " if address.endswith(f":{port}") else ""
    return (
        f"{busy}Scarbook is already serving {folder}, at {address}/. Use that one, stop it "
        "first, or set SCARBOOK_DATA_DIR to another folder."
    )
