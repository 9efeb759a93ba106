"""From an empty installation to the scar log, with a storyteller and two phones."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import leave_for

ROOK, RENEE = '"Rook" Muñoz', "Renée O’Dell"


def set_up(storyteller, server, sept_file):
    storyteller.goto(server.printed("Set up"))
    storyteller.fill("Username", "teller")
    storyteller.fill("Password", "howl-at-9-moons")
    storyteller.fill("Password confirmation", "howl-at-9-moons")
    storyteller.tap("Create the account")
    storyteller.follow("New chronicle")
    storyteller.fill("Name", "Night Shift")
    storyteller.tap("Create chronicle")
    storyteller.follow("Import a file")
    storyteller.page.get_by_label("Grapevine file").set_input_files(sept_file)
    storyteller.tap("Preview")
    storyteller.tap("Import the ticked")
    storyteller.follow("Roster")
    storyteller.follow(ROOK)
    storyteller.follow("Edit")
    storyteller.fill("Rage", "6")
    storyteller.fill("Physical traits", "Robust 2, Tireless")
    storyteller.tap("Save")


def check_in(phone, storyteller, name):
    code = storyteller.page.locator(".cards li", has_text=name).locator("code").inner_text()
    phone.goto("/check-in/")
    phone.fill("Card code", code)
    phone.tap("Open my sheet")
    return phone.wait_until_live()


def test_a_fight_through_rage_heals_a_deathblow_and_the_scars(serve, open_screen, sept_file):
    server = serve()
    board = open_screen(server)
    set_up(board, server, sept_file)
    board.follow("Roster")
    board.follow("Player cards")
    rook = check_in(open_screen(server, PHONE), board, ROOK)
    renee = check_in(open_screen(server, PHONE), board, RENEE)
    board.follow("Tonight")
    board.fill("New scene", "The quarry")
    board.tap("Start scene")
    board.wait_until_live()

    board.tap("Add…")
    board.choose("Tick all")
    board.dialog.get_by_label("Players see").select_option("words")
    board.choose("Add")
    board.tap("Start fight")
    expect(rook.page.locator("#place")).to_contain_text("The quarry")
    expect(rook.page.locator("#turn")).to_contain_text("Round 1")
    rook.tap("Shift form")
    rook.choose("Crinos")
    expect(board.row(ROOK)).to_contain_text("Crinos")

    # Three Healthy boxes, so Incapacitated is the ninth. He answers the first on his phone.
    for _ in range(4):
        board.hit(ROOK, "Claws")
    expect(rook.headline).to_have_text("Wounded")
    expect(renee.page.locator("#others li", has_text=ROOK)).to_contain_text("Wounded")
    rook.tap("I was hit")
    rook.choose("Fire")
    for answer in ("Rage-Heal (Rugged)", "Tied", "No frenzy"):
        rook.answer(answer)
    expect(rook.headline).to_have_text("Healthy")
    expect(rook.page.locator("#pools")).to_contain_text("Rage-Heals 1 of 2")

    # The storyteller answers the second.
    for _ in range(3):
        board.hit(ROOK, "Claws")
    for answer in ("Rage-Heal (Tireless)", "Lost", "No frenzy"):
        board.answer(answer)
    expect(rook.page.locator("#scars")).to_contain_text("Battle Scars (2)")

    # There is no third.
    for _ in range(3):
        board.hit(ROOK, "Claws")
    expect(rook.questions).to_contain_text("The limit of 2 Rage-Heals a scene is used up.")
    expect(rook.page.locator("#place")).to_contain_text("Homid (breed form)")
    expect(board.questions.get_by_role("button", name="Rage-Heal anyway")).to_be_visible()
    rook.tap("More…")
    rook.dialog.get_by_text("Everything else").click()
    rook.choose("Rage-Heal…")
    rook.choose("Rage-Heal")
    expect(rook.dialog.get_by_role("alert")).to_contain_text("limit of 2")
    rook.choose("Close")

    # The Kinfolk takes a deathblow, and hears of it from the storyteller first.
    board.hit(RENEE, "Knife")
    renee.answer("Lost")
    expect(board.row(RENEE)).to_contain_text("staggered")
    board.hit(RENEE, "Claws")
    expect(renee.headline).to_have_text("Dying")
    board.pick(RENEE)
    board.tap("More")
    board.choose("Deathblow…")
    board.dialog.get_by_label("Attacker").select_option(label="The Landlord")
    board.choose("Deathblow")
    expect(board.journal).to_contain_text("Deathblow from The Landlord.")
    expect(renee.headline).to_have_text("Speak to a storyteller")
    board.answer("Confirm death…")
    board.dialog.get_by_label(f"{RENEE} dies").check()
    board.choose("Confirm death")
    expect(renee.page.locator("#memorial")).to_contain_text("In memory of")
    renee.answer("Last act…")
    renee.fill("The last act", "Slams the gate")
    renee.choose("Last act")
    expect(board.journal).to_contain_text("Slams the gate")
    expect(renee.page.locator("#memorial")).to_contain_text("Slams the gate")
    renee.inspect("memorial")

    # Nobody heals him in the aftermath, so a third scar falls due.
    board.tap("End fight")
    for nth in (1, 2, 3):
        expect(board.page.locator(".round")).to_contain_text(f"aftermath {nth} of 3")
        board.tap("Next round")
    rook.answer("Won")
    expect(rook.page.locator("#scars")).to_contain_text("Superficial · Left Incapacitated")
    assert (board.loads, rook.loads, renee.loads) == (0, 0, 0)

    leave_for(board, "Scar log")
    rows = board.page.locator("tbody tr")
    expect(rows).to_contain_text(["Superficial", "Major", "Minor"])
    board.follow("Unnamed scar")
    board.fill("Name", "Split lip")
    board.tap("Save")
    expect(rook.page.locator("#scars")).to_contain_text("Split lip")
