import gc
import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from hypothesis import HealthCheck, settings

from tests.programs import Server, scarbook

pytest_plugins = ["tests.sept", "tests.travel"]

SLOW = ("browser", "process")
# What a test asks for when it uses the database that the suite is run on.
DATABASE_FIXTURES = {"db", "transactional_db", "serve"}

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")


_options = SimpleNamespace(everything=False)


def everything():
    """With that flag nothing is skipped for want of a program, and the sweeps go further."""
    return _options.everything


CHALLENGES_OFF = """
import dataclasses
for each in Chronicle.objects.filter(system_key="minds_eye"):
    each.store_rules(dataclasses.replace(each.own_house, challenges=False))
"""


def pytest_addoption(parser):
    parser.addoption(
        "--everything",
        action="store_true",
        help="Also run the tests that start a browser or a server, and sweep further.",
    )


def pytest_configure(config):
    _options.everything = config.option.everything


def is_quick(config):
    """Tests that are asked for by path, name or mark are run, whatever they start."""
    option = config.option
    return not (option.everything or option.file_or_dir or option.keyword or option.markexpr)


def pytest_xdist_auto_num_workers(config):
    """A test in a browser spends half its time waiting."""
    return min(os.cpu_count(), 4) * (1 if is_quick(config) else 2)


def pytest_ignore_collect(collection_path, config):
    return (is_quick(config) and collection_path.name in SLOW) or None


def pytest_collection_finish():
    """As in the server: most of a full collection's time goes on modules."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & {*item.fixturenames}:
            item.add_marker(pytest.mark.database)
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.path.parent.name == "process" or "serve" in item.fixturenames:
            item.add_marker(pytest.mark.process)
        if getattr(item.module, "everything", None) is everything:
            item.add_marker(pytest.mark.deeper)
        if item.get_closest_marker("sweep") and not everything():
            item.add_marker(pytest.mark.skip("It sweeps the whole product: add --everything"))
    if is_quick(config):
        slow = [item for item in items if item.get_closest_marker("process")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]
    yield
    # The long tests go first, so that no worker is left waiting for one at the end.
    items.sort(key=lambda item: [not item.get_closest_marker(slow) for slow in SLOW])


def lacks(what):
    if everything():
        pytest.fail(f"This test needs {what}.")
    pytest.skip(f"needs {what}")


@pytest.fixture
def sept_file():
    return Path(__file__).parent / "files" / "sept.gex"


@contextmanager
def new_postgresql(template="template1"):
    url = os.environ.get("DATABASE_URL") or os.environ.get("SCARBOOK_TEST_POSTGRESQL")
    if not url:
        lacks("PostgreSQL: set SCARBOOK_TEST_POSTGRESQL to a server's URL")
    name = f"scarbook_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def suites_database(stack, **how):
    """A server's environment: a new PostgreSQL database, when the suite runs on that."""
    on_postgresql = os.environ.get("DATABASE_URL")
    return {"DATABASE_URL": stack.enter_context(new_postgresql(**how))} if on_postgresql else {}


@pytest.fixture
def empty_postgresql():
    with new_postgresql() as url:
        yield url


@pytest.fixture(scope="session")
def seed(tmp_path_factory):
    """The demo, played once: its data folder, and its PostgreSQL database's name if it has one.

    Challenges are off, so that a hit takes two taps. Their own tests switch them on.
    """
    folder = tmp_path_factory.mktemp("seed")
    with ExitStack() as stack:
        env = suites_database(stack)
        server = Server(folder, "--demo", env=env)
        server.stop()
        assert scarbook(server.env, "shell", "--command", CHALLENGES_OFF).returncode == 0
        yield folder, urlsplit(env.get("DATABASE_URL", "")).path.lstrip("/")


@pytest.fixture
def serve(request, tmp_path):
    """Starts real servers on one data folder, which a first `--demo` finds already seeded."""
    data, env = tmp_path / "data", {}
    with ExitStack() as running:

        def prepare(seeded):
            if not seeded:
                return suites_database(running)
            folder, database = request.getfixturevalue("seed")
            shutil.copytree(folder, data)
            return suites_database(running, template=database)

        def start(*arguments, port=0, **more_env):
            if not data.exists():
                env.update(prepare("--demo" in arguments and "DATABASE_URL" not in more_env))
            server = Server(data, *arguments, port=port, env=env | more_env)
            return running.enter_context(server)

        yield start
