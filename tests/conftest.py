import gc
import os
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from hypothesis import HealthCheck, settings

from benchmarks.server import Server

pytest_plugins = ["tests.sept"]

# CI sets it: nothing is skipped for want of a program, and the sweeps go further.
EVERYTHING = bool(os.environ.get("SCARBOOK_TEST_EVERYTHING"))

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")


def pytest_collection_finish():
    """As in the server: most of a full collection's time goes on modules."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each of these keeps several processes busy, so they take turns."""
    for item in items:
        if item.path.parent.name in ("browser", "process"):
            item.add_marker(pytest.mark.xdist_group("servers"))


def lacks(what):
    if EVERYTHING:
        pytest.fail(f"This test needs {what}.")
    pytest.skip(f"needs {what}")


@pytest.fixture
def sept_file():
    return Path(__file__).parent / "files" / "sept.gex"


@pytest.fixture
def empty_postgresql():
    """The URL of a new, empty database."""
    url = os.environ.get("DATABASE_URL") or os.environ.get("SCARBOOK_TEST_POSTGRESQL")
    if not url:
        lacks("PostgreSQL: set SCARBOOK_TEST_POSTGRESQL to a server's URL")
    name = f"scarbook_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def serve(request, tmp_path):
    """Starts real servers on one data folder, and on PostgreSQL when the suite runs on that."""
    env, installed = {}, os.environ.get("SCARBOOK_TEST_INSTALLED", "")
    if os.environ.get("DATABASE_URL"):
        env["DATABASE_URL"] = request.getfixturevalue("empty_postgresql")
    with ExitStack() as running:

        def start(*arguments, port=0, **more_env):
            server = Server(
                tmp_path / "data", *arguments, port=port, env=env | more_env, installed=installed
            )
            return running.enter_context(server)

        yield start
