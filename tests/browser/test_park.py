"""A fight of twenty, run by thumb from a small phone, with the signal gone for half of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.thumb import Thumb


@pytest.fixture
def network(demo, relay):
    return relay(demo)


@pytest.fixture
def thumb(network, open_screen):
    device = PHONE | {"viewport": {"width": 360, "height": 740}}
    return Thumb(open_screen(network, device, "Storyteller").wait_until_live())


def hit(thumb, name, weapon):
    with thumb.screen.within_taps(2):
        thumb.pick(name)
        thumb.press(weapon, "#weapons")


def next_round(thumb, number):
    thumb.press("Next round")
    expect(thumb.page.locator("#moment .round")).to_contain_text(f"Round {number}")


def add(thumb, budget, way, name, last):
    with thumb.screen.within_taps(budget):
        thumb.press("Add…")
        thumb.press(way, "#dialog")
        thumb.screen.fill("Name", name)
        thumb.press(last, "#dialog")


def test_a_fight_of_twenty_goes_on_when_the_signal_is_lost(network, thumb, phone):
    with_a_signal(thumb)
    thumb.screen.wait_for_offline_dialogs()
    network.drop()
    with_none(thumb)
    phone.tap("I was hit")
    phone.choose("Fist")
    expect(phone.page.locator("#levels .bashing")).to_have_count(1)
    network.restore()
    once_it_is_back(thumb)
    assert thumb.screen.loads == 0


def with_a_signal(thumb):
    board = thumb.screen
    thumb.press("Won or tied")
    add(thumb, 4, "Minor NPCs", "Bane", "4")
    add(thumb, 4, "Walk-in", "Hunter", "Human")
    expect(thumb.page.locator("#cast li")).to_have_count(20)
    next_round(thumb, 4)
    hit(thumb, "Bane 1", "Gun")
    thumb.press("Pass")
    thumb.does(3, ["Echo"], "Pools", "Berserk", told="Goes into frenzy")
    hit(thumb, "Fomor 2", "Claws")
    next_round(thumb, 5)
    for state in ("Wounded", "Dying"):
        thumb.does(3, ["Hunter"], "Other hit", "5 aggravated", told=state)
    expect(board.row("Hunter")).to_contain_text("Dying")
    thumb.pick("Hunter")
    thumb.press("More")
    board.choose("Deathblow…")
    thumb.press("Deathblow", "#dialog")
    expect(board.row("Hunter")).to_contain_text("Death proposed")
    board.inspect("park-death")
    with board.within_taps(3):
        thumb.press("Confirm death…", "#questions")
        thumb.touch(board.dialog.get_by_label("Hunter dies"))
        thumb.press("Confirm death", "#dialog")
    expect(board.row("Hunter")).to_contain_text("Dead")
    board.inspect("park-live")


def with_none(thumb):
    board, page = thumb.screen, thumb.page
    hit(thumb, "Echo", "Gun")
    expect(board.row("Echo").locator(".pending")).to_contain_text("waiting")
    expect(board.row("Echo").locator(".grave").first).to_be_visible()
    hit(thumb, "Dov", "Knife")
    thumb.press("Pass")
    # The bar is drawn again once that tap counts as waiting.
    expect(page.locator("#order .predicted.acted")).to_be_attached()
    next_round(thumb, 6)
    add(thumb, 4, "Minor NPCs", "Guard", "2")
    hit(thumb, "Guard (1 of 2)", "Gun")
    next_round(thumb, 7)
    hit(thumb, "Bane 2", "Fire")
    expect(page.locator("#outbox")).to_contain_text("8 taps not sent yet")
    board.row("Echo").evaluate("row => row.scrollIntoView({ block: 'center' })")
    board.inspect("park-waiting")
    thumb.touch(page.locator("#outbox summary"))
    board.inspect("park-queue")
    thumb.touch(page.locator("#outbox summary"))


def once_it_is_back(thumb):
    board, page = thumb.screen, thumb.page
    expect(page.locator("#outbox")).to_be_hidden(timeout=30_000)
    expect(page.locator(".pending")).to_have_count(0)
    expect(page.locator("#moment .round")).to_contain_text("Round 7")
    expect(board.row("Guard 1").locator(".lethal")).to_have_count(2)
    expect(board.row("Bane 2").locator(".aggravated")).to_have_count(1)
    expect(page.locator("#cast li", has_text="Guard")).to_have_count(2)
    board.inspect("park-back")
