"""An encounter is prepared, sprung on a pack, and fought until its vampire is in torpor."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import from_pools, leave_for, other_hit


def prepare(board):
    leave_for(board, "Tonight")
    board.follow("Roster")
    board.follow("Foes")
    board.follow("New stat block")
    board.fill("Name", "Nosferatu")
    board.page.get_by_label("Minor", exact=True).uncheck()
    board.page.get_by_label("Kind").select_option("vampire")
    expect(board.page.get_by_label("Rage", exact=True)).to_be_hidden()
    board.fill("Generation", "9")
    board.fill("Number of Physical traits", "30")
    board.fill("Note for staff", "Wants the klaive, not a fight.")
    board.page.locator("[name=attack-0-source]").fill("Filthy talons")
    board.page.locator("[name=attack-0-aggravated]").fill("1")
    board.inspect("stat-block")
    board.tap("Save")
    board.follow("New encounter")
    board.fill("Name", "Up from the drains")
    board.page.get_by_label("Comes in hidden").check()
    board.fill("Nosferatu", "1")
    board.fill("Hired gun", "2")
    board.inspect("encounter")
    board.tap("Save")
    board.inspect("foes")


def test_an_encounter_is_sprung_and_its_vampire_is_taken_to_torpor(board, phone, demo, open_screen):
    address = board.page.url
    prepare(board)
    board.goto(address)
    board.wait_until_live()
    with board.within_taps(3):
        board.tap("Add…")
        board.choose("Prepared")
        board.inspect_dialog("prepared")
        board.choose("Up from the drains")
    expect(board.row("Nosferatu")).to_contain_text("hidden")
    expect(phone.page.locator("body")).not_to_contain_text("Nosferatu")
    board.inspect("lying-in-wait")

    board.answer("Reveal them")
    expect(phone.page.locator("#others")).to_contain_text("Hired gun 2")
    board.tap("Next round")
    expect(board.page.locator("#weapons button").first).to_contain_text("Filthy talons")
    board.pick("Ash")
    board.inspect("her-own-attack")
    board.tap("Filthy talons")
    expect(phone.page.locator("#news")).to_contain_text("Filthy talons: 1 aggravated")

    other_hit(board, "Nosferatu", "5 lethal")
    board.pick("Nosferatu")
    from_pools(board, "Blood heal")
    expect(board.journal).to_contain_text("Spends 1 Blood, 13 left. Heals 1 lethal.")
    other_hit(board, "Nosferatu", "5 lethal")
    expect(board.row("Nosferatu")).to_contain_text("Torpor")
    board.inspect("torpor")
    in_hand = open_screen(demo, PHONE, "Storyteller").wait_until_live()
    in_hand.pick("Nosferatu")
    in_hand.inspect("torpor-on-a-phone")


def test_a_vampire_plays_from_her_own_phone(board, phone):
    board.pick("Ash")
    board.tap("More")
    board.follow("Edit the sheet")
    board.page.get_by_label("Kind").select_option("vampire")
    board.fill("Generation", "9")
    board.fill("Gifts", "Celerity: Swiftness, Awe")
    board.tap("Save")
    phone.tap("Blood heal")
    expect(phone.page.locator("#news")).to_contain_text("Spends 1 Blood, 13 left")
    phone.tap("Celerity")
    expect(phone.page.locator("#news")).to_contain_text("12 left. Extra action")
    phone.inspect("a-vampire")
    phone.tap("Blood heal")
    expect(phone.page.locator("body")).to_contain_text("can spend at most 2 Blood in one round")
    phone.inspect("a-vampire-refused")

    board.follow("Board")
    for bane in ("Stake", "Sunlight"):
        board.pick("Ash")
        board.tap("More")
        board.choose(bane)
        expect(phone.page.locator("#sheet")).to_contain_text(bane, ignore_case=True)
    board.tap("Next round")
    expect(phone.page.locator("#news")).to_contain_text("Sunlight: 3 aggravated")
    phone.tap("Blood heal")
    expect(phone.page.locator("body")).to_contain_text("A staked vampire cannot spend Blood")


def test_a_character_is_saved_as_a_block_and_goes_to_another_chronicle(board):
    leave_for(board, "Tonight")
    board.follow("Roster")
    board.follow("Brenna")
    board.follow("Save as a stat block")
    board.fill("Name", "Rival Ahroun")
    board.tap("Save")
    with board.page.expect_download() as caught:
        board.follow("Download these as a file")
    board.goto("/")
    board.follow("New chronicle")
    board.fill("Name", "Sept of the Stone Owl")
    board.tap("Create chronicle")
    board.follow("Roster")
    board.follow("Foes")
    board.page.locator("[type=file]").set_input_files(caught.value.path())
    board.tap("Bring it in")
    expect(board.page.get_by_role("row", name="Rival Ahroun")).to_be_visible()


def test_an_encounter_is_sprung_with_no_signal(demo, open_screen):
    board = open_screen(demo, PHONE, "Storyteller").wait_until_live()
    board.wait_for_offline_dialogs()
    board.page.context.set_offline(True)
    board.tap("Add…")
    board.choose("Prepared")
    board.inspect_dialog("prepared-on-a-phone")
    board.choose("Fomori and their guards")
    expect(board.page.locator("#outbox")).to_contain_text("Fomori and their guards")
    board.inspect("encounter-waiting")
    board.page.context.set_offline(False)
    expect(board.page.locator("#cast li", has_text="Hired gun")).to_have_count(2)


def test_an_offer_can_be_answered_without_scrolling_when_a_vampire_adds_her_buttons(board):
    board.tap("Add…")
    board.choose("Prepared")
    expect(board.dialog).to_contain_text("Young vampire")
    board.dialog.get_by_label("Stat block").select_option(label="Young vampire")
    board.choose(re.compile(r"\b1\b"))
    expect(board.page.locator("#pools")).to_contain_text("Blood heal")
    board.questions.evaluate("(list) => list.parentElement.scrollTo(0, 500)")
    other_hit(board, "Echo", "4 aggravated")
    offer = board.page.locator(".question.urgent").first
    expect(offer.locator("b").first).to_be_in_viewport(ratio=1)
    expect(offer.get_by_role("button", name="Rage-Heal").first).to_be_in_viewport(ratio=1)


def test_with_no_signal_a_gift_is_aimed_at_copies_as_they_have_just_been_revealed(board):
    board.tap("Add…")
    board.choose("Prepared")
    with board.page.expect_response("**offline-dialogs**"):
        board.choose("Fomori and their guards")
    board.answer("Reveal them")
    expect(board.row("Hired gun 2")).to_be_visible()
    board.page.context.set_offline(True)
    board.pick("Ash")
    board.tap("Gift")
    board.choose("Hired gun 2")
    board.page.context.set_offline(False)
    expect(board.page.locator("body")).to_contain_text("Hired gun 2: ")
