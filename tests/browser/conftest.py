import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import lacks

# Phones reach a laptop over plain HTTP. Under its own address, a browser would allow far more.
HOST = "scarbook.test"
LAPTOP = {"viewport": {"width": 1366, "height": 660}}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
NAMES = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("SCARBOOK_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), ""
    )
    if not path:
        lacks("Chromium: install it, or set SCARBOOK_TEST_CHROMIUM to its path")
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[rules])


class Screen:
    def __init__(self, page, origin):
        self.page, self.origin = page, origin
        self.dialog = page.locator("#dialog")
        self.questions = page.locator("#questions")
        self.journal = page.locator("#journal")
        self.toast = page.locator("#toast")
        self.headline = page.locator(".headline")
        self.loads = 0
        page.on("load", self._count_load)

    def _count_load(self):
        self.loads += 1

    def goto(self, address):
        self.page.goto(
            address.replace("127.0.0.1", HOST) if "//" in address else self.origin + address
        )

    def follow(self, link):
        self.page.get_by_role("link", name=link).first.click()

    def fill(self, label, value):
        self.page.get_by_label(label, exact=True).first.fill(value)

    def tap(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).first.click()

    def choose(self, name):
        """In the dialog."""
        self.tap(name, self.dialog)

    def answer(self, name):
        self.tap(name, self.questions)

    def row(self, name):
        return self.page.locator("#cast li", has_text=name).first

    def pick(self, *names):
        for name in names:
            self.row(name).locator("label").click()

    def hit(self, name, weapon):
        self.pick(name)
        with self.page.expect_response("**/commands/"):
            self.tap(weapon, self.page.locator("#weapons"))

    def until_spares_are_fetched(self):
        fetched = (
            "performance.getEntriesByType('resource').some(r => r.name.includes('action=menu'))"
        )
        for _ in range(300):
            if self.page.evaluate(fetched):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("The page never fetched its spare dialogs.")

    def wait_until_live(self):
        expect(self.page.locator("#live")).to_have_text("Live")
        self.loads = 0
        return self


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
        screen = Screen(page, server.url.replace("127.0.0.1", HOST))
        if link:
            screen.goto(server.printed(link))
            page.locator("main button").click()
        return screen

    yield open_screen
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def demo(serve):
    return serve("--demo")


@pytest.fixture
def board(demo, open_screen):
    return open_screen(demo, LAPTOP, "Storyteller").wait_until_live()


@pytest.fixture
def phone(demo, open_screen):
    return open_screen(demo, PHONE, "Player").wait_until_live()
