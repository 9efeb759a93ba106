"""Declarations on the board's rows, and the storyteller's pass through her foes."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import (
    add_minor_npcs,
    cut,
    from_scene_menu,
    other_hit,
    outbox,
    start_scene,
)
from tests.browser.thumb import Thumb

PACK = ["Ash", "Brenna", "Dov", "Silent Jory"]
FOES = [f"Bane {number}" for number in range(1, 9)]


def row(screen, name):
    """By its own name, since another's may name her as a target."""
    return screen.page.locator("#cast li", has=screen.page.locator(".who", has_text=name))


def says(screen, name):
    return row(screen, name).locator(".declared")


def open_the_fight(board):
    board.goto(board.page.url.split("scenes/")[0])
    start_scene(board, "The tunnel")
    board.tap("Add…")
    for name in PACK:
        board.dialog.get_by_role("checkbox", name=name).check()
    board.dialog.get_by_role("button", name="Add", exact=True).click()
    expect(board.row(PACK[-1])).to_be_attached()
    add_minor_npcs(board, "Bane", 8)
    board.tap("Start fight")
    expect(board.page.locator("#declare")).to_contain_text("0 of 4 have declared")


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone with no signal"])
def test_eight_foes_in_nine_taps_and_the_same_again_in_one(demo, relay, open_screen, device):
    board = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    open_the_fight(board)
    network = relay(demo)
    screen = open_screen(network, device, "Storyteller")
    screen.goto(board.page.url.replace(board.origin, screen.origin))
    screen.wait_until_live()
    thumb, page, waits = Thumb(screen), screen.page, ", waiting" * (device is PHONE)
    press = thumb.touch if device is PHONE else lambda target: target.click()
    if device is PHONE:
        cut(network, screen)

    aims = dict(zip(FOES, PACK * 2, strict=True))
    with screen.within_taps(9):
        press(page.locator("#declare"))
        screen.inspect("declaring")
        assert device is LAPTOP or thumb.faults() == []
        for foe, target in aims.items():
            expect(page.locator("#declarers")).to_have_text(f"{foe}:")
            press(row(screen, target).locator("label"))
    expect(page.locator("#declaring")).to_be_hidden()
    expect(page.locator("#cast :checked")).to_have_count(0)
    expect(says(screen, "Bane 2")).to_have_text(f"→ Brenna{waits}")
    expect(row(screen, "Dov")).to_contain_text("2 attackers")

    press(page.get_by_role("button", name="Next round"))
    expect(says(screen, "Bane 2")).to_have_count(0)
    place = page.locator("#declare").bounding_box()
    with screen.within_taps(1):
        press(page.locator("#same-again"))
    expect(says(screen, "Bane 2")).to_have_text(f"→ Brenna{waits}")
    expect(page.locator("#same-again")).to_be_hidden()
    assert page.locator("#declare").bounding_box() == place

    network.restore()
    expect(outbox(screen)).to_be_hidden(timeout=15_000)
    expect(board.page.locator("#moment")).to_contain_text("Round 2")
    for foe, target in aims.items():
        expect(says(board, foe)).to_contain_text(target.split()[-1])


def test_several_share_a_target_and_their_rows_follow_her(board):
    open_the_fight(board)
    with board.within_taps(3):
        board.tap("Declare")
        board.tap("All 8")
        row(board, "Jory").locator("label").click()
    expect(row(board, "Jory")).to_contain_text("8 attackers")
    other_hit(board, "Silent Jory", "5 aggravated")
    other_hit(board, "Silent Jory", "5 aggravated")
    expect(says(board, "Bane 8")).to_have_text("needs a new target")
    board.tap("Undo", board.journal)
    expect(says(board, "Bane 8")).to_contain_text("Jory")
    other_hit(board, "Silent Jory", "5 aggravated")
    board.answer("Don’t heal")
    expect(says(board, "Jory")).to_have_count(0)
    expect(board.page.locator("#declare")).to_contain_text("0 of 3 have declared")


def test_by_keyboard_she_declares_a_gift_defending_and_words_for_those_she_chose(board):
    open_the_fight(board)
    from_scene_menu(board, "Switch challenges on")
    expect(board.page.locator("#challenge-terms")).to_be_attached()
    page, keys = board.page, board.page.keyboard
    row(board, "Ash").locator("input").press("Space")
    keys.press("T")
    page.get_by_label("Another attack, or a power").select_option(label="Falling Touch")
    row(board, "Bane 3").locator("input").press("Space")
    expect(says(board, "Ash")).to_have_text("Falling Touch → Bane 3")
    expect(page.locator("#challenge [aria-pressed=true]")).to_contain_text("Falling Touch")

    for name in ("Brenna", "Dov"):
        row(board, name).locator("input").press("Space")
    keys.press("T")
    expect(page.locator("#declarers")).to_have_text("All 2:")
    page.locator("#declaring-who button").first.press("Enter")
    keys.press("E")
    page.get_by_label("Or describe it").fill("<b>howls</b>")
    keys.press("Enter")
    expect(says(board, "Brenna")).to_have_text("defends")
    expect(says(board, "Dov")).to_have_text("<b>howls</b>")
    expect(says(board, "Jory")).to_have_text("has not declared")
    expect(page.locator("#declare")).to_contain_text("3 of 4 have declared")

    keys.press("T")
    expect(page.locator("#declarers")).to_have_text("Bane 1:")
    keys.press("Escape")
    expect(page.locator("#declaring")).to_be_hidden()


def test_one_that_arrives_after_its_round_is_dropped_in_her_sight(board, demo, relay, open_screen):
    network = relay(demo)
    screen = open_screen(network, PHONE, "Storyteller").wait_until_live()
    cut(network, screen)
    screen.page.locator("#declare").tap()
    screen.page.locator("#declaring-defends").tap()
    board.tap("Next round")
    expect(board.page.locator("#moment")).to_contain_text("Round 4")
    # It has been held up only once it is a second old.
    screen.page.wait_for_timeout(1000)
    network.restore()
    expect(screen.toast).to_contain_text("The declaration was dropped.", timeout=15_000)
    expect(outbox(screen)).to_contain_text("Declare (defends)")
    expect(screen.page.locator("#cast")).not_to_contain_text("defends")
