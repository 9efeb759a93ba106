"""Trying a file in a database of its own, so that nobody's play waits for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.utils import ConnectionHandler

from larp.exchange.chronicle_file.inserting import Inserter
from larp.exchange.chronicle_file.parsing import Parsed
from larp.exchange.chronicle_file.values import check_values
from larp.exchange.found import FileError
from larp.history import verify
from larp.models import Chronicle
from rules.core.display import counted

SCRATCH = "scratch"


def check(parsed: Parsed) -> str:
    """Returns what it holds, in words."""
    check_values(parsed)
    with _scratch_database(), transaction.atomic(SCRATCH):
        inserter = Inserter(parsed, SCRATCH)
        inserter.chronicle.save(using=SCRATCH)
        inserter.fill()
        if fault := next(verify.faults_in(inserter.chronicle), None):
            raise FileError(f"The file does not hang together. {fault}")
        return contents(inserter.chronicle)


def contents(chronicle: Chronicle) -> str:
    counts = {
        "character": chronicle.characters.filter(copy_of="").count(),
        "scene": chronicle.scenes.count(),
        "journal line": chronicle.entries.count(),
        chronicle.words.scar: chronicle.scars.count(),
    }
    return ", ".join([chronicle.system.title, *(counted(n, noun) for noun, n in counts.items())])


@contextmanager
def _scratch_database() -> Iterator[None]:
    """Empty, and known only to this thread."""
    with TemporaryDirectory() as folder:
        config = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": Path(folder) / "scratch.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        handler = ConnectionHandler({DEFAULT_DB_ALIAS: {}, SCRATCH: config})
        connections[SCRATCH] = connection = handler[SCRATCH]
        try:
            with connection.schema_editor() as editor:
                for model in apps.get_app_config("larp").get_models():
                    editor.create_model(model)
            yield
        finally:
            connection.close()
            del connections[SCRATCH]
