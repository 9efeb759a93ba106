"""What must hold for any page: axe-core finds nothing, and nothing spills off a small screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
# A laptop at 200% zoom has half the CSS pixels each way.
SMALL = {"320px": {"width": 320, "height": 568}, "zoomed": {"width": 683, "height": 330}}
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`
)"""
SPILLS = """[...document.querySelectorAll("html, dialog[open], .cast, .sheet-body, .feed > *")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `${box.tagName}.${box.className} is ${box.scrollWidth}px wide`)"""
SHARED_KEYS = """[...document.querySelectorAll("[data-key]")]
  .flatMap((button) => button.dataset.key.split(" "))
  .filter((key, at, keys) => keys.indexOf(key) < at)
  .map((key) => `two buttons have the key ${key}`)"""
OTHER_THEME = "document.documentElement.classList.toggle('light')"


def faults(page, name):
    own_size = page.viewport_size
    page.wait_for_load_state()
    # Buttons that have just appeared are faint for a moment.
    page.locator("[data-arming]").first.wait_for(state="detached")
    page.evaluate(AXE)
    found = page.evaluate(SHARED_KEYS) + _look(page, name, "dark")
    for label, size in SMALL.items():
        page.set_viewport_size(size)
        # The first is seen in light, and the second in dark again.
        page.evaluate(OTHER_THEME)
        found += _look(page, name, label)
    page.set_viewport_size(own_size)
    return found


def _look(page, name, how):
    if folder := os.environ.get("SCARBOOK_TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.{how}.png")
    return [f"({how}) {fault}" for fault in page.evaluate(VIOLATIONS) + page.evaluate(SPILLS)]
