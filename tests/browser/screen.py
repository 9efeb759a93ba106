"""One person's browser, driven in the words that she sees."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser import inspection

# Phones reach a laptop over plain HTTP. Under its own address, a browser would allow far more.
HOST = "scarbook.test"
# A tap on a label is one tap, though it also clicks the label's box.
COUNT_TAPS = """addEventListener("pointerup", () => {
  sessionStorage.taps = Number(sessionStorage.taps || 0) + 1;
}, true)"""


class Screen:
    def __init__(self, page, origin, faults):
        self.page, self.origin, self.faults = page, origin, faults
        self.dialog = page.locator("#dialog[open], #hit[open]")
        self.questions = page.locator("#questions")
        self.journal = page.locator("#journal")
        self.toast = page.locator("#toast")
        self.headline = page.locator(".headline")
        self.loads = 0
        page.on("load", self._count_load)
        page.add_init_script(COUNT_TAPS)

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
        """In the dialog. If that leads to another, it waits, since the two may share words."""
        button = self.dialog.get_by_role("button", name=name).first
        if "open=1" not in (button.get_attribute("value") or ""):
            button.click()
            return
        pressed = button.element_handle()
        button.click()
        pressed.wait_for_element_state("hidden")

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

    def wait_for_offline_dialogs(self):
        expect(self.page.locator("html.has-offline-dialogs")).to_be_attached()

    def wait_until_live(self):
        expect(self.page.locator("#live")).to_have_text("Live")
        self.loads = 0
        return self

    @contextmanager
    def within_taps(self, budget):
        self.page.evaluate("sessionStorage.taps = 0")
        yield
        assert 0 < int(self.page.evaluate("sessionStorage.taps")) <= budget

    def inspect(self, name):
        self.faults += [f"{name}: {fault}" for fault in inspection.faults(self.page, name)]

    def inspect_dialog(self, name):
        expect(self.page.locator("dialog[open]:not(.opening)")).to_be_visible()
        self.inspect(name)
