"""The silver grenade, a fire and a drowning, played from the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import from_scene_menu, leave_for

RUTH, HARE = "Ruth Breaks-the-Gate", "Hare-in-Winter"


@pytest.fixture
def table(board):
    board.goto("/")
    board.follow("The Refinery Raid")
    board.follow("The cracking tower")
    board.wait_until_live()
    board.answer("Roll all")
    expect(board.questions).not_to_contain_text("Roll all")
    board.pick("Tall Pine", HARE)
    board.tap("More")
    board.choose("Take out of the scene")
    expect(board.row(HARE)).to_have_count(0)
    board.pick(RUTH)
    board.tap("More")
    board.choose("Set the track…")
    board.fill("Marks", "")
    board.fill("Reason", "A clean start")
    board.choose("Set the track")
    expect(board.row(RUTH)).to_contain_text("Unhurt")
    return board


def hazard(table, name):
    table.pick(RUTH)
    table.tap("Hazard")
    table.choose(name)


def turns_end(table, count):
    for _ in range(count):
        shown = table.page.locator(".round").inner_text()
        table.tap("Next turn")
        expect(table.page.locator(".round")).not_to_have_text(shown)


def test_a_silver_grenade_and_the_rage_to_remain_active(table):
    table.pick(RUTH)
    table.page.get_by_role("radio", name="Silver").check()
    table.tap("Damage 7")
    expect(table.questions).to_contain_text(
        "remain active, with a Rage roll: 5 dice at difficulty 8"
    )

    table.answer("Enter a roll…")
    table.choose("3 successes")

    expect(table.row(RUTH)).to_contain_text("Wounded −2 dice frenzy")
    expect(table.row(RUTH).locator(".aggravated")).to_have_count(4)
    leave_for(table, "Scar log")
    expect(table.page.locator("tbody tr")).to_contain_text("Remained active")


def test_a_usual_hit_by_keyboard_shows_the_dice_of_its_soak(table):
    table.row(RUTH).get_by_role("checkbox").focus()
    for key in ("Space", "4", "3"):
        table.page.keyboard.press(key)

    expect(table.journal).to_contain_text("Gun: 3 lethal. Soak roll, 4 dice at 6: ")


def test_two_turns_in_a_bonfire(table):
    from_scene_menu(table, "Switch turns on")
    expect(table.page.locator("#order .up")).to_be_visible()
    table.inspect("tabletop-turns")
    hazard(table, "Fire…")
    table.dialog.get_by_label("Chemical fire").check()
    table.choose("Bonfire")
    expect(table.row(RUTH)).to_contain_text("fire 2 a turn")

    for marks in (2, 4):
        turns_end(table, 1)
        expect(table.questions).to_contain_text("soak 2 aggravated (Fire): 4 dice at difficulty 9")
        table.answer("Enter a roll…")
        table.choose("0 successes")
        expect(table.row(RUTH).locator(".aggravated")).to_have_count(marks)

    hazard(table, "End “fire”")
    expect(table.row(RUTH)).not_to_contain_text("fire")


def test_a_drowning(table):
    hazard(table, "Under water…")
    table.choose("Start it")
    expect(table.row(RUTH)).to_contain_text("breath for 8 turns")
    turns_end(table, 8)
    table.answer("Hold on")
    expect(table.row(RUTH)).to_contain_text("breath for 1 turn")

    turns_end(table, 8)
    expect(table.row(RUTH)).to_contain_text("Homid")
    expect(table.row(RUTH)).to_contain_text("drowns in 4 turns")
    table.answer("Go down")
    turns_end(table, 4)
    expect(table.questions).to_contain_text(f"{RUTH} has drowned")
