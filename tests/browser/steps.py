"""Steps that several tests take in a browser."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

PASSWORD = "howl-at-9-moons"
RECORD_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"
STORED_TAPS = """async () => {
  const answer = (request) => new Promise((got) => (request.onsuccess = () => got(request.result)));
  const database = await answer(indexedDB.open("scarbook"));
  const taps = await answer(database.transaction("taps").objectStore("taps").getAll());
  return taps.sort((a, b) => a.order - b.order);
}"""


def make_account(screen, name, button):
    screen.fill("Username", name)
    screen.fill("Password", PASSWORD)
    screen.fill("Password confirmation", PASSWORD)
    screen.tap(button)


def start_scene(screen, name):
    screen.fill("New scene", name)
    screen.tap("Start scene")
    screen.wait_until_live()


def add_minor_npcs(screen, name, count):
    screen.tap("Add…")
    screen.choose("Minor NPCs")
    expect(screen.dialog).to_contain_text("How many")
    screen.fill("Name", name)
    screen.choose(f"{count} count")
    expect(screen.row(f"{name} {count}")).to_be_attached()


def other_hit(screen, name, amount):
    screen.pick(name)
    screen.tap("Other hit…")
    screen.choose(amount)
    expect(screen.dialog).to_be_hidden()


def from_pools(board, name):
    board.tap("Pools", board.page.locator("#large"))
    board.tap(name, board.page.locator("#pools"))


def from_scene_menu(board, name):
    board.tap("Scene…")
    board.choose(name)


def leave_for(board, link):
    board.tap("Scene…")
    board.dialog.get_by_role("link", name=link).click()


def check_in(phone, code):
    phone.goto("/check-in/")
    phone.fill("Card code", code)
    phone.tap("Open my sheet")
    return phone.wait_until_live()


def cut(network, screen):
    screen.wait_for_offline_dialogs()
    network.refuse()
    expect(screen.page.locator("#live")).to_contain_text("Offline")


def outbox(screen):
    return screen.page.locator("#outbox")


def stored_taps(screen):
    """The fields of those on the disk, oldest first."""
    return [parse_qs(tap["body"]) for tap in screen.page.evaluate(STORED_TAPS)]


def open_queue(screen):
    outbox(screen).locator("summary").click()


def middle(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_press(request):
    """A staff page also posts by itself, to say that it is in touch."""
    return request.method == "POST" and not request.url.endswith("/devices/")


def commands_sent(screen):
    sent = []
    screen.page.on("request", lambda each: is_press(each) and sent.append(parse_qs(each.post_data)))
    return sent
