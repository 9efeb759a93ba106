"""A storyteller who holds her phone in one hand."""

from math import dist

from playwright.sync_api import expect

from tests.browser.steps import middle

# A small button may reach further with its ::after.
TOO_SMALL = """[...document.querySelectorAll("button, label")]
  .filter((target) => target.checkVisibility())
  .filter((target) => {
    const reach = parseFloat(getComputedStyle(target, "::after").height);
    return !(reach >= 44) && Math.min(target.offsetWidth, target.offsetHeight) < 44;
  }).map((target) => target.textContent.trim())"""
TOO_WIDE = """[...document.querySelectorAll("html, #cast, .controls, .feed > *, .controls button")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.outerHTML.slice(0, 200))"""


class Thumb:
    def __init__(self, screen):
        self.screen, self.page, self.last = screen, screen.page, (0, 0)

    def touch(self, target):
        # Otherwise Playwright retries, and each retry scrolls the target away from the spot below.
        expect(target).not_to_have_css("pointer-events", "none")
        target.scroll_into_view_if_needed()
        spot = middle(target)
        # Any sooner, a second touch in the same place would be half of a double tap.
        if dist(spot, self.last) < 50:
            self.page.wait_for_timeout(500)
        self.last = spot
        target.tap()

    def stop_the_clock(self):
        """So that a slow machine cannot pull apart what happens at once."""
        self.page.clock.set_fixed_time(self.page.evaluate("Date.now() / 1000"))

    def pick(self, *names):
        for name in names:
            self.touch(self.screen.row(name).locator("label"))

    def press(self, name, within="body"):
        """Only what is in sight: to scroll for a button would be a gesture more."""
        button = self.page.locator(within).get_by_role("button", name=name).first
        expect(button).to_be_in_viewport(ratio=0.99)
        self.touch(button)

    def does(self, budget, who, *buttons, told):
        with self.screen.within_taps(budget):
            self.pick(*who)
            self.press(buttons[0])
            for name in buttons[1:]:
                self.press(name, "dialog[open]")
        expect(self.screen.journal.locator("li").first).to_contain_text(told)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def places(self, selector):
        return [each.bounding_box() for each in self.page.locator(selector).all()]

    def faults(self):
        return self.page.evaluate(TOO_SMALL) + self.page.evaluate(TOO_WIDE)
