"""Dialogs opened, filled in and sent with no signal."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import cut

NO_POSTS = """{
  const send = fetch;
  window.fetch = (url, options) =>
    options?.method === "POST" ? Promise.reject(new TypeError("No signal")) : send(url, options);
  undefined;
}"""


@pytest.fixture
def network(demo, relay):
    return relay(demo)


@pytest.fixture
def board(network, open_screen):
    return open_screen(network, LAPTOP, "Storyteller").wait_until_live()


def restore(network, screen):
    network.restore()
    expect(screen.page.locator("#outbox li")).to_have_text([])


def opens(board, button, *names):
    board.pick(*names)
    board.tap(button)
    expect(board.dialog).to_be_visible()


def button(screen, name):
    return screen.dialog.get_by_role("button", name=name)


def add_guards(board, count):
    board.tap("Add…")
    board.fill("Name", "Guard")
    board.choose(f"{count} count")


def test_a_fight_is_run_from_dialogs_with_no_signal(network, board):
    cut(network, board)
    opens(board, "Other hit…", "Fomor 2", "Fomor 3")
    expect(board.dialog.locator("h2")).to_have_text("Hit: Fomor 2, Fomor 3")
    expect(board.dialog.locator("[name=attacker] :checked")).to_have_text("Dov Greymantle")
    board.choose("3 lethal")

    opens(board, "Heal", "Fomor 3")
    board.choose("1 levels")
    expect(board.toast).to_contain_text("“Gift or source” is needed first.")
    board.fill("Gift or source", "Bandage")
    board.choose("1 levels")

    opens(board, "Shift", "Dov")
    board.choose("Hispo")
    opens(board, "Gift", "Silent Jory")
    expect(button(board, "Sense Wyrm")).to_have_count(0)
    expect(button(board, "Resist Pain")).to_have_count(1)
    board.choose("Marta Okafor")

    opens(board, "More", "Brenna")
    board.choose("Berserk frenzy")
    opens(board, "More", "Echo")
    board.choose(re.compile("^Fox frenzy"))
    opens(board, "More", "Echo")
    board.choose("End “fox frenzy”")
    opens(board, "More", "Brenna")
    board.choose("Traits…")
    expect(button(board, "Lose Wiry")).to_have_count(0)
    board.choose("Lose Brawny")
    opens(board, "Other hit…", "Ash")
    board.choose("5 aggravated")
    opens(board, "More", "Ash")
    board.choose("Deathblow…")
    expect(board.dialog.locator("h2")).to_have_text("Deathblow: Ash Runs-the-Ridge")
    board.choose("Deathblow")

    board.tap("Marta", board.page.locator("#order"))
    board.choose("Give the turn")
    board.tap("Scene…")
    board.choose("Set initiative…")
    board.fill("Cinder", "30")
    board.choose("Save")

    restore(network, board)
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(3)
    expect(board.row("Fomor 3").locator(".lethal")).to_have_count(2)
    expect(board.row("Dov")).to_contain_text("Hispo")
    expect(board.row("Brenna")).to_contain_text("frenzy", ignore_case=True)
    expect(board.row("Ash")).to_contain_text("Death proposed")
    expect(board.row("Echo")).not_to_contain_text("frenzy", ignore_case=True)
    expect(board.page.locator("#order .up")).to_contain_text("Marta")
    for told in ("Mother’s Touch", "Initiative: Cinder 30.", "fox frenzy"):
        expect(board.journal).to_contain_text(told)


def test_what_cannot_work_says_so_before_it_is_filled_in(network, board):
    board.wait_for_offline_dialogs()
    board.tap("Fix", board.journal)
    board.fill("Weapon or cause", "Half typed")
    cut(network, board)
    expect(board.dialog.get_by_role("alert")).to_contain_text("No signal")
    expect(board.dialog.get_by_label("Weapon or cause")).to_have_value("Half typed")
    board.choose("Close")

    board.tap("Fix", board.journal)
    expect(board.toast).to_contain_text("That needs a connection")
    board.pick("Marta")
    board.tap("Shift")
    expect(board.toast).to_contain_text("That does not apply to Marta Okafor")
    board.tap("Scene…")
    expect(button(board, "needs signal")).to_have_text([re.compile("End the scene")])
    board.inspect_dialog("offline-scene")
    board.follow("Whole journal")
    expect(board.toast).to_contain_text("That page needs a connection")


def test_minor_npcs_are_added_and_hit_while_packets_are_dropped(demo, network, board):
    board.wait_for_offline_dialogs()
    network.drop()
    add_guards(board, 3)
    expect(board.row("Guard (3 of 3)")).to_contain_text("waiting to be added")
    board.pick("Guard (1 of 3)")
    board.tap("Gun")
    opens(board, "Other hit…", "Guard (2 of 3)")
    board.choose("1 aggravated")
    board.pick("Guard (3 of 3)")

    restore(network, board)
    expect(board.row("Guard 1").locator(".lethal")).to_have_count(2)
    expect(board.row("Guard 2").locator(".aggravated")).to_have_count(1)
    expect(board.page.locator("#chosen")).to_contain_text("Guard 3")
    expect(board.page.locator("#cast li", has_text="Guard")).to_have_count(3)


def test_newcomers_outlast_updates_and_reloads_and_are_cancelled_with_their_hits(board, phone):
    board.wait_for_offline_dialogs()
    # A page retries its taps as it is left, when a route may no longer stop them.
    board.page.add_init_script(NO_POSTS)
    board.page.evaluate(NO_POSTS)
    add_guards(board, 2)
    board.pick("Guard (1 of 2)")
    board.tap("Gun")
    board.pick("Fomor 2")
    board.tap("Fist")
    board.page.reload()
    board.pick("Guard (2 of 2)")
    phone.tap("I was hit")
    phone.choose("Gun")
    expect(board.row("Ash")).to_contain_text("Wounded")
    expect(board.row("Guard (2 of 2)").locator("input")).to_be_checked()

    board.page.locator("#outbox summary").click()
    board.tap("Cancel: Add to the scene")
    expect(board.toast).to_contain_text("Gun: Guard (1 of 2)")
    expect(board.row("Guard")).to_have_count(0)
    expect(board.page.locator("#chosen")).not_to_contain_text("Guard")
    expect(board.page.locator("#outbox")).to_contain_text("1 tap not sent yet")


def test_a_hit_behind_a_refused_walk_in_follows_once_she_is_added(network, board):
    cut(network, board)
    board.tap("Add…")
    board.choose("Walk-in")
    board.fill("Name", "Cinder")
    board.choose("Human")
    board.page.locator("#cast [data-waiting] label").click()
    board.tap("Knife")
    network.restore()
    expect(board.page.locator("#outbox")).to_contain_text("2 not applied")
    board.page.locator("#outbox summary").click()
    board.tap("Open: Add to the scene")
    board.fill("Name", "Ember")
    board.choose("Human")
    expect(board.row("Ember").locator(".lethal").first).to_be_visible()
    expect(board.page.locator("#outbox")).to_be_hidden()


def test_npcs_added_to_a_scene_that_has_ended_are_kept_and_their_hits_wait(
    demo, network, board, open_screen
):
    cut(network, board)
    add_guards(board, 2)
    for place in (1, 2):
        board.pick(f"Guard ({place} of 2)")
        board.tap("Gun")
    other = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    other.tap("Scene…")
    other.choose("End the scene")
    other.choose("End the scene")
    expect(other.journal).to_contain_text("scene ends")
    network.restore()
    expect(board.page.locator("#outbox")).to_be_hidden()
    expect(other.journal).to_contain_text("Added: Guard 1, Guard 2.")
    other.answer("Review…")
    other.choose("Insert 2 taps when they happened")
    expect(other.journal).to_contain_text("Guard 2 Gun: 2 lethal")


def test_a_player_shifts_and_asks_to_heal_another(network, open_screen):
    phone = open_screen(network, PHONE, "Player").wait_until_live()
    cut(network, phone)
    phone.tap("Mother’s Touch")
    expect(button(phone, "Gnaws")).to_have_count(0)
    phone.choose("Marta Okafor")
    phone.tap("Shift form")
    phone.dialog.get_by_label("At once, for 1 Rage").check()
    phone.choose("Crinos")
    restore(network, phone)
    expect(phone.questions).to_contain_text("on Marta Okafor")
    expect(phone.page.locator(".form-now")).to_contain_text("Crinos")


def test_a_roll_is_typed_and_a_wound_treated_in_the_other_systems(network, board):
    board.goto("/")
    board.follow("The Refinery Raid")
    board.follow("The cracking tower")
    cut(network, board.wait_until_live())
    board.answer("Enter a roll…")
    board.choose("2 successes")
    board.answer("Roll all")
    expect(board.questions.locator("[data-owed] .answers:not(.answered)")).to_have_count(0)
    expect(board.questions.locator("[data-owed]").first).to_be_attached()
    opens(board, "Hazard", "Deputy")
    expect(button(board, "Heal")).to_have_count(0)
    board.choose("Close")
    restore(network, board)
    expect(board.journal).to_contain_text("2 successes")

    board.goto("/")
    board.follow("Night on the Docks")
    board.follow("The bonded warehouse")
    cut(network, board.wait_until_live())
    opens(board, "Treat", "Big Tam")
    button(board, "First Aid").first.click()
    board.tap("Later…")
    board.choose("1 minute")
    board.pick("Pip", "Big Tam")
    board.tap("Grapple")
    expect(board.toast).to_contain_text("That needs a connection")
    restore(network, board)
    expect(board.journal.locator("li").nth(1)).to_contain_text(re.compile("Big Tam.*First Aid"))


def test_sunlight_started_with_no_signal_is_ended_with_none(network, board):
    board.pick("Brenna")
    board.tap("More")
    board.follow("Edit the sheet")
    board.page.get_by_label("Kind").select_option("vampire")
    board.tap("Save")
    board.goto("/")
    board.follow("Sept of the Iron Lake")
    board.follow("Ambush at the quarry")
    cut(network, board.wait_until_live())
    burns = board.row("Brenna").locator(".aggravated").count()
    for press in ("Sunlight", "End “in sunlight”"):
        opens(board, "More", "Brenna")
        board.choose(press)
        board.tap("Next round")
    opens(board, "More", "Brenna")
    expect(button(board, "End “in sunlight”")).to_have_count(0)
    board.choose("Close")
    restore(network, board)
    expect(board.page.locator(".round")).to_have_text("Round 5")
    expect(board.row("Brenna").locator(".aggravated")).to_have_count(burns + 3)


def test_taps_are_named_by_their_own_words_whatever_a_name_holds(network, board):
    odd = "<b>\ue000'\ue001"
    board.tap("Add…")
    board.choose("Walk-in")
    board.fill("Name", odd)
    board.choose("Human")
    expect(board.row(odd)).to_be_visible()
    cut(network, board)
    add_guards(board, 3)
    opens(board, "Gift", "Silent Jory")
    board.choose(odd)
    opens(board, "Heal", "Cinder")
    board.dialog.get_by_label("Healer").select_option(label=odd)
    board.fill("Gift or source", "Bandage")
    board.choose("1 levels")
    expect(board.page.locator("#outbox li span")).to_have_text(
        [
            "Add to the scene (Guard, ×3)",
            f"Mother’s Touch (on {odd}): Silent Jory",
            "Heal (Bandage, 1 level): Cinder",
        ]
    )
