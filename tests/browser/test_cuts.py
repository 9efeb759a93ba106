"""Taps made while the network is cut, in each way that it can be."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import outbox
from tests.process.visitor import eventually


def posts(network):
    return [line for line in network.passed if line.endswith("/commands/")]


def test_taps_arrive_in_order_and_once_after_each_kind_of_cut(demo, relay, open_screen):
    network = relay(demo)
    board = open_screen(network, LAPTOP, "Storyteller").wait_until_live()
    lines = board.journal.locator("li")
    for cut, name in (
        (network.refuse, "Fomor 2"),
        (network.drop, "Cinder"),
        (network.drop_replies, "Dov"),
    ):
        newest = lines.first.get_attribute("id")
        network.passed.clear()
        cut()
        for weapon in ("Fist", "Knife", "Fire"):
            board.pick(name)
            board.tap(weapon, board.page.locator("#weapons"))
        expect(outbox(board)).to_contain_text("3 taps not sent yet")
        if cut == network.drop_replies:
            eventually(lambda: posts(network))
        else:
            assert not posts(network)

        network.restore()
        expect(outbox(board)).to_be_hidden(timeout=30_000)
        for place, weapon in enumerate(("Fire", "Knife", "Fist")):
            expect(lines.nth(place)).to_contain_text(weapon)
            expect(lines.nth(place)).to_contain_text(name)
        expect(lines.nth(3)).to_have_id(newest)
    assert board.loads == 0
