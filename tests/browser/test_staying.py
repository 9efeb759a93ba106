"""A page that stays open: through a stray reload, a long fight, and the phone's own sleep."""

import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.bare_tab import BareTab
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import from_scene_menu, outbox
from tests.process.visitor import eventually

# A headless browser has no screen to keep awake, and never hides a page.
WAKE_LOCK = """
const locks = [];
window.awake = () => locks.filter((lock) => !lock.released).length;
navigator.wakeLock.request = async () => {
  locks.push({ released: false, release() { this.released = true; } });
  return locks.at(-1);
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) locks.forEach((lock) => lock.release());
  document.dispatchEvent(new Event("visibilitychange"));
};"""
COUNTDOWN = "document.querySelector('#cast time[data-until]')"
READING = f"[{COUNTDOWN}.textContent, ({COUNTDOWN}.dataset.until - Date.now()) / 1000]"
# As the tab wakes, and whenever the countdown changes.
WATCH = f"""{{
  const read = () => readings.push({READING});
  window.readings = [];
  document.addEventListener("resume", () => (read(), (window.resumed = true)));
  new MutationObserver(read).observe({COUNTDOWN}, {{ childList: true }});
}}"""
STATE = "document.getElementById('live').dataset.state"
FAST_SECONDS = 3600
WRONG_CLOCK = f"{{ const now = Date.now; Date.now = () => now() + {FAST_SECONDS * 1000}; }}"


def test_over_plain_http_leaving_with_taps_waiting_asks_first(demo, relay, open_screen):
    network = relay(demo)
    phone = open_screen(network, PHONE, "Player").wait_until_live()
    expect(phone.page.locator("html")).to_have_css("overscroll-behavior-y", "none")
    asked = []
    phone.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))

    network.refuse()
    phone.tap("Resist Pain")
    expect(outbox(phone)).to_contain_text("1 tap not sent yet")
    with phone.page.expect_event("dialog"):
        phone.page.evaluate("setTimeout(() => location.reload())")
    network.restore()
    expect(phone.page.locator("#pools")).to_contain_text("Willpower 3 of 4")
    expect(outbox(phone)).to_be_hidden()
    assert phone.loads == 0

    phone.page.reload()
    assert asked == ["beforeunload"]


def test_screens_stay_awake_for_as_long_as_the_fight_lasts(demo, relay, open_screen):
    network = relay(demo, "https")
    board = open_screen(network, LAPTOP, "Storyteller")
    phone = open_screen(network, PHONE, "Player")

    def expect_locks(count, *screens):
        for screen in screens:
            screen.page.wait_for_function(f"() => awake() === {count}")

    for screen in (board, phone):
        screen.page.add_init_script(WAKE_LOCK)
        screen.page.reload()
        expect_locks(1, screen)
        screen.page.evaluate("hide(true), hide(false)")
        expect_locks(1, screen)
    from_scene_menu(board, "End fight")
    expect_locks(0, board, phone)

    network.refuse()
    board.tap("Start fight")
    expect_locks(1, board)
    network.restore()
    expect_locks(1, phone, board)


def expect_right(readings, clock_is_fast_by=0):
    for text, seconds_left in readings:
        minutes, seconds = map(int, text.split(":"))
        assert 60 * minutes + seconds == pytest.approx(seconds_left + clock_is_fast_by, abs=3)


def test_a_countdown_is_right_on_waking_and_after_a_reload(demo, relay, open_screen):
    network = relay(demo, "https")
    board = open_screen(network, LAPTOP, "Storyteller")
    board.page.add_init_script(WRONG_CLOCK)
    board.goto("/")
    board.follow("Night on the Docks")
    board.follow("The bonded warehouse")
    board.wait_until_live().tap("Run")
    expect(board.page.locator("html.kept #cast time[data-until]").first).to_be_attached()
    laptop = board.page.context.new_cdp_session(board.page)
    laptop.send("Debugger.enable")

    # A phone hides its tab and freezes it. A laptop's lid stops one that is still in sight.
    with closing(BareTab(board)) as phone:
        eventually(lambda: phone.evaluate(STATE) == "live")
        for tab in (phone, board.page):
            tab.evaluate(WATCH)
        phone.send("Page.setWebLifecycleState", state="frozen")
        laptop.send("Debugger.pause")
        # A heartbeat arrives and goes unread, and then the signal goes.
        time.sleep(3.5)
        network.drop()
        time.sleep(5)
        phone.send("Page.setWebLifecycleState", state="active")
        laptop.send("Debugger.disable")

        assert phone.evaluate(f"[window.resumed, {STATE}]") == [True, "offline"]
        expect_right(phone.evaluate("readings"))
    seen = board.page.evaluate("readings.length")
    board.page.wait_for_function(f"() => readings.length > {seen + 1}")
    assert board.page.evaluate(STATE) == "offline"
    expect_right(board.page.evaluate("readings"), FAST_SECONDS)

    network.refuse()
    board.page.reload()
    expect_right([board.page.evaluate(READING)], FAST_SECONDS)
