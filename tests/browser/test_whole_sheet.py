"""Retests, weapons, conditions and Gifts that ask something, with a signal and without."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import cut, outbox


def tick(screen, name):
    screen.dialog.locator("label", has_text=name).first.click()


@pytest.mark.parametrize("signal", [True, False])
def test_she_spends_a_retest_and_a_social_trait_in_two_taps_each(demo, relay, open_screen, signal):
    network = relay(demo)
    ash = open_screen(network, PHONE, "Player").wait_until_live()
    if not signal:
        cut(network, ash)
    with ash.within_taps(4):
        ash.tap("Retests")
        ash.inspect_dialog("retests")
        ash.choose("Spend Melee")
        ash.tap("Social", ash.page.locator("#bids"))
        ash.choose("Lose a Social trait")
    network.restore()
    expect(ash.page.locator("#retests")).to_contain_text("Melee 1/2")
    expect(ash.page.locator("#bids")).to_contain_text("Social 3 of 4")

    with ash.within_taps(2):
        ash.page.get_by_text("The rest of the sheet").click()
        ash.tap("Fang dagger")
    # Seven traits, Crinos and the dagger's two, less a lost one and one for Bruised.
    expect(ash.page.locator(".first-total")).to_have_text("On a tie, say 15")
    expect(ash.page.locator("#rest")).to_contain_text("In hand · 1 aggravated")
    ash.inspect("rest-of-sheet")


@pytest.mark.parametrize("signal", [True, False])
def test_a_gift_takes_a_tap_more_each_for_its_target_x_and_test(demo, relay, open_screen, signal):
    network = relay(demo)
    board = open_screen(network, LAPTOP, "Storyteller").wait_until_live()
    if not signal:
        cut(network, board)
    with board.within_taps(3 + 3):
        board.pick("Silent Jory")
        board.tap("Gift")
        board.inspect_dialog("gifts")
        board.choose("Paralyzing Stare")
        tick(board, "Fomor 2")
        board.dialog.get_by_label("2", exact=True).check()
        board.inspect_dialog("gift-asks")
        board.choose("Won")
    with board.within_taps(3 + 3):
        board.pick("Echo-of-Rain")
        board.tap("Gift")
        board.choose("Odious Aroma")
        tick(board, "Fomor 3")
        tick(board, "Fomor 5")
        board.choose("Use it")
    if not signal:
        expect(outbox(board)).to_contain_text("Paralyzing Stare (on Fomor 2, X 2, Won)")
        expect(outbox(board)).to_contain_text("Odious Aroma (on Fomor 3, Fomor 5)")
    network.restore()
    expect(board.row("Fomor 2")).to_contain_text("frozen")
    expect(board.row("Fomor 5")).to_contain_text("Odious Aroma")
    expect(board.journal).to_contain_text("Spends 1 Gnosis, 4 left")
    board.inspect("gifts-running")


def test_a_running_gift_says_so_on_its_button_and_before_it_is_paid_for_again(demo, open_screen):
    ash = open_screen(demo, PHONE, "Player").wait_until_live()
    gift = ash.page.locator("#powers button", has_text="Resist Pain")
    with ash.within_taps(1):
        gift.click()
    expect(gift).to_contain_text("Running · 1 Willpower")
    gift.click(delay=500)
    expect(ash.dialog).to_contain_text("running already")
    expect(ash.page.locator("#pools")).to_contain_text("Willpower 3 of 4")
    ash.inspect_dialog("gift-renewal")
    ash.choose("Renew it")
    expect(ash.page.locator("#pools")).to_contain_text("Willpower 2 of 4")


def test_a_condition_for_some_rounds_is_four_taps_and_its_name(demo, open_screen):
    board = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    with board.within_taps(4):
        board.pick("Fomor 2")
        board.tap("More")
        board.choose("Add a condition")
        board.page.keyboard.type("pinned under the wreck of the second tanker")
        board.inspect_dialog("condition")
        board.choose("2")
    expect(board.row("Fomor 2")).to_contain_text("of the second tanker until end of round 4")
