import pytest
from django.db import OperationalError, connection
from psycopg import errors

from larp.views.database_trouble import DatabaseTrouble


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (errors.LockNotAvailable("storniere Anfrage wegen Zeitüberschreitung"), "is locked"),
        (errors.DeadlockDetected("Verklemmung entdeckt"), "is locked"),
        (errors.IoError("Eingabe-/Ausgabefehler"), "cannot be written to"),
        (errors.DiskFull("Auf dem Gerät ist kein Speicherplatz mehr verfügbar"), "disk is full"),
        (errors.ConnectionFailure('no route to "blocked-disk-host"'), "cannot be reached"),
    ],
)
def test_the_cause_goes_by_the_code_and_not_by_the_words(rf, failure, cause):
    error = OperationalError(*failure.args)
    error.__cause__ = failure
    response = DatabaseTrouble(print).process_exception(rf.get("/"), error)
    assert cause in response["Scarbook-Trouble"]


def test_sqlite_waits_for_the_drive_itself(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has its own setting")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
