"""Declared attacks and mobs on the board: one tap, and one more for each who did not win."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.cards import Card, MobCard
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.raid import TRAITS, open_the_raid, own_row, total, wounds
from tests.browser.steps import cut, from_scene_menu, outbox

SEND = """value => {
  const button = Object.assign(document.createElement("button"), {name: "do", value});
  button.setAttribute("form", "tap");
  button.dataset.label = "Declare";
  document.body.appendChild(button).click();
  button.remove();
}"""
DANCER = "Black Spiral Dancer 1"


def declare(screen, names, at, **plan):
    """As their phones would."""
    *who, whom = (
        own_row(screen, each).locator("input").get_attribute("value") for each in (*names, at)
    )
    with screen.page.expect_response("**/commands/"):
        fields = {"action": "declare", "target": who, "at": whom, **plan}
        screen.page.evaluate(SEND, urlencode(fields, doseq=True))


@pytest.fixture
def raid(board, demo, tmp_path):
    """Alder is up, at 26. Each after her has one less."""
    open_the_raid(board, demo, tmp_path)
    return board


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone with no signal"])
def test_a_declared_mob_is_one_turn_and_one_tap(demo, relay, open_screen, tmp_path, device):
    network = relay(demo)
    board = open_screen(network, LAPTOP, "Storyteller").wait_until_live()
    open_the_raid(board, demo, tmp_path)
    declare(board, ["Alder", "Cedar", "Elm", "Fir", "Ivy", "Larch"], DANCER)
    declare(board, ["Birch"], "Fomor 8", attack="Axe")
    screen = open_screen(network, device, "Storyteller")
    screen.goto(board.page.url)
    screen.wait_until_live()
    if device is PHONE:
        cut(network, screen)
    mob, card, order = MobCard(screen), Card(screen), screen.page.locator("#order li")

    expect(order.first).to_contain_text("Alder, Cedar, Elm, Fir, Ivy")
    expect(order.first).to_contain_text("→ Dancer 1")
    expect(order.nth(2)).to_contain_text("Damson")
    expect(order.filter(has_text="Larch")).to_have_count(1)
    expect(mob.title).to_have_text("Five attack Dancer 1")
    with screen.within_taps(1 + 3 + 1):
        mob.tap("Cedar", "Tied")
        mob.tap("Elm", "Lost")
        mob.tap("Fir", "Lost")
        mob.tap("Fir", "Brawl 2")
        expect(mob.line("Cedar")).to_contain_text("24 to 14 · wins")
        expect(mob.enter).to_have_text("Enter: 6 aggravated")
        screen.inspect("mob")
        mob.enter.click()

    expect(card.heading).to_contain_text("attacks Fomor 8")
    expect(card.card.locator("#challenge-other > span")).to_contain_text("Axe")
    screen.inspect("declared")
    with screen.within_taps(1):
        card.lost.click()
    expect(screen.page.locator("#order .up")).to_contain_text("Damson")
    if device is PHONE:
        expect(screen.row(DANCER).locator("[data-pencil]")).to_have_count(6)
        network.restore()
    expect(outbox(screen)).to_be_hidden(timeout=30_000)
    expect(wounds(board, DANCER)).to_have_count(6)
    # The Dancer is a trait down for her wounds, and Birch has the axe in hand.
    totals = {DANCER: 14 - 3 - 1, "Elm": 22 - 1, "Fir": 21 - 1, "Birch": 25 - 1 + 3}
    for name, left in totals.items():
        expect(total(board, name)).to_have_text(f"On a tie {left}")
    expect(board.journal).to_contain_text("Cedar beat Black Spiral Dancer 1 on a tie")
    board.inspect("mob-entered")


def test_she_chooses_the_attackers_herself_or_splits_them_up(raid):
    mob, card, page = MobCard(raid), Card(raid), raid.page
    declare(raid, ["Alder", "Birch", "Cedar"], DANCER)
    mob.tap("Birch", "Birch")
    raid.inspect_dialog("mob-attacker")
    expect(mob.card.locator("#mob-more .chips button")).to_have_text(["Brawl 2"])
    raid.tap("Take out of the mob")
    expect(mob.names).to_have_text(["Alder", "Cedar"])
    expect(page.locator("#order li").nth(1)).to_contain_text("Birch")
    raid.tap("Split up")
    expect(card.heading).to_contain_text("attacks Dancer 1")
    expect(page.locator("#order .mob")).to_have_count(0)

    from_scene_menu(raid, "Switch turns off")
    expect(card.card).to_be_hidden()
    raid.pick("Kelp", "Fomor 8")
    card.card.get_by_label("One more attacker").select_option(label="Larch")
    mob.card.get_by_label("One more attacker").select_option(label="Ivy")
    expect(mob.names).to_have_text(["Kelp", "Larch", "Ivy"])
    mob.tap("Larch", "Lost")
    mob.tap("Ivy", "Lost")
    raid.tap("Strikes back", mob.defender)
    raid.tap("Strikes Larch", mob.defender)
    expect(mob.defender).to_contain_text("Strikes Ivy")
    mob.enter.click()
    expect(raid.journal).to_contain_text("Fomor 8 struck back and beat Ivy")
    expect(wounds(raid, "Larch")).to_have_count(0)
    raid.tap("Fix", raid.journal)
    results = raid.dialog.get_by_label("Result")
    expect(results).to_have_count(3)
    expect(results.filter(visible=True)).to_have_count(0)
    raid.dialog.locator("summary", has_text="Larch").click()
    expect(results.nth(1)).to_have_value("lost")
    tick = raid.dialog.locator("details[open] .picks label").first
    width = tick.bounding_box()["width"]
    assert tick.locator("input").bounding_box()["width"] == pytest.approx(width, abs=3)
    raid.inspect_dialog("mob-fix")


def test_rows_say_who_has_not_declared_only_once_they_are_few(raid):
    awaited = raid.page.locator("#cast .declared", has_text="has not declared")
    declare(raid, list(TRAITS)[:6], "Fomor 8", category="social")
    expect(raid.page.locator("#declare")).to_contain_text("6 of 12")
    expect(awaited).to_have_count(0)
    declare(raid, ["Gorse"], "Fomor 8")
    expect(awaited).to_have_count(5)


def test_a_card_follows_its_declaration_and_a_late_joiner_wipes_nothing(raid):
    mob, card = MobCard(raid), Card(raid)
    declare(raid, ["Alder"], "Fomor 8", category="social")
    expect(card.heading).to_contain_text("challenges Fomor 8: Social")
    declare(raid, ["Alder", "Cedar"], "Fomor 9")
    mob.tap("Cedar", "Lost")
    declare(raid, ["Birch"], "Fomor 9")
    expect(mob.names).to_have_text(["Alder", "Birch", "Cedar"])
    expect(mob.line("Cedar").locator(".throws [aria-pressed=true]")).to_have_text("Lost")

    raid.pick("Fomor 10")
    expect(card.heading).to_contain_text("attacks Fomor 10")
    raid.page.keyboard.press("Escape")
    expect(mob.title).to_have_text("Three attack Fomor 9")


def test_a_double_press_does_not_also_enter_the_next_declared_attack(raid):
    card = Card(raid)
    declare(raid, ["Alder"], "Fomor 8")
    declare(raid, ["Birch"], "Fomor 9")
    expect(card.card.locator("#challenge-results:not([data-arming])")).to_be_visible()
    raid.page.keyboard.type("yy")
    expect(raid.journal).to_contain_text("Alder beat Fomor 8")
    expect(card.heading).to_contain_text("attacks Fomor 9")
    raid.tap("Just mark a hit")
    expect(raid.page.locator("#chosen")).to_have_text("Birch hits Fomor 9")
    expect(raid.journal).not_to_contain_text("Birch beat")
