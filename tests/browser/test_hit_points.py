"""The four examples of the hit-point rules, played from the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


@pytest.fixture
def referee(board):
    board.goto("/")
    board.follow("Night on the Docks")
    board.fill("New scene", "The alley")
    board.tap("Start scene")
    return board.wait_until_live()


def walk_in(referee, name, kind):
    referee.tap("Add…")
    referee.choose("Walk-in")
    referee.fill("Name", name)
    referee.choose(kind)
    return referee.row(name)


def treat(referee, name, skill):
    referee.pick(name)
    referee.tap("Treat")
    referee.dialog.get_by_role("button", name=skill, exact=True).click()


def later(referee, time):
    referee.tap("Later…")
    referee.fill("How long", time)
    referee.choose("Let time pass")


def test_a_vital_wound_with_and_without_first_aid(referee):
    alone, helped = (walk_in(referee, name, "1 HP") for name in ("Fleeing", "Helped"))
    referee.tap("Pause")
    referee.pick("Fleeing", "Helped")
    referee.tap("Other hit…")
    referee.dialog.get_by_label("Vital", exact=True).check()
    referee.dialog.get_by_label("Close range").check()
    referee.choose("Handgun")
    expect(alone).to_contain_text("−2 HP unconscious")

    treat(referee, "Helped", "First Aid")
    referee.answer("It helps")
    expect(helped).to_contain_text("−1 HP")

    later(referee, "45 minutes")
    expect(alone).to_contain_text("Death proposed")
    expect(helped).to_contain_text("magic hour 15:00")
    later(referee, "15 minutes")
    expect(referee.questions).to_contain_text("Helped had no surgery within the magic hour")


def test_a_shoulder_wound_a_tough_man_and_an_explosion(referee):
    scholar, sergeant = walk_in(referee, "Scholar", "1 HP"), walk_in(referee, "Sergeant", "10 HP")
    tough = walk_in(referee, "Tough", "10 HP")
    referee.pick("Tough")
    referee.tap("More")
    referee.follow("Edit the sheet")
    referee.fill("Maximum HP", "9")
    referee.tap("Save")
    referee.follow("Board")
    referee.wait_until_live()

    referee.hit("Scholar", "Handgun")
    expect(scholar).to_contain_text("−1 HP unconscious")
    treat(referee, "Scholar", "First Aid")
    expect(scholar).to_contain_text("0 HP unconscious impaired stable")
    treat(referee, "Scholar", "Advanced First Aid")
    expect(scholar).not_to_contain_text("unconscious")

    for name, amount, weapon in (("Tough", "3", "Handgun"), ("Sergeant", "7", "Explosive")):
        referee.pick(name)
        referee.tap("Other hit…")
        referee.fill("HP", amount)
        referee.choose(weapon)
    expect(tough).to_contain_text("6 HP bleeding")
    expect(sergeant).to_contain_text("impaired")
    expect(tough).not_to_contain_text("impaired")
    for name in ("Tough", "Sergeant"):
        treat(referee, name, "First Aid")
    expect(tough).to_contain_text("7 HP stable")
    expect(sergeant).to_contain_text("4 HP impaired stable")


def test_a_phone_with_a_wrong_clock_counts_down_and_bleeds_untouched(demo, board, open_screen):
    board.goto("/")
    board.follow("Night on the Docks")
    board.follow("Roster")
    board.follow("Player cards")
    code = board.page.locator(".cards li", has_text="Big Tam").locator("code").inner_text()
    phone = open_screen(demo, PHONE)
    phone.page.clock.set_system_time("2001-02-03T04:05:06")
    phone.goto(f"/card/{code}/")
    phone.tap("Open my sheet")
    phone.wait_until_live()
    board.follow("Tonight")
    board.follow("The bonded warehouse")
    board.wait_until_live()
    countdown = phone.page.locator("#standing time")
    expect(phone.headline).to_have_text("6 HP")
    minutes, seconds = map(int, countdown.inner_text().split(":"))

    later(board, f"{60 * minutes + seconds - 3} seconds")
    expect(countdown).to_have_text("0:03")
    board.tap("Run")

    expect(phone.headline).to_have_text("5 HP")
    expect(countdown).to_contain_text("14:5")
    assert phone.loads == 0
