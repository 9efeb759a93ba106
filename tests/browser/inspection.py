"""What must hold for any page: axe-core finds nothing, nothing spills, and no text is tiny."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.conftest import everything

AXE = Axe().axe_script
# A laptop at 200% zoom has half the CSS pixels each way.
SMALL = {"320px": {"width": 320, "height": 568}, "zoomed": {"width": 683, "height": 330}}
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`
)"""
SPILLS = """[...document.querySelectorAll(
  "html, dialog[open], #cast, .half, .sheet-body, .feed > *"
)]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `${box.tagName}.${box.className} is ${box.scrollWidth}px wide`)"""
SHARED_KEYS = """[...document.querySelectorAll("[data-key]:not(.challenge[hidden] *)")]
  .flatMap((button) => button.dataset.key.split(" "))
  .filter((key, at, keys) => keys.indexOf(key) < at)
  .map((key) => `two buttons have the key ${key}`)"""
UNLABELLED = """[...document.querySelectorAll("button[name=do]:not([data-label])")]
  .filter((button) => !button.value.includes("open=1") && button.form.dataset.sends === "queued")
  .map((button) => `the queue has no words for ${button.value}`)"""
# Text of size 0 is there for screen readers, and is not drawn at all.
SMALL_TEXT = """[...new Set([...document.body.querySelectorAll("*")].flatMap((element) => {
  if (!element.getClientRects().length) return [];
  const written = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const drawn = ["::before", "::after"].filter((part) => /^"./.test(
    getComputedStyle(element, part).content.replace('""', "")
  ));
  return [...drawn, ...(written || /INPUT|SELECT|TEXTAREA/.test(element.tagName) ? [null] : [])]
    .map((part) => parseFloat(getComputedStyle(element, part).fontSize))
    .filter((size) => size > 0 && size < 12)
    .map((size) => `${element.tagName} in .${element.closest("[class]")?.className} is ${size}px`);
}))]"""
# A button that has just appeared or moved is faint for a moment, which may come at any time.
NEVER_FAINT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("[data-arming] button, button[data-arming] { opacity: 1 }");
  document.adoptedStyleSheets = [sheet];
}"""
OTHER_THEME = "document.documentElement.classList.toggle('light')"


def faults(page, name):
    own_size = page.viewport_size
    page.wait_for_load_state()
    page.locator("[data-arming]").first.wait_for(state="detached")
    if page.evaluate("!window.axe"):
        page.evaluate(AXE)
        page.evaluate(NEVER_FAINT)
    found = page.evaluate(SHARED_KEYS) + page.evaluate(UNLABELLED)
    found += _look(page, name, "dark", with_axe=True)
    for label, size in SMALL.items():
        page.set_viewport_size(size)
        # The first is seen in light, and the second in dark again.
        page.evaluate(OTHER_THEME)
        found += _look(page, name, label, with_axe=everything())
    page.set_viewport_size(own_size)
    return found


def _look(page, name, how, with_axe):
    if folder := os.environ.get("SCARBOOK_TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.{how}.png")
    checks = [SPILLS, SMALL_TEXT, *[VIOLATIONS] * with_axe]
    return [f"({how}) {fault}" for check in checks for fault in page.evaluate(check)]
