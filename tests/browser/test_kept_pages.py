"""Over HTTPS, a board or a sheet opens with no signal, for its own viewer alone."""

import re
import shutil
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.server import MANAGE
from tests.browser.conftest import LAPTOP, PHONE
from tests.process.visitor import Visitor, eventually
from tests.programs import Server

STORED = """async () => {
  const stored = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      stored[`${name} ${request.url}`] = await (await cache.match(request))?.text();
    }
  }
  return stored;
}"""


@pytest.fixture
def network(demo, relay):
    return relay(demo, "https")


def kept(screen):
    expect(screen.page.locator("html.kept")).to_be_attached()
    return screen


def stores(screen, words):
    """Whether they are in any address or page that the browser has kept, scripts aside."""
    stored = screen.page.evaluate(STORED).items()
    return any(words in f"{key} {text}" for key, text in stored if "/static/" not in key)


def expect_nothing_kept(screen, network, address):
    eventually(lambda: not stores(screen, "Ash"))
    network.refuse()
    for each in (address, "/"):
        screen.goto(each)
        expect(screen.page.get_by_role("heading")).to_have_text("No signal")
        expect(screen.page.locator(".tiles a")).to_have_count(0)
    network.restore()


def test_the_board_reloads_with_its_last_state_and_age_and_takes_taps(network, open_screen):
    board = kept(open_screen(network, LAPTOP, "Storyteller"))
    board.hit("Fomor 2", "Gun")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)
    newest = board.journal.locator("li").first.get_attribute("id")
    eventually(lambda: stores(board, newest))

    network.drop()
    board.page.clock.set_system_time(time.time() + 4 * 60)
    board.page.reload()
    expect(board.page.locator("#live")).to_have_text("Offline for 4 min")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)
    expect(board.journal.locator("li").first).to_have_id(newest)
    board.inspect("kept-board")
    for weapon in ("Fist", "Fire"):
        board.pick("Cinder")
        board.tap(weapon, board.page.locator("#weapons"))

    # Neither the wait nor the reload has made it any newer.
    network.refuse()
    board.page.on("dialog", lambda dialog: (board.faults.append(dialog.type), dialog.accept()))
    board.page.reload()
    expect(board.page.locator("#live")).to_have_text(re.compile("Offline for [45] min"))
    network.restore()
    board.wait_until_live()
    expect(board.journal.locator("li")).to_contain_text(["Fire", "Fist", "Gun"])
    expect(board.journal.locator("li").nth(2)).to_have_id(newest)


def test_the_home_screen_opens_her_sheet_whatever_else_answers(network, open_screen):
    phone = kept(open_screen(network, PHONE, "Player"))
    sheet = phone.page.url
    phone.tap("Resist Pain")
    expect(phone.page.locator("#pools")).to_contain_text("Willpower 3 of 4")
    eventually(lambda: stores(phone, "<b>3 of 4</b>"))
    start = phone.page.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href).then((reply) => reply.json())"
    )["start_url"]

    for cut in (
        network.drop,
        network.portal,
        lambda: network.portal("502 Bad Gateway"),
        lambda: network.portal("302 Found\r\nLocation: /wi-fi"),
        network.refuse,
    ):
        cut()
        phone.goto(start)
        expect(phone.page).to_have_url(sheet)
        expect(phone.page.locator("#live")).to_contain_text("Offline")
        expect(phone.page.locator("#pools")).to_contain_text("Willpower 3 of 4")
    assert not stores(phone, "Park Wi-Fi")

    phone.follow("History")
    expect(phone.page.get_by_role("heading")).to_have_text("No signal")
    phone.inspect("no-signal")
    phone.follow("Ash Runs-the-Ridge")
    expect(phone.page).to_have_url(sheet)

    network.restore()
    phone.goto(start)
    expect(phone.page.get_by_role("heading", name="Your characters")).to_be_visible()


def test_pages_go_as_someone_else_signs_in_and_on_signing_out(network, open_screen):
    screen = kept(open_screen(network, PHONE, "Player"))
    sheet = screen.page.url
    screen.goto(network.printed("Storyteller"))
    screen.tap("Run the fight")
    board = kept(screen.wait_until_live()).page.url
    assert stores(screen, urlsplit(board).path)
    assert not stores(screen, urlsplit(sheet).path + " ")

    # The sign-out arrives, but the browser never hears of it.
    screen.goto("/")
    network.drop_replies()
    screen.page.get_by_role("button", name="Sign out").click(no_wait_after=True)
    eventually(lambda: "POST /sign-out/" in network.passed)
    with screen.page.expect_event("load"):
        network.refuse()
    screen.goto(board)
    expect_nothing_kept(screen, network, board)


@pytest.mark.parametrize("learns_by", ["its open stream", "reconnecting", "reloading"])
def test_a_sheet_goes_on_learning_that_its_card_was_replaced(demo, network, open_screen, learns_by):
    phone = kept(open_screen(network, PHONE, "Player"))
    sheet = phone.page.url
    if learns_by == "reconnecting":
        network.refuse()
    elif learns_by == "reloading":
        phone.goto("/")
    assert stores(phone, "Ash")

    teller = Visitor(demo, "Storyteller")
    ash = urlsplit(sheet).path.replace("sheets", "characters")
    teller.post(f"{ash}card/replace/", headers=teller.csrf).raise_for_status()
    teller.close()
    network.restore()
    if learns_by == "reloading":
        phone.goto(sheet)
    expect(phone.page.locator("body")).to_contain_text("stops working when it is replaced")
    expect_nothing_kept(phone, network, sheet)


def test_a_portal_that_forbids_everything_takes_no_page_away(network, open_screen):
    phone = kept(open_screen(network, PHONE, "Player"))
    for _ in range(2):
        with phone.page.expect_response(lambda reply: reply.status == 403):
            network.portal("403 Forbidden")
    expect(phone.page.locator("#live")).to_contain_text("Offline")
    assert stores(phone, "Ash")


def next_release(folder):
    """A `scarbook` command with an imported module that leaves a mark."""
    for part in ("larp", "static", "templates"):
        shutil.copytree(MANAGE.parent / part, folder / part)
    with (folder / "static/js/page-cache.js").open("a") as script:
        script.write("document.documentElement.id = 'next-release';")
    command = folder / "scarbook"
    command.write_text(f"#!{sys.executable}\n{MANAGE.read_text()}")
    command.chmod(0o755)
    return str(command)


def test_a_new_release_takes_over_at_the_first_reload(demo, network, open_screen, tmp_path):
    phone = kept(open_screen(network, PHONE, "Player"))
    old = phone.page.evaluate("caches.keys()")
    demo.stop()
    command = next_release(tmp_path / "next")
    with Server(demo.log.parent, env=demo.env, installed=command) as network.server:
        phone.page.reload()
        expect(phone.page.locator("#next-release")).to_be_attached()
        kept(phone)
        eventually(lambda: not {*old} & {*phone.page.evaluate("caches.keys()")})
        network.refuse()
        phone.page.reload()
        expect(phone.page.locator("#live")).to_contain_text("Offline")
        expect(phone.page.locator("#next-release")).to_be_attached()


def test_imported_modules_are_kept_with_the_page(network, open_screen):
    phone = kept(open_screen(network, PHONE, "Player"))
    # Or the browser's own cache, which it may empty at any time, would answer for them.
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    network.refuse()
    phone.page.reload()
    expect(phone.page.locator("#live")).to_contain_text("Offline")
    # Only page-cache.js sets this class, and a page imports it.
    kept(phone)


def test_dialogs_open_after_a_reload_with_no_signal(network, open_screen):
    board = kept(open_screen(network, PHONE, "Storyteller"))
    # Only the dialogs have it. The page itself has their address.
    eventually(lambda: stores(board, "data-index"))
    network.drop()
    board.page.reload()
    board.wait_for_offline_dialogs()
    board.pick("Marta")
    board.tap("Heal")
    expect(board.dialog.get_by_role("heading").first).to_contain_text("Marta")
