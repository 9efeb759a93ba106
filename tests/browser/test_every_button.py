"""Every kind of submit button that the pages lead to is double-clicked, and pressed after Back."""

import re
import sqlite3
from collections import deque
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import count, product
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import Error, expect

from larp.taps.registry import TAPS
from tests.browser.routes import BUTTONS, NOT_PAGES
from tests.browser.steps import PASSWORD, is_press
from tests.programs import Server

APPS_OWN = list(TAPS)
IN_A_FIGHT = {"end_turn", "turn_back", "move_turn", "places", "turns_off", "power"}
IN_A_FIGHT |= {"own_challenge", "challenge", "change_challenge", "challenges_off"}
LINKS = "[...document.querySelectorAll('a[href]:not([hx-get])')].map((link) => link.href)"
# The clock's own entries have no member, and may come at any time.
TALLIED = (
    *("larp_entry WHERE member_id NOT NULL", "larp_waitingcommand WHERE status = 'waiting'"),
    *("larp_chronicle", "larp_member", "larp_user", "larp_link", "larp_statblock"),
)
# As a browser with no script would on a double click, or any browser whose reply was lost.
SEND_AGAIN = """async ([url, body, headers]) => {
  const [, token] = document.cookie.match(/csrftoken=(\\w+)/);
  body = body.replace(/(csrfmiddlewaretoken(=|"\\s+))\\w+/, (_, name) => name + token);
  headers["x-csrftoken"] = token;
  return (await fetch(url, { method: "POST", body, headers, redirect: "manual" })).status;
}"""
SIZE = {"viewport": {"width": 1366, "height": 900}}


@dataclass(frozen=True)
class Place:
    """A page or a dialog: the data and the sign-in that it needs, and the way to it."""

    database: sqlite3.Connection
    cookies: list
    address: str
    presses: tuple = ()
    # The row that is chosen first, on a board.
    row: str = ""


class Sweep:
    def __init__(self, screen, database, copies):
        self.copies = copies
        self.screen, self.page, self.database = screen, screen.page, database
        self.numbers = count(1)
        self.places, self.routes, self.kinds = deque(), set(), set()
        # Each thing that was done, with the data that it left; and the page buttons refused.
        self.faults, self.took_effect, self.refused = [], {}, []
        self.start = self.loaded = self.file = None
        (code,) = database.execute("SELECT code FROM larp_card").fetchone()
        self.words = {"password": PASSWORD, "code": code, "seconds": "1 minute", "role": "admin"}
        self.page.add_init_script(path=Path(__file__).with_name("buttons.js"))
        self.page.on("dialog", lambda question: question.accept())

    def run(self, *addresses):
        self.start = self.here()
        self.places += [replace(self.start, address=address) for address in addresses]
        self.sweep_places()

    def run_on_the_card(self, link, row):
        """The card has no buttons until a row is chosen."""
        self.go(replace(self.start, address=link))
        self.page.locator("main button").click()
        self.screen.wait_until_live()
        self.loaded = None
        self.places.append(replace(self.here(), row=row))
        self.sweep_places()

    def sweep_places(self):
        while self.places:
            place = self.places.popleft()
            self.go(place)
            self.follow_links(place)
            for number, kind in enumerate(self.new_kinds(claim=True)):
                try:
                    if number:
                        self.go(place)
                    self.try_button(place, kind)
                except (Error, AssertionError) as error:
                    # One button's fault must not hide the rest.
                    self.faults.append(f"{kind}: {error}")
                    self.loaded = None

    def retry_refused(self, *done):
        """Some need other data, such as a second admin or a character who is in no scene."""
        for (place, kind), what in product(list(self.refused), done):
            self.go(later := replace(place, database=self.took_effect[what]))
            if kind in self.page.evaluate("(own) => buttons.kinds(own)", APPS_OWN):
                self.try_button(later, kind)

    def try_button(self, place, kind):
        before = self.tally()
        reply, spot = self.press(kind, clicks=2)
        # A slower second click finds whatever the first has brought up.
        state = self.page.evaluate("buttons.state()")
        self.page.mouse.move(*spot)
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
        self.check(self.page.evaluate("buttons.state()") == state, kind, "a slow click got through")
        self.check(state[0] == "1", kind, f"a double click was {state[0]} presses")
        self.check(reply.status < 500, kind, f"it got {reply.status}")
        once = self.tally()
        if reply.status == 302 or once != before:
            self.loaded = None
            self.explore(self.here())
        else:
            self.explore(replace(place, presses=(*place.presses, kind)))
        if reply.status == 302 and self.page.locator(".notice.error").count():
            self.refused.append((place, kind))
        if once != before:
            self.took_effect[what_it_did(reply.request)] = self.here().database
            self.send_again(kind, reply.request, once)
            self.press_after_back(place, kind, reply)

    def send_again(self, kind, request, once):
        headers = {n: v for n, v in request.headers.items() if n in ("content-type", "hx-request")}
        status = self.page.evaluate(SEND_AGAIN, [request.url, request.post_data, headers])
        self.check(status < 400, kind, f"arriving twice, it got {status}")
        self.check(self.tally() == once, kind, "arriving twice, it counted twice")

    def press_after_back(self, place, kind, first):
        if first.status != 302:
            self.screen.goto("/healthz")
        self.page.go_back()
        self.choose_row(place)
        before = self.tally()
        if all(self.press(each) for each in place.presses) and (again := self.press(kind)):
            reply, _ = again
            self.check(key_of(reply) != key_of(first), kind, "after Back it kept its key")
            self.check(reply.status < 500, kind, f"after Back it got {reply.status}")
            said_saved = self.page.locator(".notice.success").count()
            self.check(self.tally() != before or not said_saved, kind, "it only said “Saved”")

    def press(self, kind, clicks=1):
        """The reply, once the page shows it, and where the button was. None if it is not there."""
        words = self.words | {"fresh": f"Press{next(self.numbers)}"}
        ready = "(given) => window.buttons.ready(...given)"
        button = self.page.evaluate_handle(ready, [kind, APPS_OWN, words]).as_element()
        if button is None:
            return None
        for upload in self.page.locator("[type=file]").all():
            upload.set_input_files(self.upload())
        box = button.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        with self.page.expect_response(lambda reply: is_press(reply.request)) as caught:
            if button.evaluate("(button) => button.form.hasAttribute('data-sends')"):
                self.page.mouse.click(*spot, click_count=clicks)
                shown = "#dialog[open] > header:not(.old), #toast :is(.success, .error)"
                self.page.locator(shown).first.wait_for()
            else:
                with self.page.expect_event("load"):
                    self.page.mouse.click(*spot, click_count=clicks)
        return caught.value, spot

    def upload(self):
        content = b"name,rage\nNewcomer,3\n"
        if route_of(self.page.url).url_name == "import_chronicle":
            fetch = "fetch('/chronicles/2/export/chronicle.json').then((reply) => reply.text())"
            content = self.page.evaluate(fetch).encode()
        return {"name": "upload.csv", "mimeType": "text/plain", "buffer": content}

    def explore(self, place):
        self.follow_links(place)
        if self.new_kinds():
            self.places.append(place)

    def follow_links(self, place):
        # A link that is shown to be copied is for someone else, who is not signed in.
        copied = self.page.locator(".link-text").all_inner_texts()
        for address in (*self.page.evaluate(LINKS), *copied):
            route = route_of(address)
            # Each chronicle has another rule system, and so another board.
            leads_to_board = route.url_name in ("chronicle", "board")
            seen = route.url_name, leads_to_board and route.kwargs["chronicle_id"]
            if seen in self.routes or route.url_name in NOT_PAGES or route.namespace:
                continue
            self.routes.add(seen)
            cookies = [] if address in copied else place.cookies
            self.places.append(Place(place.database, cookies, urlsplit(address).path))

    def new_kinds(self, claim=False):
        kinds = self.page.evaluate("(own) => buttons.kinds(own)", APPS_OWN)
        new = [kind for kind in kinds if kind not in self.kinds]
        self.kinds.update(new if claim else ())
        return new

    def here(self):
        copy = self.copies.enter_context(closing(sqlite3.connect(":memory:")))
        self.database.backup(copy)
        return Place(copy, self.page.context.cookies(), self.page.url)

    def go(self, place):
        """Whatever the last press did, even deleting the chronicle, is put back first."""
        if self.loaded != (place.database, place.cookies):
            self.screen.goto("/healthz")
            # A later epoch makes the server forget what it had read.
            epoch = 1000 * next(self.numbers)
            with place.database:
                place.database.execute("UPDATE larp_chronicle SET revision=?, epoch=?", [epoch] * 2)
            place.database.backup(self.database)
            self.page.context.clear_cookies()
            self.page.context.add_cookies(place.cookies)
            self.loaded = place.database, place.cookies
        self.screen.goto(place.address)
        self.choose_row(place)
        for kind in place.presses:
            assert self.press(kind), f"{kind} has gone from {place.address}"

    def choose_row(self, place):
        if not place.row:
            return
        if not self.screen.wait_until_live().row(place.row).locator("input").first.is_checked():
            self.screen.pick(place.row)
        # A card that has just changed ignores taps.
        expect(self.page.locator("[data-arming]")).to_have_count(0)

    def tally(self):
        return [self.database.execute(f"SELECT count(*) FROM {t}").fetchone() for t in TALLIED]

    def check(self, holds, kind, fault):
        if not holds:
            self.faults.append(f"{kind}: {fault}")


def route_of(address):
    return resolve(urlsplit(address).path)


def field(request, name):
    found = re.search(rf'\b{name}(?:=|"\s+)([\w-]+)', request.post_data or "")
    return found and found[1]


def key_of(reply):
    return field(reply.request, "key")


def what_it_did(request):
    route = route_of(request.url).url_name
    return field(request, "action") if route == "commands" else route


@pytest.mark.sweep
def test_one_press_counts_once_and_a_new_press_is_never_lost(tmp_path, open_screen):
    # On SQLite whatever the suite runs on, since the sweep keeps putting the database back.
    with (
        Server(tmp_path, "--demo") as server,
        closing(sqlite3.connect(tmp_path / "scarbook.sqlite3", timeout=15)) as database,
        ExitStack() as copies,
    ):
        sweep = Sweep(open_screen(server, SIZE), database, copies)
        sweep.run(*map(server.printed, ("Storyteller", "Player", "Set up")))
        sweep.run_on_the_card(server.printed("Storyteller"), "Fomor 7")
        sweep.retry_refused("invitation", "end_night")
    assert sweep.faults == []
    # The sweep proves nothing of buttons that it never reaches, or whose forms it fills in badly.
    assert sweep.took_effect.keys() >= IN_A_FIGHT | {"prepared"} | BUTTONS - {"sign_out"}
