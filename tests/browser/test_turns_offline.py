"""Turns that are passed with no signal, while the order changes behind the page's back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import from_scene_menu, open_queue, outbox


@pytest.fixture
def new_round(board):
    """Nobody has acted. The order is Gnaws-the-Moon, Ash, Brenna, Cinder and so on."""
    board.answer("Won or tied")
    board.tap("Next round")
    expect(board.page.locator(".round")).to_contain_text("Round 4")
    return board


def chips(board, standing):
    return board.page.locator(f"#order .{standing} button > span")


def press_pass(board, times):
    """Returns whose turns they were."""
    names = []
    for _ in range(times):
        names.append(chips(board, "up").inner_text())
        board.tap("Pass")
        expect(chips(board, "up")).not_to_have_text(names[-1])
    return names


def reconnect(board):
    board.page.context.set_offline(False)
    expect(outbox(board)).to_be_hidden()
    expect(board.page.locator("#order .predicted")).to_have_count(0)


def type_place(board, name, place):
    from_scene_menu(board, "Set initiative…")
    board.dialog.get_by_label(name).fill(place)
    board.choose("Save")


def test_three_passes_count_after_an_encounter_is_revealed(new_round):
    board = new_round
    board.tap("Add…")
    board.choose("Prepared")
    board.choose("Fomori and their guards")
    expect(board.row("Hired gun B")).to_be_attached()
    type_place(board, "Hired gun", "40")
    expect(chips(board, "up")).to_have_text("Hired gun ×2")

    board.page.context.set_offline(True)
    board.answer("Reveal them")
    names = press_pass(board, 3)
    reconnect(board)
    expect(chips(board, "acted")).to_have_text(names)
    expect(chips(board, "up")).to_contain_text("Brenna")


def test_passes_that_someone_else_pressed_too_are_listed_until_she_dismisses_them(
    demo, board, open_screen
):
    phone = open_screen(demo, PHONE, "Storyteller").wait_until_live()
    phone.page.context.set_offline(True)
    press_pass(phone, 3)
    press_pass(board, 2)
    # Long enough that she is no longer looking.
    phone.page.wait_for_timeout(1000)
    phone.page.context.set_offline(False)
    expect(chips(board, "up")).to_contain_text("Fomor")
    open_queue(phone)
    expect(outbox(phone).get_by_role("listitem")).to_have_text(
        [
            f"Not needed: Pass: {name}. That turn has already been passed on."
            for name in ("Dov", "Echo-of-Rain")
        ]
    )
    for name, device in (("phone", PHONE), ("laptop", LAPTOP)):
        phone.page.set_viewport_size(device["viewport"])
        phone.inspect(f"not-needed-{name}")
    phone.tap("OK", outbox(phone))
    expect(outbox(phone)).to_be_hidden()


def test_places_typed_with_no_signal_change_only_their_own_boxes(demo, board, open_screen):
    other = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    type_place(other, "Echo", "21")
    expect(board.page.locator("#order li", has_text="Echo")).to_contain_text("21")
    board.wait_for_offline_dialogs()
    board.page.context.set_offline(True)
    from_scene_menu(board, "Set initiative…")
    expect(board.dialog.get_by_label("Echo")).to_have_value("21")
    board.dialog.get_by_label("Echo").fill("")
    board.dialog.get_by_label("Marta").fill("30")
    board.choose("Save")
    for name, place in (("Marta", "31"), ("Jory", "25")):
        board.page.set_viewport_size(PHONE["viewport"])
        board.tap("Scene…")
        board.choose("Set initiative…")
        board.dialog.get_by_label(name).fill(place)
        board.choose("Save")

    for name, place in (("Jory", "40"), ("Brenna", "22")):
        type_place(other, name, place)
        expect(other.page.locator("#order li", has_text=name)).to_contain_text(place)
    board.page.context.set_offline(False)
    expect(outbox(board).locator("summary")).to_have_text("1 not applied")
    open_queue(board)
    expect(outbox(board)).to_contain_text("Silent Jory to 40")
    board.tap("Open", outbox(board))
    for name, device in (("phone", PHONE), ("laptop", LAPTOP)):
        board.page.set_viewport_size(device["viewport"])
        board.inspect_dialog(f"places-clash-{name}")
    board.choose("Save")
    expect(other.page.locator("#order li", has_text="Jory")).to_contain_text("25")
    from_scene_menu(other, "Set initiative…")
    for name, place in {"Echo": "", "Marta": "31", "Jory": "25", "Brenna": "22"}.items():
        expect(other.dialog.get_by_label(name)).to_have_value(place)


def test_prepared_foes_brought_in_with_no_signal_get_rows_turns_and_attacks(new_round):
    """The Dancer has 16, which comes between Gnaws-the-Moon and Ash."""
    board, weapons = new_round, new_round.page.locator("#weapons")
    board.wait_for_offline_dialogs()
    board.page.context.set_offline(True)
    board.tap("Add…")
    board.choose("Prepared")
    board.dialog.get_by_label("Stat block").select_option(label="Black Spiral Dancer")
    board.choose(re.compile(r"\b1\b"))
    board.tap("Add…")
    board.choose("Prepared")
    board.choose("Fomori and their guards")
    expect(outbox(board)).to_contain_text("Add to the scene (Black Spiral Dancer, ×1)")
    expect(weapons).not_to_contain_text("Tainted claws")

    assert press_pass(board, 1) == ["Gnaws-the-Moon"]
    board.pick("Cinder")
    expect(board.page.locator("#chosen")).to_have_text("Black Spiral Dancer hits Cinder")
    board.inspect("prepared-offline")
    board.page.keyboard.press("0")
    press_pass(board, 1)
    expect(weapons).not_to_contain_text("Tainted claws")
    board.pick("Hired gun (2 of 2)")
    board.tap("Fist", weapons)
    board.pick("Black Spiral Dancer")
    board.tap("Shift")
    board.dialog.get_by_label("At once, for 1 Rage").check()
    board.choose("Lupus")

    reconnect(board)
    expect(chips(board, "acted")).to_have_text(["Gnaws-the-Moon", "Dancer"])
    expect(chips(board, "up")).to_contain_text("Ash")
    expect(board.journal).to_contain_text("Tainted claws: 2 aggravated from Black Spiral Dancer")
    expect(board.journal).to_contain_text("Hired gun B Fist: 1 bashing")
    expect(board.row("Black Spiral Dancer")).to_contain_text("Lupus")
