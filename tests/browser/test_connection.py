import re
import signal

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import from_pools, leave_for, open_queue, outbox


def test_three_taps_made_offline_go_in_order_and_both_screens_agree(board, phone):
    phone.wait_for_offline_dialogs()
    phone.page.context.set_offline(True)
    for weapon in ("Fist", "Knife", "Sword", "Fire"):
        phone.tap("I was hit", phone.page.locator("#controls"))
        phone.choose(weapon)
    expect(outbox(phone)).to_contain_text("4 taps not sent yet")
    expect(outbox(phone)).to_contain_text("Don’t reload")
    open_queue(phone)
    phone.tap("Cancel: Hit (Sword)")
    expect(outbox(phone)).to_contain_text("3 taps not sent yet")
    expect(board.row("Ash")).to_contain_text("Bruised")

    phone.page.context.set_offline(False)
    expect(outbox(phone)).to_be_hidden()
    names = {"B": "bashing", "L": "lethal", "A": "aggravated", "-": ""}
    marks = [names[mark] for mark in "LLAABLA--"]
    expect(phone.page.locator("#levels i")).to_have_class(marks)
    expect(board.row("Ash").locator(".track i")).to_have_class(marks)
    assert phone.loads == 0


def test_the_rules_can_be_read_with_no_signal(phone):
    phone.wait_for_offline_dialogs()
    phone.page.context.set_offline(True)
    phone.tap("Why?", phone.page.locator("#standing"))
    expect(phone.dialog.get_by_text("Bruised is one trait down.")).to_be_visible()
    expect(phone.dialog.get_by_text("Each Rage-Heal leaves a scar.")).to_be_hidden()


def test_a_pools_menu_is_named_with_no_signal(phone):
    phone.wait_for_offline_dialogs()
    phone.page.context.set_offline(True)
    phone.page.locator("button.pool", has_text="Rage").first.click()
    expect(phone.dialog.get_by_role("heading").first).to_have_text("Rage")


def test_a_storyteller_plays_on_while_the_server_is_down(serve, demo, board, phone):
    demo.stop()
    expect(phone.page.locator("#live")).to_contain_text(re.compile(r"Offline for \d+ s"))
    board.pick("Ash")
    board.tap("Gun")
    expect(outbox(board)).to_contain_text("Gun: Ash Runs-the-Ridge")
    board.tap("Next round")
    board.pick("Ash")
    board.tap("Fire")
    board.pick("Cinder")
    from_pools(board, "Will +1")
    serve("--demo", port=demo.port)
    expect(phone.page.locator("#turn")).to_contain_text("Round 4")
    expect(phone.page.locator("#news")).to_contain_text("Fire: 1 aggravated")
    expect(phone.page.locator("#live")).to_have_text("Live")

    expect(outbox(board)).to_contain_text("Not applied: Will +1: Cinder. Cinder: Willpower is at 3")
    open_queue(board)
    board.tap("Open: Will +1")
    expect(board.dialog.get_by_role("button", name="Do it anyway")).to_be_visible()
    assert phone.loads == 0


def test_a_silent_stream_is_noticed(demo, phone):
    demo.process.send_signal(signal.SIGSTOP)
    try:
        expect(phone.page.locator("#live")).to_contain_text("Offline")
    finally:
        demo.process.send_signal(signal.SIGCONT)
    expect(phone.page.locator("#live")).to_have_text("Live")


def test_a_captive_portal_is_not_success_and_the_queue_outlasts_the_page(board, phone):
    phone.page.route("**/commands/", lambda route: route.fulfill(body="<h1>Park Wi-Fi</h1>"))
    phone.tap("Resist Pain")
    expect(outbox(phone)).to_contain_text("was not a receipt")
    # Before the reload, since a page that is being left tries once more, out of the route's reach.
    board.tap("Next round")
    expect(phone.page.locator("#turn")).to_contain_text("Round 4")
    phone.page.reload()
    expect(outbox(phone)).to_contain_text("1 tap not sent yet")

    phone.page.unroute("**/commands/")
    expect(phone.questions).to_contain_text("Waiting for a storyteller")
    board.answer("Insert in round 3")
    expect(phone.page.locator("#pools")).to_contain_text("Willpower 3 of 4")


def test_being_signed_out_keeps_the_queue_and_it_never_goes_as_someone_else(demo, board):
    board.page.context.clear_cookies(name="scarbook_session")
    board.pick("Ash")
    board.tap("Gun")
    expect(outbox(board)).to_contain_text("You are signed out")

    board.goto(demo.printed("Player"))
    board.tap("Play")
    expect(outbox(board)).to_contain_text("1 tap from another sheet or sign-in")
    board.tap("Resist Pain")
    expect(board.page.locator("#pools")).to_contain_text("Willpower 3 of 4")
    expect(board.headline).to_have_text("Bruised")

    board.goto(demo.printed("Storyteller"))
    board.tap("Run the fight")
    expect(board.row("Ash")).to_contain_text("Wounded")


def test_a_list_updates_live(board, phone):
    leave_for(board, "Tonight")
    board.follow("Roster")
    board.wait_until_live()
    phone.tap("I was hit")
    phone.choose("Gun")
    expect(board.page.locator("tr", has_text="Ash Runs")).to_contain_text("Wounded")
    assert board.loads == 0


def test_the_sheet_works_with_no_script(demo, open_screen):
    phone = open_screen(demo, PHONE, "Player", java_script_enabled=False)
    expect(phone.page.locator("#live")).to_contain_text("Not live")
    phone.tap("I was hit")
    phone.tap("Gun")
    expect(phone.headline).to_have_text("Wounded")
    phone.tap("Undo")
    expect(phone.headline).to_have_text("Bruised")
