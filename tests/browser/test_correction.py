from playwright.sync_api import expect

from tests.browser.steps import leave_for


def test_voiding_an_old_hit_returns_the_rage_and_the_log_tells_the_story(board, phone):
    board.hit("Ash", "Fire")
    for round in (4, 5, 6):
        board.tap("Next round")
        expect(board.page.locator(".round")).to_contain_text(f"Round {round}")
    # Three aggravated marks are left, so five more fell Ash.
    for weapon in ("Claws", "Claws", "Knife"):
        board.hit("Ash", weapon)
    for answer in ("Rage-Heal (Rugged)", "Lost", "No frenzy"):
        phone.answer(answer)
    expect(phone.page.locator("#pools")).to_contain_text("Rage 3 of 5")
    expect(phone.page.locator("#scars")).to_contain_text("Battle Scars (2)")
    # Until the board has caught up, its journal still moves.
    expect(board.journal).to_contain_text("No frenzy")

    board.tap("Fix", board.journal.locator("li", has_text="Fire: 1 aggravated"))
    board.choose("Void")
    expect(board.dialog).to_contain_text("Rage: 3 of 5 → 4 of 5")
    expect(board.dialog).to_contain_text("Scar (Rage-Heal): voided.")
    board.fill("Reason", "That was meant for a fomor")
    board.choose("Apply, and drop 3 later entries")

    expect(phone.page.locator("#pools")).to_contain_text("Rage 4 of 5")
    expect(phone.page.locator("#scars")).to_contain_text("Battle Scars (1)")
    expect(phone.headline).to_have_text("Wounded")
    assert phone.loads == 0

    leave_for(board, "Scar log")
    board.page.get_by_label("Flag").select_option(label="Removed by a correction")
    board.tap("Filter")
    expect(board.page.locator("tbody tr")).to_have_count(1)
    board.follow("Unnamed scar")
    story = board.page.locator("main")
    expect(story.locator("s", has_text="Fire: 1 aggravated")).to_be_visible()
    expect(story.locator("s", has_text="Rock-paper-scissors lost")).to_be_visible()
    expect(story).to_contain_text("Voided by Demo storyteller: That was meant for a fomor")
    story.locator("li", has_text="Fire: 1 aggravated").get_by_role("link", name="Journal").click()
    expect(board.page.locator("li:target")).to_contain_text("Fire: 1 aggravated")


def test_retargeting_and_inserting_from_the_board(board):
    board.hit("Fomor 2", "Gun")
    board.tap("Fix", board.journal.locator("li", has_text="Fomor 2 Gun"))
    board.dialog.get_by_label("Fomor 2").uncheck()
    board.dialog.get_by_role("checkbox", name="Fomor 3").check()
    board.choose("Preview")
    board.fill("Reason", "Wrong fomor")
    board.page.keyboard.press("Enter")
    expect(board.row("Fomor 3").locator(".lethal")).to_have_count(2)
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(0)

    board.tap("Fix", board.journal.locator("li", has_text="Brenna Stormcaller Gun"))
    board.choose("Insert after")
    expect(board.dialog).to_contain_text("What was forgotten")
    board.dialog.get_by_role("checkbox", name="Fomor 3").check()
    board.choose("Hit")
    board.choose("Fist")
    board.fill("Reason", "Forgot the punch")
    board.choose("Apply")
    expect(board.row("Fomor 3").locator(".track i").first).to_have_class("bashing")


def test_a_scars_page_keeps_what_is_typed_and_approves_what_is_shown(demo, board, open_screen):
    leave_for(board, "Scar log")
    board.page.get_by_label("Review").select_option("pending")
    board.tap("Filter")
    board.page.locator("tbody a[href*='/scars/']").first.click()
    board.fill("Question or reason", "Seen it")
    board.fill("Name", "Not saved")

    elsewhere = open_screen(demo, link="Storyteller")
    elsewhere.goto(board.page.url)
    elsewhere.fill("Name", "Split lip")
    elsewhere.tap("Save")
    expect(board.page.locator("h1")).to_contain_text("Split lip")
    expect(board.page.get_by_label("Question or reason")).to_have_value("Seen it")

    board.page.once("dialog", lambda question: question.dismiss())
    board.tap("Approve")
    expect(board.page.get_by_label("Name", exact=True)).to_have_value("Not saved")
    board.page.once("dialog", lambda question: question.accept())
    board.tap("Approve")
    expect(board.page.locator(".facts")).to_contain_text("Approved")


def test_undo_after_a_void_brings_the_entry_back(board):
    wounds = board.row("Fomor 2").locator(".lethal")
    board.hit("Fomor 2", "Gun")
    board.hit("Fomor 3", "Fist")
    expect(board.journal.locator("li").first).to_contain_text("Fist")
    board.tap("Fix", board.journal.locator("li", has_text="Fomor 2").first)
    board.choose("Void")
    board.dialog.get_by_label("Reason").fill("She dodged")
    board.choose("Apply")
    expect(wounds).to_have_count(0)
    board.inspect("voided")
    board.tap("Undo", board.journal)
    expect(wounds).to_have_count(2)
    expect(board.row("Fomor 3").locator(".bashing")).to_have_count(1)
