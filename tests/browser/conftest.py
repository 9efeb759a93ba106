import os
import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.relay import Relay, self_signed
from tests.browser.screen import HOST, Screen
from tests.conftest import lacks

LAPTOP = {"viewport": {"width": 1366, "height": 660}}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
# The headless shell takes a quarter less processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A context's own `ignore_https_errors` does not cover a service worker's script.
ARGUMENTS = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--ignore-certificate-errors"]

expect.set_options(timeout=15_000)


def chromium_path():
    path = os.environ.get("SCARBOOK_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), ""
    )
    if not path:
        lacks("Chromium: install it, or set SCARBOOK_TEST_CHROMIUM to its path")
    return path


@pytest.fixture(scope="package")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


@pytest.fixture
def open_screen(browser):
    contexts, faults = [], []

    def open_screen(server, device=LAPTOP, link="", **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        screen = Screen(page, server.url.replace("127.0.0.1", HOST), faults)
        if link:
            screen.goto(server.printed(link))
            page.locator("main button").click()
        return screen

    yield open_screen
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def demo(serve):
    return serve("--demo")


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        lacks("openssl")
    return self_signed(tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def relay(request):
    """`relay(server, "https")` is a way to that server which can be cut. Open screens on it."""
    with ExitStack() as relays:

        def relay(server, scheme="http"):
            certificate = request.getfixturevalue("certificate") if scheme == "https" else None
            return relays.enter_context(closing(Relay(server, certificate)))

        yield relay


@pytest.fixture
def board(demo, open_screen):
    return open_screen(demo, LAPTOP, "Storyteller").wait_until_live()


@pytest.fixture
def phone(demo, open_screen):
    return open_screen(demo, PHONE, "Player").wait_until_live()
