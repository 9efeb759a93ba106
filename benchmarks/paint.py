"""From a tap on a slow phone until it shows as waiting, and until its track is painted anew."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import seed
from benchmarks.crowd import relay
from benchmarks.room import figures
from benchmarks.server import Server

CPU_SLOWED = 4
NETWORK = {"latency": 40, "downloadThroughput": 200_000, "uploadThroughput": 100_000}
WARM_UP = 2
# A new ResizeObserver is called as the very next frame is laid out, and a task queued from it
# runs once that frame has been painted.
WATCH = """() => {
  let tapped;
  addEventListener("click", (event) => (tapped = event.timeStamp), { capture: true, once: true });
  const painted = (element, holds) => new Promise((done) => {
    const time = () => done(performance.now() - tapped);
    const frame = new ResizeObserver(() => {
      frame.disconnect();
      scheduler.postTask(time, { priority: "user-blocking" });
    });
    const watcher = new MutationObserver(() => {
      if (!holds()) return;
      watcher.disconnect();
      frame.observe(document.body);
    });
    watcher.observe(element, { subtree: true, attributes: true, childList: true });
  });
  window.waiting = painted(document.body, () => document.querySelector(".pending"));
  window.result = painted(document.getElementById("levels"), () => true);
}"""


def measure(server: Server, quick: bool) -> dict[str, float]:
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        print("Left out: paint, since Chromium is not installed.", file=sys.stderr)
        return {}
    her = seed.start_fight("paint", 60).cast[0]
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": seed.player_session(her)}
    feedback, ours, theirs = [], [], []
    with sync_playwright() as playwright, relay("bare_page") as port:
        browser = playwright.chromium.launch(executable_path=chromium)
        sheet, bare = slow_phone(browser), slow_phone(browser)
        sheet.context.add_cookies([{**cookie, "url": server.url}])  # type: ignore[typeddict-item]
        sheet.goto(server.url + her.sheet_url)
        sheet.locator("#live[data-state=live]").wait_for()
        bare.goto(f"http://127.0.0.1:{port}/")
        for _ in range(WARM_UP + (8 if quick else 30)):
            sheet.get_by_role("button", name="I was hit").click()
            ours.append(_tap(sheet, "Knife"))
            feedback.append(sheet.evaluate("waiting"))
            _tap(sheet, "Undo")
            theirs.append(_tap(bare, "Knife"))
    found = figures("tap_feedback", feedback[WARM_UP:]) | figures("tap_to_paint", ours[WARM_UP:])
    found["bare_paint_median_ms"] = statistics.median(theirs[WARM_UP:])
    return found | {"paint_ratio": found["tap_to_paint_median_ms"] / found["bare_paint_median_ms"]}


def slow_phone(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 750}, is_mobile=True)
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
    return page


@contextmanager
def _slowed(page: Page) -> Iterator[None]:
    """Only for its own tap. A slowed page keeps a core busy even while it has nothing to do."""
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
    yield
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    tools.detach()


def _tap(page: Page, name: str) -> float:
    """By the mouse, since a locator's click runs scripts of its own in the slowed page."""
    button = page.get_by_role("button", name=name)
    button.wait_for()
    page.wait_for_timeout(600)
    box = button.bounding_box()
    assert box
    page.evaluate(WATCH)
    with _slowed(page):
        page.wait_for_timeout(100)
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(500)
    return float(page.evaluate("result"))
