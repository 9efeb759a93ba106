"""A player declares, challenges and waits from a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import cut, from_scene_menu, outbox, stored_taps

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}


class Dock:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.turn, self.declared, self.plan, self.card = (
            self.page.locator(f"#{id}") for id in ("turn", "declared", "plan", "act")
        )
        self.target = self.card.locator("#act_targets :checked")
        self.total = self.card.locator("#act-ties b:visible")

    def declares(self, target, *attack):
        self.screen.follow("Say what you will do")
        for name in attack:
            self.plan.get_by_role("radio", name=name).check()
        self.screen.tap(target, self.plan)

    def choice(self, name):
        return self.card.get_by_role("radio", name=name)

    def retest(self, name):
        return self.card.get_by_role("checkbox", name=name)

    def standing_buttons(self):
        expect(self.page.locator("#levels")).to_be_in_viewport(ratio=1)
        return [each.bounding_box() for each in self.page.locator("#buttons > *").all()]


def give_turn(board, name):
    board.page.locator("#order li", has_text=name).get_by_role("button").first.click()
    board.choose("Give the turn")


@pytest.fixture
def network(demo, relay, board):
    """A new round, in which Ash has yet to act and Brenna is up."""
    from_scene_menu(board, "Switch challenges on")
    board.tap("Next round")
    expect(board.page.locator("#moment")).to_contain_text("Round 4")
    give_turn(board, "Brenna")
    return relay(demo)


@pytest.fixture
def ash(network, open_screen):
    return Dock(open_screen(network, SMALL, "Player").wait_until_live())


def test_she_declares_in_three_taps_and_enters_the_outcome_in_one(board, ash):
    phone, places = ash.screen, ash.standing_buttons()
    with phone.within_taps(3):
        ash.declares("Fomor 7", "Claws")
    expect(ash.declared).to_contain_text("Claws → Fomor 7")
    phone.inspect("dock-declared")

    give_turn(board, "Ash")
    expect(ash.target).to_have_text("Fomor 7")
    expect(ash.choice("Claws")).to_be_checked()
    # Her sheet's own total counts the sword in her hand, which adds three.
    with_sword = int(phone.page.locator(".first-total b").inner_text())
    expect(ash.total).to_have_count(1)
    expect(ash.total).to_have_text(str(with_sword - 3))
    expect(ash.retest("Melee")).to_have_count(0)
    expect(ash.retest("Brawl")).to_be_visible()
    assert ash.standing_buttons() == places
    with phone.within_taps(1):
        phone.tap("I won")
    expect(ash.card).to_be_hidden()
    expect(board.questions).to_contain_text("Fomor 7")
    board.answer("Enter it")
    expect(board.journal.locator("li").first).to_contain_text("Claws")

    board.tap("Next round")
    expect(board.page.locator("#moment")).to_contain_text("Round 5")
    give_turn(board, "Brenna")
    with phone.within_taps(1):
        phone.tap("Same again")
    expect(ash.declared).to_contain_text("You declared Claws → Fomor 7")
    assert ash.standing_buttons() == places


def test_on_her_turn_she_is_asked_first_and_then_has_her_card(board, ash):
    give_turn(board, "Ash")
    expect(ash.turn).to_contain_text("Your turn")
    expect(ash.page.locator(".dock .primary:visible")).to_have_text("Say what you will do")
    with ash.screen.within_taps(2):
        ash.declares("Fomor 7")
    expect(ash.target).to_have_text("Fomor 7")
    expect(ash.card).to_be_visible()
    expect(board.page.locator("#challenge h2").first).to_contain_text("attacks Fomor 7")


def test_a_redrawing_keeps_what_she_has_typed_and_ticked(board, ash):
    phone, places = ash.screen, ash.standing_buttons()
    phone.follow("Say what you will do")
    phone.fill("Or describe it", "Bar the")
    ash.plan.get_by_role("radio", name="Fang dagger").check()
    phone.tap("I was hit")
    phone.choose("Knife")
    give_turn(board, "Ash")
    expect(ash.turn).to_contain_text("Your turn")
    expect(phone.page.get_by_label("Or describe it")).to_have_value("Bar the")
    assert ash.standing_buttons() == places
    phone.inspect("dock-declaring")
    phone.tap("Fomor 7", ash.plan)

    expect(ash.choice("Fang dagger")).to_be_checked()
    ash.card.get_by_label("Against").select_option(label="Fomor 6")
    ash.retest("Melee").check()
    board.pick("Fomor 5")
    board.tap("More")
    board.choose("Take out of the scene")
    expect(ash.card.locator("option", has_text="Fomor 5")).to_have_count(0)
    phone.tap("I was hit")
    phone.choose("Gun")
    expect(ash.card).to_contain_text("You lose ties")
    expect(ash.target).to_have_text("Fomor 6")
    expect(ash.retest("Melee")).to_be_checked()
    expect(ash.choice("Fang dagger")).to_be_checked()
    ash.card.get_by_text("Bid or relent…").click()
    expect(ash.card.get_by_role("button", name="They relented")).to_be_in_viewport()
    assert ash.standing_buttons() == places
    phone.inspect("dock-card")


def test_with_no_signal_each_tap_waits_and_her_action_is_offered_once(network, board, ash):
    phone = ash.screen
    cut(network, phone)
    ash.declares("Fomor 7", "Claws")
    expect(ash.declared.locator(".pending")).to_have_text("Claws → Fomor 7, waiting")
    network.restore()
    expect(ash.declared).to_contain_text("You declared")

    give_turn(board, "Ash")
    expect(ash.card).to_be_visible()
    cut(network, phone)
    ash.retest("Brawl").check()
    phone.tap("I lost")
    expect(ash.turn.locator(".pending")).to_have_text("I lost: Claws → Fomor 7, waiting")
    expect(ash.card).to_be_hidden()
    expect(phone.page.get_by_role("button", name="Pass")).to_have_count(0)
    (tap,) = stored_taps(phone)
    assert (tap["result"], tap["attacking_retests"]) == (["lost"], ["abilities:Brawl"])
    phone.tap("Undo", outbox(phone))
    expect(ash.card).to_be_visible()

    phone.follow("Wait…")
    phone.tap("Cinder", phone.page.locator("#waits"))
    expect(ash.turn.locator(".pending")).to_have_text("Wait until after Cinder, waiting")
    network.restore()
    expect(ash.turn).not_to_contain_text("Your turn")
    expect(ash.declared).to_contain_text("You declared")


def test_out_of_a_fight_she_makes_a_social_challenge_from_the_same_card(board, ash):
    from_scene_menu(board, "End fight")
    expect(ash.declared).to_be_empty()
    ash.screen.follow("Challenge")
    ash.card.get_by_label("Against").select_option(label="Cinder")
    ash.card.get_by_text("Other…").click()
    ash.choice("Social").check()
    ash.screen.tap("A draw")
    expect(ash.card).to_be_hidden()
    expect(board.questions).to_contain_text("Social")


def test_it_all_works_as_plain_forms(network, open_screen, board):
    ash = Dock(open_screen(network, SMALL, "Player", java_script_enabled=False))
    phone = ash.screen
    ash.declares("Fomor 7", "Claws")
    expect(ash.declared).to_contain_text("Claws → Fomor 7")
    phone.follow("Change")
    phone.fill("Or describe it", "Bar the door")
    phone.page.keyboard.press("Enter")
    expect(ash.declared).to_contain_text("You declared Bar the door")

    give_turn(board, "Ash")
    expect(board.page.locator("#order .up")).to_contain_text("Ash")
    phone.follow("Not live")
    phone.follow("Wait…")
    phone.tap("Cinder", phone.page.locator("#waits"))
    expect(ash.turn).not_to_contain_text("Your turn")

    phone.follow("Challenge")
    ash.card.get_by_label("Against").select_option(label="Fomor 7")
    ash.choice("Fang dagger").check()
    ash.retest("Melee").check()
    phone.tap("I won")
    expect(board.questions).to_contain_text("Fang dagger")
