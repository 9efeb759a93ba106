"""Two phones settle a challenge between them, and the storyteller taps nothing."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.cards import with_challenges
from tests.browser.conftest import PHONE
from tests.browser.steps import RECORD_BUZZES, check_in, cut, leave_for, outbox


@pytest.fixture
def table(demo, board, open_screen, relay):
    """Dov is up, and Ash's signal can be cut."""
    scene = with_challenges(board).page.url
    leave_for(board, "Scar log")
    board.follow("Roster")
    board.follow("Player cards")
    codes = {
        name: board.page.locator(".cards li", has_text=name).locator("code").inner_text()
        for name in ("Ash", "Dov")
    }
    board.goto(scene)
    network = relay(demo)
    ash = open_screen(network, PHONE)
    ash.page.add_init_script(RECORD_BUZZES)
    dov = check_in(open_screen(demo, PHONE), codes["Dov"])
    check_in(ash, codes["Ash"])
    return SimpleNamespace(
        board=board.wait_until_live(), ash=ash, dov=dov, network=network, code=codes["Ash"]
    )


def challenges_ash(dov, result):
    card = dov.page.locator("#act")
    if not card.is_visible():
        dov.follow("Challenge")
    card.get_by_label("Against").select_option(label="Ash Runs-the-Ridge")
    dov.tap(result, card)
    expect(card).to_be_hidden()


def test_the_defender_answers_with_no_signal_and_keeps_her_ticks_through_a_redraw(table):
    board, ash, dov = table.board, table.ash, table.dov
    ash.page.locator("h1").click()
    challenges_ash(dov, "I won")
    expect(dov.questions).to_contain_text("Waiting for Ash Runs-the-Ridge or a storyteller")
    expect(ash.questions).to_contain_text("Dov Greymantle challenged you: you lost. Claws")
    assert ash.page.evaluate("buzzes") == 1
    expect(board.page.get_by_role("button", name="Next round")).to_contain_text("1 challenge open")
    ash.inspect("duel")
    board.inspect("duel-waits")

    dodge, luck, other = map(ash.questions.get_by_label, ("Dodge 2", "Luck 1", "Another Ability"))
    dodge.check()
    other.select_option(label="Survival 1")
    expect(dodge).not_to_be_checked()
    luck.check()
    challenges_ash(dov, "I lost")
    expect(ash.questions.locator(".duel")).to_have_count(2)
    board.tap("Drop", board.questions.locator(".question", has_text="and lost"))
    expect(ash.questions.locator(".duel")).to_have_count(1)
    expect(luck).to_be_checked()
    expect(other).to_have_value("abilities:Survival")

    cut(table.network, ash)
    with ash.within_taps(1):
        ash.answer("Agree")
    expect(ash.questions).to_contain_text("Agree, waiting")
    expect(outbox(ash)).to_contain_text("1 tap not sent yet")
    expect(ash.page.locator("#levels [data-pencil=aggravated]")).to_have_count(2)
    table.network.restore()
    told = "Dov Greymantle beat Ash Runs-the-Ridge, after 2 retests: Claws, 2 aggravated."
    expect(board.journal.locator("li").first).to_contain_text(told)
    expect(dov.page.locator("#notices")).to_contain_text("against Ash Runs-the-Ridge was entered")
    expect(ash.questions.locator(".duel")).to_have_count(0)


def test_with_no_script_she_sends_it_on_and_it_is_one_tap_on_the_board(table, demo, open_screen):
    board, ash = table.board, open_screen(demo, PHONE, java_script_enabled=False)
    challenges_ash(table.dov, "I lost")
    ash.goto("/check-in/")
    ash.fill("Card code", table.code)
    ash.tap("Open my sheet")
    ash.questions.get_by_label("Sword").check()
    ash.answer("Ask a storyteller")
    expect(ash.questions).to_contain_text("Waiting for a storyteller")
    expect(board.questions).to_contain_text("struck back (Sword, 2 lethal)")
    with board.within_taps(1):
        board.answer("Enter it")
    expect(board.journal).to_contain_text("Ash Runs-the-Ridge struck back and beat Dov")


def test_the_defender_ticks_her_scar_and_the_journal_names_it(table):
    card = table.ash.page.locator("#act")
    table.ash.follow("Challenge")
    card.get_by_label("Against").select_option(label="Dov Greymantle")
    table.ash.tap("I won", card)
    table.dov.questions.get_by_label("Missing eye −3 to shoot or throw").check()
    table.dov.inspect("duel-scar")
    table.dov.answer("Agree")
    for screen in (table.dov, table.board):
        expect(screen.page.locator("body")).to_contain_text("Counts Missing eye in this challenge.")
    table.board.inspect("duel-scar-in-the-journal")
    expect(table.ash.page.locator("body")).not_to_contain_text("Missing eye")
