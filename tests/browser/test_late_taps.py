from playwright.sync_api import expect

from tests.browser.steps import from_scene_menu

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def marks(screen, name, kind):
    return screen.row(name).locator(f".track i.{kind}")


def test_a_phone_and_a_laptop_both_play_on_and_one_preview_settles_it(demo, board, open_screen):
    from_scene_menu(board, "Switch turns off")
    expect(board.page.locator("#order li")).to_have_count(0)
    assistant = open_screen(demo, PHONE, "Storyteller").wait_until_live()
    assistant.page.context.set_offline(True)
    for taps in ([("Fomor 2", "Fist"), ("Ash", "Fire")], [("Fomor 2", "Gun")], [("Ash", "Fire")]):
        for name, weapon in taps:
            assistant.pick(name)
            assistant.tap(weapon, assistant.page.locator("#weapons"))
        assistant.tap("Next round")
        # Longer than a double tap.
        assistant.page.wait_for_timeout(500)

    board.hit("Fomor 2", "Fist")
    board.tap("Next round")
    expect(board.page.locator("#moment")).to_contain_text("Round 4")
    burns = marks(board, "Ash", "aggravated").count()
    assistant.page.wait_for_timeout(1000)
    assistant.page.context.set_offline(False)
    expect(board.page.locator("#moment")).to_contain_text("Round 6")
    expect(board.questions.locator(".question", has_text="late")).to_contain_text(["4 taps from"])
    # The laptop had already ended the first of her rounds.
    expect(assistant.page.locator("#outbox summary")).to_have_text("1 tap not needed")
    assistant.tap("OK", assistant.page.locator("#outbox"))
    expect(assistant.page.locator("#outbox")).to_be_hidden()

    assistant.tap("Questions")
    assistant.answer("Review")
    assistant.inspect_dialog("late-taps-on-a-phone")
    with board.within_taps(5):
        board.answer("Review")
        board.inspect_dialog("late-taps")
        board.dialog.get_by_label("Fomor 2 Hit (Fist").uncheck()
        board.choose("Preview again")
        board.dialog.get_by_role(
            "button", name="Insert 3 taps when they happened, and drop 1 tap"
        ).dblclick()
    for screen in (board, assistant):
        expect(marks(screen, "Fomor 2", "bashing")).to_have_count(1)
        expect(marks(screen, "Fomor 2", "lethal")).to_have_count(2)
        expect(marks(screen, "Ash", "aggravated")).to_have_count(burns + 2)
        expect(screen.questions).not_to_contain_text("late")

    assistant.choose("Insert 4 taps when they happened")
    expect(assistant.toast).to_contain_text("already been dealt with")
    board.tap("Undo", board.journal)
    expect(marks(board, "Fomor 2", "lethal")).to_have_count(0)
    expect(marks(board, "Ash", "aggravated")).to_have_count(burns)
