"""The storyteller's board on a phone, worked by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import commands_sent, middle, start_scene
from tests.browser.thumb import Thumb

SIZES = [(360, 740), (390, 750), (360, 640), (320, 568), (740, 360)]
BAR = "#add, #scene-menu, #all-questions, .moment .primary"
WHOLE_ROWS = """[...document.querySelectorAll("#cast li")].filter((row) => {
  const { left, top, bottom } = row.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => row.contains(document.elementFromPoint(left + 30, y)));
}).length"""


@pytest.fixture
def thumb(demo, open_screen):
    device = PHONE | {"viewport": {"width": 360, "height": 740}}
    return Thumb(open_screen(demo, device, "Storyteller").wait_until_live())


def test_each_name_on_the_roster_is_big_enough_to_tap(thumb):
    board = thumb.screen
    board.goto(board.page.url.split("scenes/")[0])
    start_scene(board, "The well")
    board.tap("Add…")
    board.inspect_dialog("adding-on-a-phone")
    names = board.dialog.locator("#dialog-characters label")
    assert min(names.evaluate_all("all => all.map((each) => each.offsetHeight)")) >= 44


def test_nine_rows_show_and_the_bar_never_moves(thumb):
    board, page = thumb.screen, thumb.page
    expect(board.questions.get_by_role("button", name="Won or tied")).to_be_in_viewport()
    expect(page.locator("#order .up")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#weapons")).to_be_hidden()
    assert page.evaluate(WHOLE_ROWS) >= 9

    for size in SIZES:
        thumb.resize(*size)
        bar = thumb.places(BAR)
        assert not thumb.faults()
        thumb.pick("Fomor 7")
        expect(board.row("Fomor 7")).to_be_in_viewport(ratio=0.99)
        assert (thumb.places(BAR), thumb.faults()) == (bar, [])
        thumb.press("Clear the selection")
        thumb.press("Questions 1")
        assert (thumb.places(BAR), thumb.faults()) == (bar, [])
        thumb.press("Questions 1")

    thumb.resize(360, 740)
    thumb.pick("Ash")
    expect(page.locator("#particulars")).to_contain_text("Rage 4")
    board.inspect("phone-board-chosen")
    thumb.press("Questions")
    board.inspect("phone-board-questions")


def test_a_fight_keeps_to_the_tap_budgets(thumb, phone):
    board, page = thumb.screen, thumb.page
    thumb.does(2, ["Fomor 2"], "Gun", told="Fomor 2 Gun: 2 lethal")
    with board.within_taps(1):
        thumb.press("Undo")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(0)
    thumb.does(4, ["Fomor 3"], "Other hit", "3 lethal", told="3 lethal")
    thumb.does(3, ["Cinder"], "Pools", "Rage −1", told="Spends 1 Rage")
    thumb.does(3, ["Brenna"], "Pools", "Extra action", told="Extra action 1")
    thumb.does(3, ["Brenna"], "Pools", "Trait −1", told="Loses")
    thumb.does(3, ["Echo"], "Pools", "Berserk", told="Goes into frenzy")
    thumb.does(3, ["Jory"], "Shift", "Crinos", told="Crinos")
    thumb.does(3, ["Jory"], "Gift", "Resist Pain", told="Resist Pain")
    expect(board.row("Dov").locator(".figure")).to_have_text("On a tie 12")

    # Marta's question stays open, and holds up neither of these.
    phone.tap("More…")
    phone.choose("Ask to heal someone")
    phone.dialog.get_by_label("Who").select_option(label="Cinder")
    phone.choose("Mother’s Touch")
    thumb.does(1, [], "Approve", told="Mother’s Touch")
    for _ in range(3):
        thumb.pick("Ash")
        thumb.press("Claws")
    expect(board.row("Ash")).to_contain_text("Dying")
    with board.within_taps(3):
        for answer in ("Rage-Heal (", "Tied", "No frenzy"):
            thumb.press(answer, "#questions")
    expect(page.locator("#all-questions")).to_have_text("Questions 1")

    with board.within_taps(1):
        thumb.press("Pass")
    expect(page.locator("#cast .up")).to_contain_text("Echo")
    with board.within_taps(1):
        thumb.press("Next round")
    expect(page.locator(".round")).to_contain_text("Round 4")

    with board.within_taps(4):
        thumb.press("Add…")
        thumb.press("Minor NPCs", "#dialog")
        board.fill("Name", "Bane of the Deepest Quarry under the Hill")
        thumb.press("8", "#dialog")
    expect(board.row("under the Hill 8").locator(".who")).to_have_attribute("data-short", "Bane 8")
    assert not thumb.faults()


def test_a_double_tap_on_a_row_chooses_it_and_hits_nobody(thumb):
    board, page = thumb.screen, thumb.page
    rows, sent = thumb.places("#cast li"), commands_sent(board)
    board.pick("Ash")
    spot = middle(page.get_by_role("button", name="Gun"))
    board.tap("Clear the selection")
    thumb.stop_the_clock()
    page.touchscreen.tap(*spot)
    assert middle(page.get_by_role("button", name="Gun")) == spot
    # Chromium forgets the first tap, like a phone that does not count them. The page must not.
    page.wait_for_timeout(600)
    page.touchscreen.tap(*spot)
    expect(page.locator("#cast :checked")).to_have_count(1)
    board.tap("Clear the selection")
    assert (sent, thumb.places("#cast li")) == ([], rows)


def test_rows_move_for_her_own_pass_and_for_nothing_that_others_do(thumb, board):
    page, mine = thumb.page, thumb.screen
    page.locator("#cast").evaluate("cast => cast.scrollTo(0, cast.scrollHeight)")
    rows, undo = thumb.places("#cast li"), thumb.places("#journal [data-key=u]")
    board.answer("Won or tied")
    expect(page.locator("#all-questions")).to_have_text("Questions 0")
    board.tap("Pass")
    expect(page.locator("#cast .up")).to_contain_text("Echo")
    assert (thumb.places("#cast li"), thumb.places("#journal [data-key=u]")) == (rows, undo)

    expect(mine.row("Dov")).not_to_be_in_viewport()
    thumb.stop_the_clock()
    thumb.press("Back")
    expect(mine.row("Dov")).to_be_in_viewport(ratio=0.99)


def test_with_no_signal_eight_rows_stay_put_and_the_next_question_comes_forward(thumb):
    board, page = thumb.screen, thumb.page
    thumb.does(2, ["Ash"], "Claws", told="Claws")
    thumb.does(2, ["Ash"], "Claws", told="Incapacitated")
    places = thumb.places(f"#cast li, {BAR}")
    page.route("**/commands/", lambda route: route.abort())
    thumb.press("Rage-Heal (", "#questions")
    expect(board.questions.get_by_role("button", name="Won or tied")).to_be_in_viewport()
    expect(page.locator("#outbox")).to_be_in_viewport(ratio=0.99)
    assert thumb.places(f"#cast li, {BAR}") == places
    # The sides' headings take the room of a ninth.
    assert page.evaluate(WHOLE_ROWS) >= 8


def test_the_other_systems_fit_and_all_questions_open_over_the_cast(thumb):
    board, page = thumb.screen, thumb.page

    def go_to(*links):
        board.goto("/")
        for link in links:
            board.follow(link)
        board.wait_until_live()

    go_to("Night on the Docks", "The bonded warehouse")
    expect(page.locator("#clock")).to_be_in_viewport(ratio=1)
    thumb.pick("Pip")
    assert not thumb.faults()
    thumb.does(1, [], "Club", told="Pip Club: 1 HP")

    go_to("The Refinery Raid", "The cracking tower")
    # Two owe a roll, and a third does unless the demo's dice have healed her.
    asked = int(page.locator("#tally").inner_text())
    assert asked >= 2
    thumb.press(f"Questions {asked}")
    expect(board.questions.locator(".question:visible")).to_have_count(asked)
    expect(board.row("Tall Pine")).to_be_hidden()
    thumb.press("Roll all")
    expect(board.questions).not_to_contain_text("Roll all")
    # The dice may have raised another question, which keeps the list open.
    page.keyboard.press("Escape")
    with board.within_taps(3):
        thumb.pick("Fomor 3")
        assert not thumb.faults()
        thumb.touch(page.get_by_role("radio", name="Gun"))
        thumb.press("Damage 2")
    expect(board.journal.locator("li").first).to_contain_text("Fomor 3 Gun")


def test_a_second_press_where_the_controls_were_answers_no_question(thumb):
    board, page = thumb.screen, thumb.page
    answer = board.questions.get_by_role("button", name="Won or tied")
    spot, sent = middle(answer), commands_sent(board)
    thumb.pick("Cinder")
    # Wherever a later layout puts the two, this one lies over the other.
    page.get_by_role("button", name="Gun").evaluate(
        """(button, [x, y]) => Object.assign(button.style,
          { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px`, zIndex: 9 })""",
        spot,
    )
    start = page.evaluate("Date.now() / 1000") + 1
    for press in range(3):
        page.clock.set_fixed_time(start + press / 2)
        page.wait_for_timeout(600)
        page.touchscreen.tap(*spot)
    expect(board.toast).to_contain_text("not entered")
    assert [each["action"] for each in sent] == [["hit"]]
    page.clock.set_fixed_time(start + 3)
    page.wait_for_timeout(600)
    page.touchscreen.tap(*spot)
    expect(answer).to_have_count(0)
