"""A request that fails outside its view is told the real cause."""

import sqlite3
from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import OperationalError, connection

from tests.sept import text


@contextmanager
def before_a_session_is_updated(happens):
    def execute(run, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            happens()
        return run(sql, *rest)

    with connection.execute_wrapper(execute):
        yield


def fill_the_disk():
    cause = sqlite3.OperationalError("database or disk is full")
    cause.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError(*cause.args) from cause


def test_a_sign_in_that_cannot_be_renewed_works_and_is_renewed_later(sept):
    attempts = []
    with before_a_session_is_updated(lambda: (attempts.append(1), fill_the_disk())):
        for _ in range(2):
            assert "Signed in as" in text(sept.storyteller.get("/"))
    # Each attempt on a locked database keeps a page waiting.
    assert len(attempts) == 1
    cache.clear()
    assert sept.storyteller.get("/").cookies["scarbook_session"]["max-age"] == 365 * 24 * 60 * 60


@pytest.mark.parametrize(
    ("happens", "status", "cause"),
    [(fill_the_disk, 503, "disk is full"), (Session.objects.all().delete, 400, "sign-in changed")],
)
def test_a_card_that_cannot_be_added_to_a_sign_in_says_why(sept, happens, status, cause):
    sept.player.raise_request_exception = False
    with before_a_session_is_updated(happens):
        reply = sept.player.post(sept.find("Brenna").card.get_absolute_url())
    assert (reply.status_code, cause in text(reply)) == (status, True)


def test_a_host_name_that_is_not_allowed_is_not_called_too_large(client, settings):
    settings.ALLOWED_HOSTS = ["sept.example"]
    reply = client.get("/", headers={"host": "other.example"})
    assert (reply.status_code, "SCARBOOK_ALLOWED_HOSTS" in text(reply)) == (400, True)
