"""A short fight between a board and a phone, over plain HTTP."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.engines import drivers
from tests.engines.window import LAPTOP, PHONE


def test_a_short_fight_with_a_lost_signal_and_back(open_window):
    board, phone = open_window("Storyteller", LAPTOP), open_window("Player", PHONE)
    board.find("#live", "Live")
    board.hit("Ash", "Fire")
    phone.expect_track("#levels", "", "LLAAA")
    board.press("Won or tied")
    board.until_gone("#questions .question")
    board.inspect("board")

    for window in (board, phone):
        window.find("html.has-offline-dialogs")
        window.network.refuse()
        window.find("#live", "Offline")
    board.hit("Fomor 2", "Gun")
    board.press_later("Fomor 3", "#cast label")
    board.press("Other hit")
    board.press("3", "#dialog .quick-row button")
    board.find("#outbox", "2 taps not sent yet")
    phone.press("I was hit")
    phone.press_later("Fist", "#hit button")
    phone.find(".pending", "waiting")
    phone.inspect("phone-waiting")
    for window in (board, phone):
        window.network.restore()
        window.until_gone("#outbox summary")
    board.expect_track("#cast li", "Fomor 2", "LL")
    board.expect_track("#cast li", "Fomor 3", "BBB")
    phone.expect_track("#levels", "", "LLAAAB")

    board.press("Scene…")
    board.press_later("Scar log", "#dialog a")
    board.find("h1", "Scar log")
    phone.press("I was hit")
    phone.press_later("Fist", "#hit button")
    phone.expect_track("#levels", "", "LLAAABB")
    board.driver.back()
    board.expect_track("#cast li", "Ash", "LLAAABB")
    board.hit("Fomor 2", "Gun")
    board.expect_track("#cast li", "Fomor 2", "LLLL")

    board.resize(*PHONE)
    board.press_later("Brenna", "#cast label")
    board.find("#weapons button", "Gun")
    board.inspect("board-on-a-phone")


@pytest.mark.parametrize("engine", [drivers.firefox], ids=["firefox"])
def test_tabs_opened_in_the_background_leave_the_connections_to_the_one_in_sight(open_window):
    desk = open_window("Storyteller", LAPTOP)
    desk.press("Scene…")
    desk.press_later("Tonight", "#dialog a")
    for _ in range(7):
        link = desk.find("a", "Ambush at the quarry")
        ActionChains(desk.driver).key_down(Keys.CONTROL).click(link).key_up(Keys.CONTROL).perform()
    board = f"GET {link.get_dom_attribute('href')}"
    desk.until(lambda: desk.network.passed.count(board) == 8, "a tab never loaded")
    desk.press_later("Roster", "a")
    desk.find("#live", "Live")
    desk.driver.switch_to.window(desk.driver.window_handles[-1])
    desk.find("#live", "Live")
