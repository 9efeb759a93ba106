"""Waiting taps outlast a killed browser, full storage, an upgrade and a change of address."""

import json
import os
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import quote, urlencode
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.conftest import ARGUMENTS, PHONE, chromium_path
from tests.browser.screen import Screen
from tests.browser.steps import commands_sent, open_queue, outbox, stored_taps
from tests.process.visitor import eventually

BATCHES, TAPS = 5, 200
SPEND_AND_REGAIN = ["Will −1", "Will +1"] * 5
PRESS = """([name, ...labels]) => {
  const rows = [...document.querySelectorAll("#cast li")];
  for (const label of labels) {
    rows.find((row) => row.textContent.includes(name)).querySelector("input").click();
    document.querySelector(`[form=tap][data-label="${label}"]`).click();
  }
}"""


@contextmanager
def killed_afterwards(browser, profile):
    """A browser of its own, which is given no chance to write anything as it goes."""
    port_file = profile / "DevToolsActivePort"
    port_file.unlink(missing_ok=True)
    options = (
        "--headless",
        "--no-sandbox",
        "--remote-debugging-port=0",
        f"--user-data-dir={profile}",
    )
    command = [chromium_path(), *ARGUMENTS, *options]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            eventually(lambda: port_file.exists() and port_file.read_text())
            port = port_file.read_text().split()[0]
            yield browser.browser_type.connect_over_cdp(f"http://127.0.0.1:{port}").contexts[0]
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def two_boards(context, network):
    """Once both tabs have had the chance to send what is stored, from a page that draws little."""
    tabs = one, _ = [Screen(context.new_page(), "", []) for _ in range(2)]
    one.goto(network.printed("Storyteller"))
    one.tap("Run the fight")
    board = one.wait_until_live().page.url
    for tab in tabs:
        tab.goto(board.partition("scenes/")[0] + "house-rules/")
    if stored_taps(one):
        expect(outbox(one).filter(has_text="not sent yet")).to_be_hidden(timeout=120_000)
    eventually(lambda: not stored_taps(one))
    for tab in tabs:
        tab.goto(board)
        tab.wait_until_live()
    return tabs


def test_five_batches_from_two_tabs_apply_once_though_the_browser_is_killed_after_each(
    browser, demo, relay, tmp_path
):
    network, profile, made = relay(demo), tmp_path / "profile", []
    for _ in range(BATCHES):
        with killed_afterwards(browser, profile) as context:
            one, other = two_boards(context, network)
            network.refuse()
            one.page.evaluate(PRESS, ["Cinder", "Gun"])
            other.tap("Undo", outbox(other))
            expect(outbox(one)).to_be_hidden()
            # Her Willpower is full, so a regain that overtook its spend would be refused.
            for _ in range(TAPS // 10):
                one.page.evaluate(PRESS, ["Cinder", *SPEND_AND_REGAIN[:5]])
                other.page.evaluate(PRESS, ["Cinder", *SPEND_AND_REGAIN[5:]])
            for tab in (one, other):
                expect(outbox(tab)).to_contain_text(f"{TAPS} taps not sent yet")
            made += [tap["key"][0] for tap in stored_taps(one)]
        network.restore()
    with killed_afterwards(browser, profile) as context:
        one, _ = two_boards(context, network)
        expect(one.row("Cinder").locator(".lethal")).to_have_count(0)

    with closing(sqlite3.connect(tmp_path / "data" / "scarbook.sqlite3")) as database:
        saved = [key for (key,) in database.execute("SELECT key FROM larp_entry ORDER BY id")]
    assert len(set(made)) == BATCHES * TAPS
    assert saved[-len(made) :] == made


def test_with_storage_full_the_page_says_so_and_its_taps_still_go(demo, relay, open_screen):
    network = relay(demo)
    phone = open_screen(network, PHONE)
    tools = phone.page.context.new_cdp_session(phone.page)
    phone.goto(network.printed("Player"))
    tools.send("Storage.overrideQuotaForOrigin", {"origin": phone.origin, "quotaSize": 1})
    phone.tap("Play")
    phone.wait_until_live()
    network.refuse()
    phone.tap("Resist Pain")
    expect(outbox(phone)).to_contain_text("Not stored")
    open_queue(phone)
    phone.inspect("storage-full")
    network.restore()
    expect(phone.page.locator("#pools")).to_contain_text("Willpower 3 of 4")
    expect(outbox(phone)).to_be_hidden()


def gun_at(board, name):
    """A tap as format version 2 stored it."""
    fields = board.page.evaluate("Object.fromEntries(new FormData(document.forms.tap))")
    target = board.row(name).locator("input").get_attribute("value")
    fields |= {"key": uuid4().hex, "action": "hit", "preset": "Gun", "target": target}
    return {
        "url": board.page.locator("#tap").get_attribute("action"),
        **{name: fields[name] for name in ("key", "member")},
        "body": urlencode(fields),
        "held": True,
        "label": f"Gun: {name}",
        "brief": "2 lethal",
        "made": board.page.evaluate("Date.now()"),
    }


def test_taps_that_format_version_2_stored_are_sent_once(board):
    stored = json.dumps([gun_at(board, "Fomor 2"), gun_at(board, "Cinder")])
    board.page.evaluate("(taps) => localStorage.setItem('scarbook-outbox', taps)", stored)
    board.page.reload()
    for name in ("Fomor 2", "Cinder"):
        expect(board.row(name).locator(".lethal")).to_have_count(2)
    eventually(lambda: not stored_taps(board))
    assert board.page.evaluate("localStorage.getItem('scarbook-outbox')") is None


def test_taps_are_taken_to_a_new_address_and_go_once_their_maker_agrees(demo, relay, open_screen):
    network = relay(demo)
    old = open_screen(network, PHONE, "Storyteller").wait_until_live()
    network.refuse()
    for name in ("Fomor 2", "Cinder"):
        old.page.evaluate(PRESS, [name, "Gun"])
    expect(old.page.locator("#live")).to_contain_text("Offline")
    expect(old.page.locator("#new-address")).to_be_hidden()
    old.page.clock.set_system_time(old.page.evaluate("Date.now() / 1000") + 60)
    old.fill("New address", f"hotspot.test:{demo.port}")
    old.inspect("new-address")
    with old.page.context.expect_page() as opened:
        old.tap("Move unsent taps there")
    new = Screen(opened.value, f"http://hotspot.test:{demo.port}", old.faults)
    offered = new.page.locator("#hand-over")
    expect(offered.get_by_role("listitem")).to_have_text(["Gun: Fomor 2", "Gun: Cinder"])
    expect(offered.get_by_role("button")).to_have_text(["Discard"])
    new.inspect("handed-over-signed-out")

    sent = commands_sent(new)
    new.goto(demo.printed("Storyteller").replace("127.0.0.1", "hotspot.test"))
    new.tap("Run the fight")
    new.wait_until_live().inspect("handed-over")
    assert not any("action" in each for each in sent)
    new.tap("Send them")
    expect(new.row("Cinder").locator(".lethal")).to_have_count(2)
    expect(offered).to_be_hidden()

    network.restore()
    old.wait_until_live().inspect("handed-over-at-the-old-address")
    old.tap("Send them")
    eventually(lambda: not stored_taps(old))
    old.hit("Fomor 2", "Fist")
    expect(new.row("Fomor 2").locator(".track i:not([class=''])")).to_have_count(3)


def test_a_link_that_someone_else_made_offers_nothing_to_send(board):
    crafted = json.dumps({"proof": "0" * 32, "taps": [gun_at(board, "Fomor 2")]})
    sent, address = commands_sent(board), board.page.url
    board.goto("/")
    board.goto(f"{address}#taps={quote(crafted)}")
    offered = board.wait_until_live().page.locator("#hand-over")
    expect(offered.get_by_role("button")).to_have_text(["Discard"])
    board.page.on("dialog", lambda question: question.accept())
    board.tap("Discard")
    eventually(lambda: not stored_taps(board))
    assert sent == []
