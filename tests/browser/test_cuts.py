"""Taps made while the network is cut, in each way that it can be."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.process.visitor import eventually

NONE_WAITING = "() => outbox.waiting().length === 0"


def posts(network):
    return [line for line in network.passed if line.startswith("POST")]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_taps_arrive_in_order_and_once_after_each_kind_of_cut(demo, relay, open_screen, scheme):
    network = relay(demo, scheme)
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
        board.page.wait_for_function("() => outbox.waiting().length === 3 && outbox.stalled()")
        if cut == network.drop_replies:
            eventually(lambda: posts(network))
        else:
            assert not posts(network)

        network.restore()
        board.page.wait_for_function(NONE_WAITING, timeout=30_000)
        for place, weapon in enumerate(("Fire", "Knife", "Fist")):
            expect(lines.nth(place)).to_contain_text(weapon)
            expect(lines.nth(place)).to_contain_text(name)
        expect(lines.nth(3)).to_have_id(newest)
    assert board.loads == 0
