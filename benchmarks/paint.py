"""From a tap on a slow phone until its own track is painted anew."""

import shutil
import sys

from django.conf import settings
from playwright.sync_api import sync_playwright

from benchmarks import seed
from benchmarks.room import figures
from benchmarks.server import Server

CPU_SLOWED = 4
NETWORK = {"latency": 40, "downloadThroughput": 200_000, "uploadThroughput": 100_000}
# A task queued from an animation frame runs once that frame has been painted.
WATCH = """() => { window.painted = new Promise((done) => {
  let tapped;
  addEventListener("click", (event) => (tapped = event.timeStamp), { capture: true, once: true });
  const after = () => setTimeout(() => done(performance.now() - tapped));
  const watcher = new MutationObserver(() => (watcher.disconnect(), requestAnimationFrame(after)));
  watcher.observe(document.getElementById("levels"), { subtree: true, attributes: true });
}) }"""


def measure(server: Server, quick: bool) -> dict[str, float]:
    if not (chromium := shutil.which("chromium")):
        print("Left out: paint, since Chromium is not installed.", file=sys.stderr)
        return {}
    her = seed.start_fight("paint", 60).cast[0]
    session, times = seed.player_session(her), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        phone = browser.new_context(viewport={"width": 390, "height": 750}, is_mobile=True)
        phone.add_cookies(
            [{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}]
        )
        page = phone.new_page()
        tools = phone.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
        page.goto(server.url + her.sheet_url)
        page.locator("#live[data-state=live]").wait_for()
        for _ in range(8 if quick else 20):
            page.get_by_role("button", name="I was hit").click()
            for button in ("Knife", "Undo"):
                page.wait_for_timeout(600)
                page.evaluate(WATCH)
                page.get_by_role("button", name=button).click()
                times.append(page.evaluate("painted"))
    return figures("tap_to_paint", times[::2])
