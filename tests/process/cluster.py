"""A real PostgreSQL of a test's own, and servers on it."""

from contextlib import ExitStack, suppress
from uuid import uuid4

import httpx
import psycopg
import pytest

from benchmarks.postgresql import Cluster, programs
from tests.conftest import lacks
from tests.process.visitor import eventually
from tests.programs import Server

LISTENERS = "SELECT count(*) FROM pg_stat_activity WHERE query = 'LISTEN scarbook'"
WAITING_FOR_A_LOCK = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
WAKINGS = """
    SELECT count(*) FROM larp_step
    JOIN larp_entry ON larp_entry.id = entry_id
    JOIN larp_character ON larp_character.id = character_id
    WHERE kind = 'clock' AND name = 'Fomor 2' AND stored_notes IS NOT NULL
"""


@pytest.fixture
def cluster():
    if not programs():
        lacks("PostgreSQL’s server programs")
    with Cluster() as running:
        yield running


@pytest.fixture
def start(cluster, tmp_path):
    """Each server is a host with a data folder of its own."""
    with ExitStack() as running:
        env = {"DATABASE_URL": cluster.url}
        yield lambda *flags: running.enter_context(Server(tmp_path / uuid4().hex, *flags, env=env))


def ask(cluster, sql):
    with psycopg.connect(cluster.url, autocommit=True) as connection:
        return connection.execute(sql).fetchone()[0]


def hit(storyteller, name, weapon):
    """Sent again until it is acknowledged, as a page would."""
    tap = {"target": storyteller.uuid_of(name), "preset": weapon, "key": uuid4().hex}

    def is_confirmed():
        with suppress(httpx.TransportError):
            return "Scarbook-Saved" in storyteller.command("hit", **tap).headers

    eventually(is_confirmed)


def start_a_timer(storyteller):
    """Fomor 2 is Incapacitated, and so wakes ten minutes later: four seconds from now."""
    storyteller.command("end_fight")
    storyteller.command("pass_time", seconds="1 hour")
    storyteller.command("hit", target=storyteller.uuid_of("Fomor 2"), lethal=8)
    storyteller.command("pass_time", seconds="9 minutes 56 seconds")
