"""One press counts once, and no press is lost without a word."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.browser.steps import commands_sent, leave_for, middle, outbox


def test_a_double_tap_does_not_reach_what_lay_under_the_dialog(phone):
    phone.tap("I was hit")
    weapon = phone.dialog.get_by_role("button", name="Gun")
    weapon.hover()
    spot, sent = middle(weapon), commands_sent(phone)
    # The page's clock stands still, so that a slow machine cannot pull the two taps apart.
    phone.page.clock.set_fixed_time(phone.page.evaluate("Date.now() / 1000"))
    phone.page.evaluate(
        """([x, y]) => Object.assign(document.querySelector("#controls [value*=buy_action]").style,
          { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px`, zIndex: 1 })""",
        spot,
    )
    phone.page.touchscreen.tap(*spot)
    expect(phone.headline).to_have_text("Wounded")
    phone.page.touchscreen.tap(*spot)
    phone.tap("Undo")
    expect(phone.headline).to_have_text("Bruised")
    assert [each["action"] for each in sent] == [["hit"], ["undo"]]


def test_on_a_silent_network_a_tap_shows_as_waiting_and_the_next_is_kept_too(phone):
    phone.wait_for_offline_dialogs()
    phone.tap("I was hit")
    expect(phone.dialog).to_be_visible()
    phone.page.route("**/commands/", lambda route: None)
    phone.choose("Knife")
    assert not phone.dialog.is_visible()
    expect(outbox(phone)).to_contain_text("1 tap not sent yet")
    phone.tap("I was hit", phone.page.locator("#controls"))
    phone.choose("Fire")
    expect(outbox(phone)).to_contain_text("2 taps not sent yet")
    phone.tap("Willpower")
    expect(phone.dialog.locator("h2")).to_have_text("Willpower")
    expect(phone.dialog.locator("h3:visible")).to_have_count(1)

    phone.page.unroute("**/commands/")
    phone.page.reload()
    marks = ["lethal", "lethal", "aggravated", "aggravated", "lethal", "aggravated", "", "", ""]
    expect(phone.page.locator("#levels i")).to_have_class(marks)


def test_dialogs_and_forms_work_after_signing_in_again_in_another_tab(demo, board):
    form = board.page.context.new_page()
    form.goto(board.page.url.partition("scenes/")[0])
    other = board.page.context.new_page()
    other.goto(board.origin + "/" + demo.printed("Storyteller").split("/", 3)[3])
    other.locator("main button").click()
    other.wait_for_url("**/scenes/**")

    board.tap("Scene…")
    board.choose("Clock and time…")
    expect(board.dialog.get_by_label("How long")).to_be_visible()
    form.locator("main [name=name]").fill("The bawn")
    form.get_by_role("button", name="Start scene").click()
    expect(form.locator("h1")).to_have_text("The bawn")


def test_a_tap_that_the_server_fails_on_is_set_aside_and_the_rest_go(board):
    def fail_on_guns(route):
        route.fulfill(status=500) if "Gun" in route.request.post_data else route.fallback()

    board.page.route("**/commands/", fail_on_guns)
    for weapon in ("Gun", "Fist"):
        board.pick("Fomor 2")
        board.tap(weapon, board.page.locator("#weapons"))
    expect(board.row("Fomor 2").locator(".bashing")).to_have_count(1)
    expect(outbox(board)).to_contain_text("Not confirmed: Gun: Fomor 2")

    board.page.unroute("**/commands/")
    board.tap("Try again")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)
    expect(outbox(board)).to_be_hidden()


def test_a_list_that_cannot_be_refreshed_stays_and_says_so(board, phone):
    leave_for(board, "Tonight")
    board.follow("Roster")
    board.wait_until_live()
    board.page.route("**/characters/", lambda route: route.fulfill(status=503, body="Locked"))
    phone.tap("I was hit")
    phone.choose("Gun")
    expect(board.page.locator("#live")).to_contain_text("Out of date")
    expect(board.page.locator("tr", has_text="Ash Runs")).to_contain_text("Bruised")

    board.page.unroute("**/characters/")
    expect(board.page.locator("tr", has_text="Ash Runs")).to_contain_text("Wounded")
    expect(board.page.locator("#live")).to_have_text("Live")


def test_a_form_keeps_its_key_only_while_the_same_press_is_unanswered(board):
    leave_for(board, "Tonight")
    expect(board.page.get_by_label("New scene")).to_be_visible()
    board.wait_until_live()
    # With no content in the reply, the page stays, as it does while a reply is awaited.
    board.page.route(board.page.url, lambda route: route.fulfill(status=204))

    def key_for(name):
        board.page.locator("main [name=name]").fill(name)
        with board.page.expect_request(board.page.url) as sent:
            board.tap("Start scene")
        return parse_qs(sent.value.post_data)["key"][0]

    first, retried, other = key_for("The bawn"), key_for("The bawn"), key_for("The caern")
    # Back can restore a page whole, which a driven browser never does.
    board.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert first == retried
    assert len({first, other, key_for("The caern")}) == 3
