"""Twelve against eight: who is in sight, what stays in its place, and large text."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add_minor_npcs, commands_sent, from_scene_menu
from tests.browser.thumb import Thumb

LAPTOP = {"width": 1366, "height": 700}
PHONES = {"width": 390, "height": 844}, {"width": 360, "height": 640}
KEYED = "#usual button, #weapons > button, #large button"
# Of a button in a box that scrolls, only the part in sight counts.
OVERLAPPING = """() => {
  const inSight = (each) => {
    let { left, right, top, bottom } = each.getBoundingClientRect();
    for (let box = each.parentElement; box; box = box.parentElement) {
      const { overflowY, display } = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (overflowY === "visible" || display === "contents") continue;
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
    }
    return { left, right, top, bottom, name: each.textContent.trim() };
  };
  const shown = [...document.querySelectorAll("button, label, h1, .round")]
    .filter((each) => each.checkVisibility() && !each.matches(".why"));
  const spilt = shown.filter((each) => each.matches("button"))
    .filter((each) => each.scrollWidth > each.clientWidth + 1);
  const boxes = shown.map(inSight);
  return boxes.flatMap((a, at) => boxes.slice(0, at).filter((b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1
  ).map((b) => `${a.name} lies over ${b.name}`))
    .concat(boxes.filter((box) => box.right > innerWidth + 1).map((box) => `${box.name} is out`))
    .concat(spilt.map((each) => `${each.textContent.trim()} spills`));
}"""


def keys(board):
    return [
        (each.text_content(), each.get_attribute("data-key"), each.bounding_box())
        for each in board.page.locator(KEYED).all()
    ]


def test_twelve_against_eight_are_all_in_sight_while_taps_wait(board):
    board.page.set_viewport_size(LAPTOP)
    add_minor_npcs(board, "Kinfolk", 6)
    board.pick("Fomor 7")
    board.tap("More")
    board.choose("Take out of the scene")
    expect(board.row("Fomor 7")).to_have_count(0)
    board.pick(*(f"Kinfolk {number}" for number in range(1, 6)))
    board.tap("More")
    board.choose("Change side…")
    board.choose("Allies")
    expect(board.page.locator(".side-head h2:visible")).to_have_text(["Allies · 12", "Foes · 8"])
    rows = Thumb(board).places("#cast li")

    board.page.route("**/commands/", lambda route: route.abort())
    board.pick("Fomor 2")
    board.tap("Gun")
    expect(board.page.locator("#outbox")).to_contain_text("1 tap not sent yet")
    for row in board.page.locator("#cast li").all():
        expect(row).to_be_in_viewport(ratio=1)
    assert Thumb(board).places("#cast li") == rows
    expect(board.row("Fomor 2").locator(".figure")).to_have_text("On a tie 6")
    board.inspect("twelve-against-eight")


def test_no_key_moves_for_a_foes_attacks_or_for_the_card(board):
    board.page.set_viewport_size(LAPTOP)
    before = keys(board)
    board.tap("Add…")
    board.choose("Prepared")
    board.dialog.get_by_label("Stat block").select_option(label="Black Spiral Dancer")
    board.choose("1 count")
    board.page.locator("#order li", has_text="Dancer").get_by_role("button").click()
    board.choose("Give the turn")
    expect(board.page.locator("#own button").first).to_contain_text("Tainted claws")
    assert keys(board) == before

    expect(board.page.locator("[data-arming]")).to_have_count(0)
    for key, told in (("0", "Tainted claws"), ("3", "Gun")):
        board.pick("Cinder")
        board.page.keyboard.press(key)
        expect(board.journal.locator("li").first).to_contain_text(f"Cinder {told}")

    standing = Thumb(board).places("#large button")
    from_scene_menu(board, "Switch challenges on")
    expect(board.page.locator("#challenge")).to_be_visible()
    board.pick("Ash")
    assert Thumb(board).places("#large button") == standing
    # The weapons are out of sight, and so have no keys. The pools keep theirs.
    sent = commands_sent(board)
    for key in "9r":
        board.page.keyboard.press(key)
    expect(board.journal.locator("li").first).to_contain_text("Spends 1 Rage")
    assert [each["action"] for each in sent] == [["spend_rage"]]


def test_the_arrows_cross_the_sides_and_the_heading_names_those_chosen_in_turn(board):
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "Space", "ArrowLeft", "Space"):
        board.page.keyboard.press(key)
    expect(board.page.locator("#chosen")).to_have_text("Dov hits Fomor 1, Brenna")
    expect(board.page.locator("#particulars")).to_contain_text("Brenna · Rage")


def test_before_a_fight_the_gold_button_is_start_fight(board):
    board.goto("/")
    board.follow("Sept of the Iron Lake")
    board.fill("New scene", "The moot")
    board.tap("Start scene")
    expect(board.page.locator(".primary:visible")).to_have_text("Start fightF")


@pytest.mark.parametrize(
    ("links", "name"),
    [
        (("Sept of the Iron Lake", "Ambush at the quarry"), "Cinder"),
        (("The Refinery Raid", "The cracking tower"), "Ruth"),
        (("Night on the Docks", "The bonded warehouse"), "Pip"),
    ],
)
def test_large_text_makes_no_buttons_overlap(board, links, name):
    board.goto("/")
    for link in links:
        board.follow(link)
    board.wait_until_live().page.evaluate("document.documentElement.style.fontSize = '200%'")
    for size in (LAPTOP, *PHONES):
        board.page.set_viewport_size(size)
        assert board.page.evaluate(OVERLAPPING) == []
        board.pick(name)
        assert board.page.evaluate(OVERLAPPING) == []
        board.page.keyboard.press("Escape")
