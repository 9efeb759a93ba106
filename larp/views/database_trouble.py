"""A full disk or a locked database. The transaction has rolled back, so say just that."""

import logging
import sqlite3

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

LOCKED = "The database is locked by another program."
UNWRITABLE = "The server’s disk is full, or cannot be written to."
UNREACHABLE = "The database cannot be reached."
# By code, since PostgreSQL words its errors in the server's language.
CAUSES: dict[int | str | None, str] = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: UNWRITABLE,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    # SQLSTATEs, written out so that a server on SQLite does not spend 10 MB on loading psycopg.
    "55P03": LOCKED,  # lock_not_available
    "40P01": LOCKED,  # deadlock_detected
    "53100": UNWRITABLE,  # disk_full
    "58030": UNWRITABLE,  # io_error
}


class DatabaseTrouble(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explain(error) if isinstance(error, OperationalError) else None


def explain(error: OperationalError) -> HttpResponse:
    logger.error("The database failed: %s", error)
    cause = CAUSES.get(_code(error.__cause__), UNREACHABLE)
    # With no request in the context, nothing in the page can touch the database again.
    page = render_to_string("commands/refusal_page.html", {"reason": cause, "back": "/"})
    return HttpResponse(page, status=503, headers={"Scarbook-Trouble": cause.replace("’", "'")})


def _code(error: BaseException | None) -> int | str | None:
    if isinstance(error, sqlite3.Error):
        # The higher bits only say which kind of lock or write it was.
        return getattr(error, "sqlite_errorcode", 0) & 0xFF
    return getattr(error, "sqlstate", None)
