import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_she_hears_of_a_change_to_the_same_value_and_saves_again(demo, open_screen, device):
    mine = open_screen(demo, device, "Storyteller")
    size, board = device["viewport"]["width"], mine.page.url
    gun = f"{board.partition('scenes/')[0]}lists/weapons/?name=Gun"
    theirs = mine.page.context.new_page()
    for page, lethal in ((mine.page, "4"), (theirs, "3")):
        page.goto(gun)
        page.locator("[name=lethal]").fill(lethal)
    theirs.get_by_role("button", name="Save").click()
    expect(theirs.locator("main")).to_contain_text("3 lethal")

    mine.tap("Save")
    expect(mine.page.locator(".notice.error")).to_contain_text("“3”")
    expect(mine.page.locator("[name=lethal]")).to_have_value("4")
    mine.inspect(f"conflict-{size}")
    mine.tap("Save")
    expect(mine.page.locator("main")).to_contain_text("4 lethal")
