"""From an empty installation to a first scene, by pressing whatever is gold."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import check_in, make_account

ROSTER = """Name;Player;Pack;Tribe;NPC
Ash;Dana;Ridge Runners;Get of Fenris;yes
Brenna;Kim;ridge runners;Fianna;yes
Old Crow;;;Uktena;yes
"""


@pytest.mark.parametrize("size", ["laptop", "phone"])
def test_gold_leads_from_an_empty_chronicle_to_a_scene(serve, open_screen, size):
    server, device = serve(), {"laptop": LAPTOP, "phone": PHONE}[size]
    head = open_screen(server, device)
    gold, ticks = head.page.locator("main .primary"), head.page.get_by_role("img", name="Done")
    head.goto(server.printed("Set up"))
    make_account(head, "head", "Create the account")
    head.follow("New chronicle")
    head.fill("Name", "Sept of the Stone Owl")
    head.tap("Create chronicle")
    expect(gold).to_have_text("Import a file")
    expect(head.page.get_by_text("Needs an answer")).to_be_hidden()
    head.inspect(f"first-steps-{size}")

    gold.click()
    head.fill("Or paste cells, with their headings", ROSTER)
    head.tap("Preview")
    head.tap("Import the ticked")
    head.fill("Find a name", "ridge")
    head.page.keyboard.press("Enter")
    head.tap("Tick all shown")
    head.fill("Find a name", "")
    head.inspect(f"who-plays-{size}")
    gold.click()
    expect(head.page.locator("main")).to_contain_text("Players now play 2 characters")

    expect(ticks).to_have_count(1)
    gold.click()
    head.follow("Show these 2 cards")
    code = head.page.locator(".cards li", has_text="Ash").locator("code").inner_text()
    head.inspect(f"first-cards-{size}")
    with head.page.expect_response("**/cards/"):
        head.page.pdf()
    head.follow("Back to first steps")

    expect(ticks).to_have_count(2)
    gold.click()
    head.inspect(f"first-check-in-{size}")
    head.follow("Back to first steps")
    head.wait_until_live()
    head.fill("New scene", "The quarry")
    check_in(open_screen(server, PHONE), code)
    expect(ticks).to_have_count(3)
    expect(gold).to_have_text("Start scene")
    head.inspect(f"first-steps-ticked-{size}")

    watcher = open_screen(server, device, storage_state=head.page.context.storage_state())
    watcher.goto(head.page.url)
    watcher.wait_until_live()
    gold.click()
    expect(watcher.page.locator("main .primary")).to_have_text("Open the scene")
    expect(watcher.page.get_by_text("Needs an answer")).to_be_hidden()
    watcher.inspect(f"first-steps-done-{size}")
    head.wait_until_live()
    head.tap("Add…")
    head.choose("Ridge Runners")
    expect(watcher.page.get_by_text("First steps")).to_have_count(0)
    expect(watcher.page.get_by_text("Needs an answer")).to_be_visible()


def test_the_form_takes_the_words_of_the_kind_that_is_chosen(board):
    board.goto(board.page.url.partition("scenes/")[0] + "characters/new/")
    board.fill("Tribe", "Toreador")
    board.page.get_by_label("Kind").select_option("vampire")
    expect(board.page.get_by_label("Clan")).to_have_value("Toreador")
    expect(board.page.get_by_label("Coterie")).to_be_visible()
    expect(board.page.get_by_label("Auspice")).to_be_hidden()
    board.inspect("vampire-form")
    board.page.get_by_label("Kind").select_option("shifter")
    expect(board.page.get_by_label("Pack")).to_be_visible()
