import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE

BRENNA = "Brenna Stormcaller"


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_end_of_a_scene_warns_of_a_gifts_end_and_drops_its_marks(demo, open_screen, device):
    board = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    # It takes an action, and she has had hers.
    board.tap("Next round")
    expect(board.page.locator(".round")).to_contain_text("Round 4")
    board.pick(BRENNA)
    board.tap("Gift")
    board.choose("Luna’s Armor")
    board.dialog.get_by_label("1", exact=True).check()
    board.choose("Won")
    expect(board.journal).to_contain_text("+2 Healthy")
    board.pick(BRENNA)
    board.tap("More")
    board.choose("Set the track…")
    board.fill("Marks", "A" * 10)
    board.fill("Reason", "A long fight")
    board.choose("Set the track")
    expect(board.row(BRENNA).locator(".aggravated")).to_have_count(10)

    screen = open_screen(demo, device, "Storyteller").wait_until_live()
    screen.tap("Scene…")
    screen.choose("End the scene")
    expect(screen.dialog).to_contain_text(f"{BRENNA} will be dying")
    screen.dialog.get_by_label(f"{BRENNA} is then Wounded").check()
    screen.inspect_dialog(f"end-scene-{device['viewport']['width']}")
    screen.choose("End the scene")
    expect(board.journal).to_contain_text("Its wounds go with it: 2 aggravated")
