"""The phone's “I was hit”, which is on the page and is not a modal dialog."""

from playwright.sync_api import expect

from tests.browser.steps import commands_sent, middle


def test_it_opens_with_no_request_and_keeps_the_focus_as_a_dialog_would(phone):
    page, sent = phone.page, commands_sent(phone)
    opener = page.get_by_role("button", name="I was hit")
    opener.press("Enter")
    panel = page.get_by_role("dialog", name="I was hit")
    close = panel.get_by_role("button", name="Close")
    expect(close).to_be_focused()
    phone.inspect_dialog("own-hit")
    page.keyboard.press("Shift+Tab")
    expect(panel.get_by_role("button").last).to_be_focused()
    page.keyboard.press("Tab")
    expect(close).to_be_focused()
    page.touchscreen.tap(*middle(page.locator("h1")))
    panel.get_by_label("Weapon or cause").fill("Left over")
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(opener).to_be_focused()
    opener.press("Enter")
    expect(panel.get_by_label("Weapon or cause")).to_be_empty()
    assert sent == []


def test_it_credits_whoever_was_up_as_it_opened_and_lists_a_new_weapon(board, phone):
    phone.tap("I was hit")
    board.tap("Pass")
    expect(phone.page.locator("#order .up")).to_contain_text("Echo")
    sent = commands_sent(phone)
    phone.dialog.get_by_role("button", name="Knife").dblclick()
    expect(board.journal).to_contain_text("Knife: 1 lethal from Dov Greymantle")
    assert len(sent) == 1

    board.goto(board.page.url.partition("scenes/")[0] + "lists/weapons/")
    board.fill("Name", "Harpoon")
    board.fill("Lethal", "3")
    board.tap("Save")
    phone.tap("I was hit")
    expect(phone.dialog.get_by_role("button", name="Harpoon")).to_be_visible()
