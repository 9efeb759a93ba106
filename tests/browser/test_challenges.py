"""The card: a whole attack in two taps, with a signal and without."""

import re
from collections import Counter
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.cards import Card, with_challenges
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.raid import DANCERS, FOMORI, TOTALS, TRAITS, open_the_raid
from tests.browser.steps import commands_sent, cut, from_scene_menu, middle, outbox
from tests.browser.thumb import Thumb


@pytest.fixture
def card(board):
    """Dov is up, at 12, and the fomori have 6."""
    return Card(with_challenges(board))


def attacks():
    """Who, on whom, with what result, and whether she retests with Brawl."""
    foes, results = [*DANCERS, *FOMORI], cycle(["won", "tied", "lost"])
    pairs = [*zip(TRAITS, cycle(foes)), *zip(foes, TRAITS, strict=False)]
    for number, (name, target) in enumerate(pairs):
        yield name, target, next(results), number % 3 == 0 and name not in FOMORI


def test_a_phone_with_no_signal_enters_twenty_attacks_at_two_taps(
    demo, relay, open_screen, tmp_path
):
    network = relay(demo)
    board = open_screen(network, LAPTOP, "Storyteller").wait_until_live()
    open_the_raid(board, demo, tmp_path)
    screen = open_screen(network, PHONE, "Storyteller")
    screen.goto(board.page.url)
    screen.wait_until_live()
    cut(network, screen)
    card, press = Card(screen), Thumb(screen).touch

    lost, wounds = Counter(), Counter()
    for name, target, result, retests in attacks():
        with screen.within_taps(2 + retests):
            press(screen.row(target).locator("label"))
            expect(card.page.locator("#challenger-name")).to_have_text(name.split("Spiral ")[-1])
            if retests:
                press(card.chips("attacking").first)
            expect(getattr(card, result)).to_be_in_viewport(ratio=0.99)
            press(getattr(card, result))
        expect(card.page.locator("#cast :checked")).to_have_count(0)
        # The pack's totals are so much higher that every tie is theirs.
        wins = result == "won" or (result == "tied" and name in TRAITS)
        lost[target if wins else name] += 1
        wounds[target] += wins * (1 if name in FOMORI else 2)

    expect(screen.page.locator("#order .up")).to_have_count(0)
    expect(screen.row("Fomor 8").locator("[data-pencil]")).to_have_count(wounds["Fomor 8"])
    screen.inspect("challenges-waiting")
    network.restore()
    expect(outbox(screen)).to_be_hidden(timeout=60_000)
    # A fomor's hide stops one level.
    wounds -= Counter(FOMORI)
    for name, total in TOTALS.items():
        row, bruised = screen.row(name), wounds[name] > 2
        expect(row.locator(".track i:not([class=''])")).to_have_count(wounds[name])
        expect(row.locator(".figure")).to_have_text(f"On a tie {total - lost[name] - bruised}")
    expect(screen.page.locator("#order .acted")).to_have_count(16)
    screen.pick("Larch", "Alder")
    expect(card.chips("defending")).to_contain_text(["Dodge 1", "Brawl 1"])


def test_tied_says_who_takes_it_and_enters_that(card):
    board = card.screen
    expect(card.heading).to_contain_text("attacks whom?")
    board.page.keyboard.press("y")
    with board.within_taps(2):
        board.pick("Fomor 2")
        expect(card.tied).to_contain_text("Dov, 12 to 6")
        expect(card.chips("attacking")).to_have_text(["Brawl 2", "Missing eye −3", "Overbid"])
        expect(board.page.locator("#weapons")).to_be_hidden()
        board.inspect("challenge")
        card.enters(card.tied, "Dov Greymantle beat Fomor 2 on a tie: Claws, 2 aggravated.")
    expect(board.journal).not_to_contain_text("Dov Greymantle beat Dov")

    # Echo-of-Rain is Wounded.
    board.pick("Fomor 3")
    expect(card.tied).to_contain_text("Fomor 3, by wounds")
    card.enters(card.tied, "Fomor 3 held off Echo-of-Rain on a tie.")
    board.tap("Undo")
    expect(board.page.locator("#order .up")).to_contain_text("Echo-of-Rain")


def test_another_weapon_a_retest_and_striking_back_are_a_tap_each(card):
    board = card.screen
    board.pick("Brenna")
    card.page.select_option("#challenger", label="Ash")
    # Seven traits and Crinos, less one lost and one for Bruised, and the sword in her hand.
    expect(card.tied).to_contain_text("Ash, 16 to 14")
    expect(card.chips("attacking")).to_have_text(["Melee 2", "Luck 1"])
    with board.within_taps(4):
        card.tap("Claws")
        expect(card.tied).to_contain_text("Brenna, 14 to 13")
        card.tap("Brawl 3")
        card.tap("Strikes back")
        expect(card.card).to_contain_text("Brenna has no action left.")
        expect(card.lost).to_contain_text("takes 3 aggravated")
        card.lost.click()
    expect(board.dialog).to_contain_text("No action is left.")
    board.inspect_dialog("challenge-refused")
    board.fill("Reason", "She was braced")
    board.choose("Do it anyway")
    expect(board.journal).to_contain_text("Brenna Stormcaller struck back and beat Ash")
    expect(board.journal).to_contain_text("Retests with Brawl.")

    board.tap("Fix", board.journal)
    board.inspect_dialog("challenge-fix")
    board.dialog.get_by_label("Result").select_option("draw")
    board.choose("Preview")
    board.fill("Reason", "Misheard")
    board.choose("Apply")
    expect(board.journal).to_contain_text("Ash Runs-the-Ridge drew with Brenna Stormcaller")


def test_a_social_challenge_is_three_taps_and_with_no_totals_a_tie_asks_who_won(card):
    board = card.screen
    with board.within_taps(3):
        board.pick("Fomor 2")
        card.tap("Social")
        card.enters(card.won, "Dov Greymantle beat Fomor 2 in a Social challenge.")
    board.pick("Fomor 2")
    card.page.select_option("#challenger", label="Silent Jory")
    card.tap("Social")
    card.tap("Paralyzing Stare")
    card.tap("Raise the damage")
    expect(card.won).to_contain_text("Paralyzing Stare, X 1")
    sent = commands_sent(board)
    card.tied.click()
    expect(card.card).to_contain_text("Who won the tie?")
    card.enters(card.won, "Silent Jory beat Fomor 2 in a Social challenge on a tie")
    assert [(each["gift"], each["x"]) for each in sent] == [(["Paralyzing Stare"], ["1"])]


def test_damage_bids_and_relenting(card):
    board = card.screen
    board.pick("Fomor 2")
    card.page.get_by_label("Another attack", exact=True).select_option(label="Axe · 2 lethal")
    card.tap("Raise the damage")
    expect(card.won).to_contain_text("3 lethal")
    card.tap("Bid or relent…")
    board.inspect_dialog("challenge-more")
    card.enters(card.page.locator("#challenge-relented"), "relented to Dov Greymantle: Axe, 3 l")
    expect(card.page.locator("dialog[open]")).to_have_count(0)
    expect(board.row("Fomor 2").locator(".figure")).to_contain_text("5")

    board.pick("Fomor 3")
    card.tap("Bid or relent…")
    side = card.page.locator("#challenge-more [data-role=attacking]")
    side.get_by_label("Traits bid").select_option(label="2")
    side.get_by_label("Trait named").select_option("Nimble")
    board.tap("Back", card.page.locator("#challenge-more"))
    expect(card.lost).to_contain_text("loses 2 traits")
    card.enters(card.lost, re.compile(r"Loses Nimble and \w+"))


def test_a_plain_hit_is_a_tap_more_and_two_again_with_challenges_off(card):
    board = card.screen
    with board.within_taps(3):
        board.pick("Fomor 2")
        card.tap("Just mark a hit")
        board.tap("Gun", board.page.locator("#weapons"))
    expect(board.journal).to_contain_text("Gun: 2 lethal from Dov")
    expect(board.page.locator("#order .up")).to_contain_text("Dov")
    from_scene_menu(board, "Switch challenges off")
    expect(card.card).to_be_hidden()
    with board.within_taps(2):
        board.hit("Fomor 3", "Gun")


def test_with_nobody_up_one_row_offers_the_weapons_and_two_a_challenge(card):
    board = card.screen
    from_scene_menu(board, "Switch turns off")
    expect(card.card).to_be_hidden()
    board.pick("Fomor 2")
    expect(board.page.locator("#weapons")).to_be_visible()
    board.pick("Ash")
    expect(card.tied).to_contain_text("Ash, 16 to 6")
    board.page.keyboard.press("-")
    expect(board.journal).to_contain_text("Ash Runs-the-Ridge held off Fomor 2.")


def test_a_tap_meant_for_the_card_cannot_land_on_the_weapons_that_replace_it(card):
    board = card.screen
    board.pick("Fomor 2")
    x, y = middle(card.won)
    # So that a slow machine cannot let the moment pass.
    board.page.clock.install()
    board.page.clock.pause_at(board.page.evaluate("Date.now() / 1000 + 60"))
    sent = commands_sent(board)
    board.pick("Fomor 3")
    expect(card.card).to_be_hidden()
    board.page.mouse.click(x, y)
    expect(board.page.locator("#cast :checked")).to_have_count(2)
    assert sent == []


def test_the_card_follows_a_second_storyteller_and_keeps_its_ticks(card, demo, open_screen):
    other = open_screen(demo, PHONE, "Storyteller").wait_until_live()
    card.screen.pick("Fomor 2")
    card.tap("Brawl 2")
    other.pick("Fomor 2")
    assert not Thumb(other).faults()
    other.inspect("challenge-phone")
    other.tap("Just mark a hit")
    other.tap("Silver", other.page.locator("#weapons"))
    other.hit("Dov", "Fist")
    expect(card.screen.journal).to_contain_text("Fist")
    expect(card.chips("attacking").first).to_have_attribute("aria-pressed", "true")
    other.tap("Pass")
    expect(card.page.locator("#challenger-name")).to_have_text("Echo-of-Rain")
    expect(card.card.locator("[data-role] [aria-pressed=true]")).to_have_count(0)
