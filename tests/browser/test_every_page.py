"""Every page that a link leads to, with long names, a 20-box track and a cast of 60."""

from urllib.parse import urlsplit

import pytest
from django.urls import get_resolver, resolve
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.routes import NOT_PAGES
from tests.browser.steps import leave_for, make_account, other_hit, start_scene

LONG = "Wolfeschlegelsteinhausenbergerdorffvoralternwaren Walks-Under-the-Winter-Moon"
TRACK = "Healthy 8, Bruised 6, Wounded 4, Incapacitated, Mortally Wounded"
ROSTER = "\n".join(
    [
        "name\tplayer\tpack\tbreed\trage\twillpower\ttrack\tgifts",
        f"{LONG}\t{LONG}\t{LONG}\tmetis\t10\t10\t{TRACK}\t{LONG}",
        *(f"Garou {number}\tPlayer {number}\t\thomid\t3\t3\t" for number in range(59)),
    ]
)
IN_THE_NIGHT = {
    "set_up",
    "invitation",
    "night",
    "past_downtime",
    "papers",
    "send_home",
    "stay",
    "scar_queue",
}
# test_phone_codes.py inspects it.
BY_A_CODE = {"phone"}
LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.href)"


def inspect_each_page_from(screen, address, seen):
    """Each route once, following the first link that leads to it."""
    waiting = [address]
    while waiting:
        address = waiting.pop(0)
        route = resolve(urlsplit(address).path)
        if route.url_name not in seen | NOT_PAGES and route.namespace != "admin":
            seen.add(route.url_name)
            screen.goto(address)
            screen.inspect(f"page-{route.url_name}")
            waiting += screen.page.evaluate(LINKS)


def inspect_a_challenge(board):
    card = board.page.locator("#challenge")
    board.pick("Garou 58", LONG)
    board.tap("Strikes back", card)
    board.inspect("challenge-card")
    board.tap("Bid or relent…", card)
    board.inspect_dialog("challenge-more")
    board.tap("Back", card.locator("dialog"))
    card.locator("#challenge-lost").click()
    expect(board.journal).to_contain_text("struck back")
    board.tap("Fix", board.journal)
    board.inspect_dialog("fix-challenge")
    board.choose("Close")


@pytest.mark.sweep
def test_every_page_holds(demo, open_screen):
    board, phone, seen = open_screen(demo, LAPTOP), open_screen(demo, PHONE), set()
    board.goto(demo.printed("Set up"))
    make_account(board, "founder", "Create the account")
    board.follow("New chronicle")
    board.fill("Name", LONG)
    board.tap("Create chronicle")
    chronicle = board.page.url
    for empty in ("Downtime", "Roster", "Player cards", "Scar log", "Journal"):
        board.follow(empty)
        board.inspect(f"empty-{empty}")
    board.goto(chronicle + "characters/import/")
    board.fill("Or paste cells, with their headings", ROSTER)
    board.tap("Preview")
    board.tap("Import the ticked")
    board.follow("Player cards")
    code = board.page.locator(".cards code").last.inner_text()
    board.follow("Show these 60")
    board.inspect("cards-drawn")
    board.follow("Tonight")
    start_scene(board, LONG)
    board.tap("Add…")
    board.choose("Tick all")
    board.dialog.get_by_label("Players see").select_option("track")
    board.inspect_dialog("adding-sixty")
    board.choose("Add")
    board.tap("Start fight")
    for _ in range(4):
        other_hit(board, LONG, "5 aggravated")
    board.answer("Rage-Heal")
    expect(board.page.locator("#cast li")).to_have_count(60)
    inspect_a_challenge(board)
    leave_for(board, "Scar log")
    board.follow("Unnamed scar")
    board.follow(LONG.split()[0])
    inspect_each_page_from(board, board.page.url, seen)
    for address in (chronicle + "scars/", "/operator/"):
        inspect_each_page_from(board, address, seen)

    board.goto("/operator/")
    board.tap("Make a reset link")
    links = board.page.locator(".link-text").inner_text(), demo.printed("Player"), f"/card/{code}/"
    for address in ("/sign-in/", *links):
        inspect_each_page_from(phone, address, seen)
    phone.tap("Open my sheet")
    inspect_each_page_from(phone, phone.page.url, seen)
    turned_away = {"404": "/nothing/", "403": chronicle + "stream/", "for-staff": chronicle}
    for name, address in turned_away.items():
        phone.goto(address)
        phone.inspect(name)

    routes = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    assert {
        name for name in routes - seen if "stream" not in name
    } == NOT_PAGES | IN_THE_NIGHT | BY_A_CODE
