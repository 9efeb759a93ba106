"""Three rounds of a fight of twenty, with a board and two phones, within the tap budgets."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import (
    RECORD_BUZZES,
    add_minor_npcs,
    check_in,
    from_pools,
    from_scene_menu,
    leave_for,
)


class Fight:
    def __init__(self, board, ash, brenna):
        self.board, self.ash, self.brenna = board, ash, brenna
        self.up = board.page.locator("#order .up")

    def passes(self, *names):
        for name in names:
            expect(self.up).to_contain_text(name)
            with self.board.within_taps(1):
                self.board.tap("Pass")

    def next_round(self, number):
        expect(self.up).to_have_count(0)
        with self.board.within_taps(1):
            self.board.tap("Next round")
        expect(self.board.page.locator(".round")).to_contain_text(f"Round {number}")


@pytest.fixture
def fight(demo, board, phone, open_screen):
    scene = board.page.url
    leave_for(board, "Scar log")
    board.follow("Roster")
    board.follow("Player cards")
    code = board.page.locator(".cards li", has_text="Brenna").locator("code").inner_text()
    brenna = open_screen(demo, PHONE)
    brenna.page.add_init_script(RECORD_BUZZES)
    board.goto(scene)
    add_minor_npcs(board.wait_until_live(), "Bane", 6)
    board.answer("Won or tied")
    board.tap("Next round")
    expect(board.page.locator(".round")).to_contain_text("Round 4")
    return Fight(board, phone, check_in(brenna, code))


def test_three_rounds_of_a_fight_of_twenty(fight):
    rows = fight.board.page.locator("#cast .who")
    # One of them is already dead.
    expect(rows).to_have_count(21)
    expect(fight.board.row("Bane 4")).to_be_in_viewport(ratio=1)
    names = rows.all_inner_texts()
    for play in (blows_and_extra_actions, waiting_ties_and_gifts, frenzy_and_sides):
        play(fight)
        assert rows.all_inner_texts() == names
    assert (fight.board.loads, fight.ash.loads, fight.brenna.loads) == (0, 0, 0)


def blows_and_extra_actions(fight):
    board, ash, brenna = fight.board, fight.ash, fight.brenna
    # Gnaws-the-Moon is up first, and is hidden.
    expect(ash.page.locator("#turn")).to_contain_text("Your turn")
    expect(brenna.page.locator("#turn")).to_have_text("Round 4. You are next.")
    expect(ash.page.locator("body")).not_to_contain_text("Gnaws")
    fight.passes("Gnaws-the-Moon")

    board.pick("Fomor 2")
    expect(board.page.locator("#chosen")).to_have_text("Ash hits Fomor 2")
    board.inspect("turns-board")
    board.tap("Sword")
    expect(ash.page.locator(".blows")).to_have_text("Entered: your hit on Fomor 2.")
    with ash.within_taps(2):
        ash.tap("Extra action")
    expect(board.page.locator("#order li").last).to_contain_text("extra 1")
    expect(ash.page.locator(".blows")).to_be_in_viewport(ratio=1)
    ash.inspect("turns-phone")
    with ash.within_taps(1):
        ash.tap("Pass")

    expect(brenna.page.locator("#turn")).to_contain_text("Your turn")
    assert brenna.page.evaluate("buzzes") == 1
    board.hit("Fomor 3", "Claws")
    # Her Razor Claws add one to the two.
    expect(board.row("Fomor 3").locator(".track i:not([class=''])")).to_have_count(3)
    with board.within_taps(3):
        board.pick("Brenna")
        from_pools(board, "Extra action")
    expect(board.page.locator("#order li").last).to_contain_text("Brenna")
    fight.passes("Brenna", "Cinder", "Dov", "Echo", "Jory", "Fomor ×6", "Marta", "Bane ×6")
    fight.passes("Ash", "Brenna")
    fight.next_round(5)


def waiting_ties_and_gifts(fight):
    board, ash, brenna = fight.board, fight.ash, fight.brenna
    fight.passes("Gnaws-the-Moon")
    expect(fight.up).to_contain_text("Ash")
    fight.up.get_by_role("button").click()
    board.inspect_dialog("turns-waiting")
    board.choose("Cinder")
    expect(fight.up).to_contain_text("Brenna")

    # Six traits and Crinos.
    expect(board.row("Brenna").locator(".figure")).to_have_text("On a tie 14")
    board.pick("Brenna")
    from_pools(board, "Trait −1")
    expect(brenna.page.locator(".first-total")).to_have_text("On a tie, say 13")
    with brenna.within_taps(1):
        brenna.page.locator(".total summary").click()
    expect(brenna.page.locator(".total p").first).to_contain_text("Traits left 6, Crinos +7")

    with ash.within_taps(2):
        ash.tap("Mother’s Touch")
        ash.inspect_dialog("gift-on-whom")
        ash.choose("Marta")
    with board.within_taps(1):
        board.answer("Approve")
    expect(board.row("Marta").locator(".track i:not([class=''])")).to_have_count(1)

    fight.passes("Brenna", "Cinder", "Ash")
    expect(fight.up).to_contain_text("Dov")
    board.tap("Back")
    fight.passes("Ash", "Dov", "Echo", "Jory", "Fomor", "Marta", "Bane")
    fight.next_round(6)


def frenzy_and_sides(fight):
    board, ash = fight.board, fight.ash
    with board.within_taps(3):
        board.pick("Silent Jory")
        board.tap("Gift")
        board.inspect_dialog("gifts")
        board.choose("Resist Pain")
    expect(board.row("Silent Jory")).to_contain_text("Resist Pain")
    with board.within_taps(3):
        board.pick("Ash")
        from_pools(board, "Fox")
    expect(ash.page.locator(".banner.grave")).to_contain_text("Fox frenzy")
    expect(ash.page.locator(".banner.grave")).to_be_in_viewport(ratio=1)
    ash.inspect("frenzy-phone")

    board.pick("Ash")
    from_pools(board, "Traits…")
    expect(board.dialog).to_contain_text("Sword +3")
    board.inspect_dialog("traits")
    board.choose("Fist")

    from_scene_menu(board, "Sides…")
    board.inspect_dialog("sides")
    board.page.get_by_label("Hide the dead").check()
    board.tap("Bane (6)")
    expect(board.row("Fomor 6")).to_be_hidden()
    board.page.get_by_role("checkbox", name="No attacker").check()
    expect(board.page.locator("#chosen")).to_contain_text("Hit Bane 1, Bane 2")
    board.tap("Fire")
    expect(board.journal.locator("li").first).to_contain_text("Bane 6 Fire: 1 aggravated.")
    board.tap("1 dead")
    board.page.get_by_label("Hide the dead").uncheck()
    board.page.keyboard.press("Escape")

    for name in ("Gnaws", "Ash", "Brenna", "Cinder", "Dov", "Echo", "Jory", "Fomor", "Marta"):
        expect(fight.up).to_contain_text(name)
        board.page.keyboard.press("d")
    fight.passes("Bane")
    fight.next_round(7)


def test_the_strip_keeps_whoever_is_up_in_sight(board):
    for name in ("Bane of the Deep Quarry", "Thing under the Gravel"):
        add_minor_npcs(board, name, 2)
    board.page.set_viewport_size({"width": 1000, "height": 660})
    from_scene_menu(board, "Set initiative…")
    board.inspect_dialog("places")
    for name in ("Bane", "Thing", "Silent Jory", "Marta", "Echo"):
        board.dialog.get_by_label(name).fill("20")
    board.choose("Save")
    expect(board.page.locator("#order li", has_text="Bane")).to_contain_text("20")
    up = board.page.locator("#order .up")
    expect(up).to_contain_text("Dov")
    expect(up).to_be_in_viewport(ratio=0.99)


def test_a_hit_behind_a_waiting_done_is_credited_to_whoever_the_strip_shows_as_up(board):
    heading = board.page.locator("#chosen")
    board.pick("Fomor 2")
    expect(heading).to_have_text("Dov hits Fomor 2")
    board.page.route("**/commands/", lambda route: route.abort())
    board.tap("Pass")
    expect(heading).to_have_text("Echo-of-Rain hits Fomor 2")
    board.inspect("credit-waiting")
    board.tap("Gun")

    board.page.unroute("**/commands/")
    expect(board.journal.locator("li").first).to_contain_text(
        "Fomor 2 Gun: 2 lethal from Echo-of-Rain."
    )
    expect(heading).to_have_text("Echo-of-Rain hits whom?")


def test_turns_gifts_and_frenzy_tapped_with_no_signal_arrive_in_order(board, phone):
    up = board.page.locator("#order .up")
    for screen in (board, phone):
        screen.page.route("**/commands/", lambda route: route.abort())
    phone.tap("Resist Pain")
    for waiting in (1, 2):
        board.tap("Pass")
        expect(board.page.locator("#outbox li")).to_have_count(waiting)
    board.pick("Brenna")
    from_pools(board, "Berserk")
    expect(board.page.locator("#order .up.predicted")).to_contain_text("Silent Jory")

    for screen in (board, phone):
        screen.page.unroute("**/commands/")
    expect(board.row("Brenna")).to_contain_text("frenzy")
    expect(board.page.locator("#order .predicted")).to_have_count(0)
    expect(up).to_contain_text("Silent Jory")
    expect(board.row("Ash")).to_contain_text("Resist Pain")


def test_she_types_a_place_gives_the_turn_and_changes_a_side(board, phone):
    from_scene_menu(board, "Set initiative…")
    board.dialog.get_by_label("Marta Okafor").fill("30")
    board.choose("Save")
    marta = board.page.locator("#order li").first
    expect(marta).to_contain_text("Marta Okafor")
    marta.get_by_role("button").click()
    board.choose("Give the turn")
    expect(board.page.locator("#order .up")).to_contain_text("Marta Okafor")

    board.pick("Cinder")
    board.tap("More")
    board.choose("Change side…")
    board.choose("Foes")
    expect(board.page.locator("#foes li").first).to_contain_text("Cinder")
    expect(board.page.locator("#allies")).not_to_contain_text("Cinder")

    with phone.within_taps(2):
        phone.page.get_by_text("The rest of the sheet").click()
        phone.tap("Claws", phone.page.locator("#rest"))
    # Six traits left and Crinos, less one for Bruised.
    expect(phone.page.locator(".first-total")).to_have_text("On a tie, say 13")


def test_the_timers_tick_by_themselves_and_move_no_button(board):
    page, timers = board.page, board.page.get_by_role("timer")
    where = page.locator("#add").bounding_box()
    board.tap("Next round")
    expect(page.locator(".round")).to_have_text("Round 4")
    expect(timers).to_have_text(re.compile(r"0:\d\d\s+· turn 0:\d\d"))
    page.route("**/stream/", lambda route: route.abort())
    page.clock.install()
    page.clock.fast_forward("01:10:00")
    expect(timers).to_have_text(re.compile(r"1:1\d:\d\d\s+· turn 1:1\d:\d\d"))
    assert page.locator("#add").bounding_box() == where
