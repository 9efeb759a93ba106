"""Looking into a SQLite file, and changing one, with no Scarbook in between."""

import sqlite3
from contextlib import closing, contextmanager


def rows(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        names = database.execute(
            "SELECT name FROM sqlite_master WHERE name LIKE 'larp_%' AND type = 'table'"
        )
        return {
            name: [dict(row) for row in database.execute(f"SELECT * FROM {name} ORDER BY id")]
            for (name,) in names.fetchall()
        }


def edited(backup, to, sql):
    to.write_bytes(backup.read_bytes())
    with closing(sqlite3.connect(to)) as database:
        database.executescript(sql)
    return to


@contextmanager
def log_growing(file):
    """An open read keeps all that is written after it at the end of the `-wal` file."""
    with closing(sqlite3.connect(file, timeout=30)) as reader:
        while reader.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            pass
        reader.execute("BEGIN")
        reader.execute("SELECT 1 FROM larp_entry").fetchone()
        yield
