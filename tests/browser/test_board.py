from playwright.sync_api import expect

from tests.browser.steps import from_pools, from_scene_menu


def marks(screen, name):
    return screen.row(name).locator(".track i:not([class=''])")


def test_a_hit_on_several_clears_the_selection(board):
    expect(board.page.locator("#cast li")).to_have_count(15)
    from_scene_menu(board, "Switch turns off")
    expect(board.page.locator(".strip")).to_be_hidden()
    board.pick("Fomor 2", "Fomor 3")
    board.tap("Gun")
    expect(board.journal.locator("li").first).to_contain_text("Fomor 2, Fomor 3 Gun: 2 lethal.")
    expect(board.page.locator("#cast :checked")).to_have_count(0)
    board.tap("Undo")
    expect(marks(board, "Fomor 2")).to_have_count(0)

    board.pick("Fomor 2")
    board.tap("Other hit")
    board.dialog.get_by_label("Aggravated", exact=True).fill("1")
    board.choose("3 lethal")
    expect(board.journal.locator("li").first).to_contain_text("1 aggravated + 3 lethal")

    board.tap("Add…")
    board.choose("Minor NPCs")
    board.fill("Name", "Bane")
    board.choose("8")
    expect(board.page.locator("#cast li").last).to_contain_text("Bane 8")


def test_the_board_works_by_keyboard_alone(board):
    keys = board.page.keyboard
    for key in ("ArrowDown", "Space", "3"):
        keys.press(key)
    expect(marks(board, "Ash")).to_have_count(6)
    keys.press("n")
    expect(board.page.locator(".round")).to_contain_text("Round 4")
    expect(marks(board, "Ash")).to_have_count(5)
    keys.press("u")
    expect(board.page.locator(".round")).to_contain_text("Round 3")

    expect(board.page.locator("[data-arming]")).to_have_count(0)
    for key in ("q", "Enter"):
        keys.press(key)
    expect(board.journal).to_contain_text("Test won or tied")


def test_typing_and_the_selection_survive_other_peoples_changes(board, phone):
    board.pick("Ash")
    board.tap("Other hit")
    board.fill("Weapon or cause", "Half a thou")
    phone.tap("I was hit")
    phone.choose("Fist")
    expect(marks(board, "Ash")).to_have_count(5)
    expect(board.row("Ash").locator("input")).to_be_checked()
    board.page.keyboard.type("ght")
    board.fill("Lethal", "-3")
    board.page.keyboard.press("Enter")
    expect(board.dialog).to_contain_text("Lethal must be a whole number from 0 to 50.")
    expect(board.dialog.get_by_label("Weapon or cause")).to_have_value("Half a thought")


def test_a_refusal_can_be_overruled_with_a_reason(board):
    board.pick("Cinder")
    from_pools(board, "Will +1")
    expect(board.dialog).to_contain_text("Cinder: Willpower is at 3 of 3.")
    board.page.keyboard.type("Totem’s blessing")
    board.page.keyboard.press("Enter")
    expect(board.journal.locator("li").first).to_contain_text("Reason: Totem’s blessing")
    expect(board.dialog).to_be_hidden()


def test_a_player_asks_to_heal_and_one_tap_approves(board, phone):
    phone.tap("More…")
    phone.choose("Ask to heal someone")
    phone.dialog.get_by_label("Who").select_option(label="Cinder")
    phone.choose("Mother’s Touch")
    board.answer("Approve")
    expect(marks(board, "Cinder")).to_have_count(1)
    expect(phone.page.locator("#notices")).to_contain_text("A storyteller approved")


def test_keys_keep_clear_of_the_weapons_names_and_a_notice_of_the_top_line(board):
    board.goto("/")
    board.follow("Night on the Docks")
    board.follow("The bonded warehouse")
    gaps = board.page.locator("#weapons kbd").evaluate_all("""keys => keys.map((key) => {
      const name = new Range();
      name.selectNode(key.previousSibling);
      return key.getBoundingClientRect().left - name.getBoundingClientRect().right;
    })""")
    assert min(gaps) >= 2

    board.hit("Pip", "Club")
    notice = board.toast.locator(".success").bounding_box()
    assert notice["y"] >= board.page.locator(".board-top").bounding_box()["height"]
