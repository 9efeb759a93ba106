from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def test_a_page_says_when_it_is_not_live_and_catches_up(serve, demo, board, phone):
    demo.stop()
    expect(phone.page.locator("#live")).to_contain_text("Offline")
    board.pick("Ash")
    board.tap("Gun")
    expect(board.toast).to_contain_text("Not confirmed")
    serve("--demo", port=demo.port)
    board.tap("Try again")
    expect(phone.headline).to_have_text("Wounded")
    expect(phone.page.locator("#live")).to_have_text("Live")
    assert phone.loads == 0


def test_a_tap_whose_reply_was_lost_applies_once(board):
    def lose_the_reply(route):
        route.fetch(
            url=route.request.url.replace("scarbook.test", "127.0.0.1"), headers=headers(route)
        )
        route.abort()

    def headers(route):
        sent = route.request.all_headers()
        return sent | {"origin": sent["origin"].replace("scarbook.test", "127.0.0.1")}

    board.page.route("**/commands/", lose_the_reply, times=1)
    board.pick("Fomor 2")
    board.tap("Gun")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)
    board.tap("Try again")
    expect(board.toast).to_have_text("Saved.")
    board.hit("Fomor 2", "Fist")
    expect(board.row("Fomor 2").locator(".bashing")).to_have_count(1)
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)


def test_a_list_updates_live(board, phone):
    board.follow("Sept of the Iron Lake")
    board.follow("Roster")
    board.wait_until_live()
    phone.tap("I was hit")
    phone.choose("Gun")
    expect(board.page.locator("tr", has_text="Ash")).to_contain_text("Wounded")
    assert board.loads == 0


def test_the_sheet_works_with_no_script(demo, open_screen):
    phone = open_screen(demo, PHONE, "Player", java_script_enabled=False)
    expect(phone.page.locator("#live")).to_contain_text("Not live")
    phone.tap("I was hit")
    phone.tap("Gun")
    expect(phone.headline).to_have_text("Wounded")
    phone.tap("Undo")
    expect(phone.headline).to_have_text("Bruised")
