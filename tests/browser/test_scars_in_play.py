"""A scar is named from the list, and then counts on the board's card and on her own."""

from playwright.sync_api import expect

from tests.browser.cards import Card, with_challenges
from tests.browser.conftest import PHONE
from tests.browser.test_dock import SMALL, Dock, give_turn


def test_a_chosen_row_and_the_card_show_her_scar(board):
    """Dov is up, at 12, and has a Missing eye. The fomori have 6."""
    expect(board.row("Dov").locator(".tag").first).to_have_text("Missing eye")
    board.pick("Dov")
    told = "Dov · Missing eye: Three traits down to shoot or throw"
    expect(board.page.locator("#particulars")).to_contain_text(told)
    board.inspect("scar-on-a-row")
    board.pick("Dov")

    card = Card(with_challenges(board))
    board.pick("Fomor 7")
    tick = card.chips("attacking").filter(has_text="Missing eye −3")
    expect(tick).to_have_accessible_name("Missing eye −3 to shoot or throw")
    expect(tick).to_be_in_viewport(ratio=0.99)
    expect(tick).to_have_attribute("aria-pressed", "false")
    expect(card.tied).to_contain_text("12 to 6")
    tick.click()
    expect(card.tied).to_contain_text("9 to 6")
    board.inspect("scar-on-the-card")
    card.tap("Social")
    expect(tick).to_have_count(0)


def test_her_player_picks_a_name_and_then_ticks_its_figure(demo, board, open_screen):
    with_challenges(board)
    phone = open_screen(demo, SMALL, "Player").wait_until_live()
    sheet = phone.page.url
    phone.follow("Torn ear")
    phone.tap("Collapsed lung")
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("Collapsed lung")
    phone.inspect("scar-naming")
    phone.tap("Propose")
    expect(phone.page.get_by_text("Your proposal is waiting")).to_be_visible()

    staff = open_screen(demo, PHONE, "Storyteller")
    staff.goto(board.page.url.partition("scenes/")[0] + "scars/")
    staff.follow("Torn ear")
    staff.tap("Accept the proposal")
    expect(staff.page.get_by_label("Traits down")).to_have_value("1")

    phone.goto(sheet)
    dock = Dock(phone.wait_until_live())
    expect(phone.page.locator("#totals")).to_contain_text("Collapsed lung: −1 Physical on Stamina")
    give_turn(board, "Ash")
    dock.declares("Fomor 7", "Claws")
    expect(dock.choice("Claws")).to_be_checked()
    # The page hides the other categories' totals only as it next paints.
    expect(dock.total).to_have_count(1)
    whole = int(dock.total.inner_text())
    dock.retest("Collapsed lung").check()
    expect(dock.total).to_have_text(str(whole - 1))
    phone.inspect("scar-in-the-dock")

    phone.page.set_viewport_size({"width": 320, "height": 568})
    ties, results = (phone.page.locator(f"#act-{id}").bounding_box() for id in ("ties", "results"))
    assert ties["y"] + ties["height"] <= results["y"]
