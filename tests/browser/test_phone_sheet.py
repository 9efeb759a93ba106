"""A player's sheet on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import cut, other_hit

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
# Buttons that cover each other, or whose words do not fit them. A form scrolls under its last.
CRAMPED = """(within) => {
  const buttons = [...document.querySelectorAll(`${within} button:not(.unseen)`)]
    .filter((button) => button.checkVisibility() && getComputedStyle(button).position !== "sticky");
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const covers = (a, b) => a !== b && meet(a.getBoundingClientRect(), b.getBoundingClientRect());
  const spills = (button) => !button.matches(".why") && button.scrollWidth > button.clientWidth + 1;
  return buttons
    .filter((button) => spills(button) || buttons.some((other) => covers(button, other)))
    .map((button) => button.textContent.trim());
}"""


@pytest.fixture
def ash(demo, open_screen):
    return open_screen(demo, SMALL, "Player").wait_until_live()


@pytest.mark.parametrize("signal", [True, False])
def test_a_long_track_is_one_line_with_its_levels_a_tap_away(demo, relay, open_screen, ash, signal):
    network = relay(demo)
    board = open_screen(network, LAPTOP, "Storyteller").wait_until_live()
    if not signal:
        cut(network, board)
    board.pick("Ash")
    board.tap("More")
    board.choose("Gifts and armor…")
    expect(board.dialog).to_contain_text("Razor Claws")
    board.choose("Add Healthy levels…")
    board.fill("Gift or Skin armor", "Bark")
    board.choose("5")
    network.restore()

    boxes = ash.page.locator("#levels i")
    expect(boxes).to_have_count(9 + 5)
    assert len({round(box.bounding_box()["y"]) for box in boxes.all()}) == 1
    expect(boxes.last).to_be_in_viewport(ratio=1)
    penalty = ash.page.locator("#level-names").get_by_text("lose ties")
    expect(penalty).to_be_hidden()
    with ash.within_taps(1):
        boxes.first.click()
    other_hit(board, "Ash", "1 lethal")
    expect(ash.page.locator("#levels .lethal")).to_have_count(3)
    expect(penalty).to_be_visible()
    ash.inspect("levels")


def test_requests_and_their_answers_leave_her_track_and_a_question_in_sight(board, ash):
    for name in ("Marta", "Cinder", "Brenna", "Dov", "Echo", "Jory"):
        ash.tap("Mother’s Touch")
        ash.choose(name)
        expect(ash.questions).to_contain_text(name)
    ash.page.locator("h1").scroll_into_view_if_needed()
    expect(ash.page.locator("#levels")).to_be_in_viewport(ratio=1)
    for declined in (1, 2, 3):
        board.answer("Decline")
        expect(ash.page.locator("#notices p")).to_have_count(declined)
    other_hit(board, "Ash", "4 lethal")
    expect(ash.questions.get_by_role("button", name="Rage-Heal")).to_be_in_viewport(ratio=1)
    expect(ash.page.locator("#levels")).to_be_in_viewport(ratio=1)
    ash.inspect("answers-and-a-question")


def test_large_text_makes_no_buttons_overlap(board, ash):
    board.tap("Next round")
    expect(ash.page.locator("#turn")).to_contain_text("Your turn")
    ash.page.evaluate("document.documentElement.style.fontSize = '200%'")
    for part in (".sheet-body", ".dock"):
        assert ash.page.evaluate(CRAMPED, part) == []
    ash.tap("I was hit")
    assert ash.page.evaluate(CRAMPED, "#hit") == []
    ash.choose("Close")
    for submenu in ("Traits…", "Gifts and armor…"):
        ash.page.get_by_role("button", name="More…").click(delay=500)
        expect(ash.dialog).to_contain_text(submenu)
        assert ash.page.evaluate(CRAMPED, "#dialog") == []
        ash.choose(submenu)
        assert ash.page.evaluate(CRAMPED, "#dialog") == []
        ash.choose("Close")
