from contextlib import ExitStack, closing

import pytest

from tests.browser.relay import Relay
from tests.engines import drivers
from tests.engines.window import Window


@pytest.fixture(params=[drivers.webkit, drivers.firefox], ids=lambda start: start.__name__)
def engine(request):
    return request.param


@pytest.fixture
def demo(serve):
    return serve("--demo")


@pytest.fixture
def open_window(engine, demo, tmp_path_factory):
    """Each is a browser of its own, on a `network` of its own that a test can cut."""
    with ExitStack() as running:

        def open_window(link, size, script=True):
            network = running.enter_context(closing(Relay(demo)))
            driver = running.enter_context(engine(network, tmp_path_factory.mktemp("home"), script))
            return Window(driver, network).enter(link, size)

        yield open_window
