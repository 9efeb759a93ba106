"""A whole game night, from an empty installation to the next game, within the tap budgets."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import (
    PASSWORD,
    RECORD_BUZZES,
    add_minor_npcs,
    check_in,
    from_pools,
    make_account,
    other_hit,
    start_scene,
)

ROSTER = """Name;Player;Breed;Rage;Willpower;Physical traits;NPC;Gifts
Ash;Player A;Homid;5;4;Robust 3;;
Marta;Player A;;;3;;;
Brenna;Player B;Homid;3;5;Rugged 2;;Mother’s Touch
Cinder;Player C;Metis;4;3;Tireless 2;;
Dov;Player D;Lupus;4;4;Robust 2;;
Echo;Player E;Lupus;0;3;Rugged;;
Gnaws-the-Moon;;Metis;7;5;Savage 3;yes;
"""


class Night:
    def __init__(self, serve, open_screen, folder):
        self.serve, self.open_screen, self.folder = serve, open_screen, folder
        self.server = serve()
        self.board = open_screen(self.server, LAPTOP)
        self.helper = open_screen(self.server, PHONE)
        self.round = 1

    def next_round(self):
        with self.board.within_taps(1):
            self.board.tap("Next round")
        self.round += 1
        expect(self.board.page.locator(".round")).to_contain_text(f"Round {self.round}")


@pytest.mark.night
def test_a_game_night(serve, open_screen, tmp_path):
    night = Night(serve, open_screen, tmp_path)
    for part in (
        set_up_and_invite,
        import_and_check_in,
        start_two_scenes,
        a_kinfolk_goes_into_shock_and_a_healer_helps,
        rage_heals_to_the_limit_and_one_beyond,
        a_wrong_target_is_found_three_rounds_later,
        a_phone_is_offline_for_two_rounds,
        a_character_moves_and_the_server_restarts,
        a_deathblow_is_stopped_and_another_is_not,
        the_night_ends_and_two_weeks_pass,
        the_next_game_is_at_another_address,
        a_disputed_scar_is_settled,
    ):
        part(night)


def add(screen, *names, seen="name"):
    screen.tap("Add…")
    for name in names:
        screen.dialog.get_by_role("checkbox", name=name).check()
    screen.dialog.get_by_label("Players see").select_option(seen)
    screen.dialog.get_by_role("button", name="Add", exact=True).click()
    expect(screen.row(names[0])).to_be_visible()


def walk_in(screen, name, kind):
    screen.tap("Add…")
    screen.choose("Walk-in")
    screen.fill("Name", name)
    screen.choose(kind)
    expect(screen.row(name)).to_be_attached()


def more(screen, name, choice):
    screen.pick(name)
    screen.tap("More")
    screen.choose(choice)


def set_up_and_invite(night):
    board, helper = night.board, night.helper
    board.goto(night.server.printed("Set up"))
    board.inspect("set-up")
    make_account(board, "founder", "Create the account")
    board.inspect("home-empty")
    board.follow("New chronicle")
    board.fill("Name", "Night Shift")
    board.tap("Create chronicle")
    board.inspect("chronicle-empty")
    board.follow("Set-up")
    board.follow("Members")
    board.tap("Make an invitation")
    board.inspect("members-inviting")
    helper.goto(board.page.locator(".link-text").inner_text())
    helper.inspect("invitation")
    make_account(helper, "second", "Join")
    expect(board.page.locator("#listing")).to_contain_text("second")


def import_and_check_in(night):
    board = night.board
    (file := night.folder / "roster.csv").write_text(ROSTER, "utf-8-sig")
    board.follow("Tonight")
    board.follow("Import")
    board.page.get_by_label("Grapevine file or spreadsheet").set_input_files(file)
    board.tap("Preview")
    board.inspect("import-preview")
    board.tap("Import the ticked")
    board.follow("Player cards")
    board.follow("Show these 6")
    board.inspect("cards-drawn")
    cards = board.page.locator(".cards li")
    expect(cards).to_have_count(6)
    assert board.page.pdf().count(b"/Type /Page\n") == 1
    night.codes = {
        card.locator("b").inner_text(): card.locator("code").inner_text() for card in cards.all()
    }
    # Echo's player has no phone, and Ash's also plays Marta.
    for name in ("Ash", "Brenna", "Cinder", "Dov"):
        phone = night.open_screen(night.server, PHONE)
        phone.page.add_init_script(RECORD_BUZZES)
        setattr(night, name.lower(), check_in(phone, night.codes[name]))
    check_in(night.ash, night.codes["Marta"])


def start_two_scenes(night):
    board, helper = night.board, night.helper
    board.follow("Tonight")
    start_scene(board, "The quarry")
    board.inspect("board-empty")
    add(board, "Ash", "Brenna", "Cinder", "Echo", "Marta", seen="words")
    add(board, "Gnaws-the-Moon", seen="hidden")
    with board.within_taps(4):
        add_minor_npcs(board, "Fomor", 8)
    with board.within_taps(3):
        walk_in(board, "Stray", "Lupus Garou")
    board.tap("Start fight")

    start_scene(helper, "The bridge")
    add(helper, "Dov")
    add_minor_npcs(helper, "Guard", 4)
    helper.tap("Start fight")
    with helper.within_taps(2):
        helper.hit("Dov", "Gun")
    expect(night.dov.page.locator("#levels .lethal")).to_have_count(2)
    helper.inspect("board-on-a-phone")
    expect(board.page.locator("#cast li")).to_have_count(15)
    expect(helper.page.locator("#cast li")).to_have_count(5)

    board.hit("Gnaws-the-Moon", "Claws")
    board.hit("Stray", "Fist")
    expect(night.cinder.page.locator("#others")).to_contain_text("Stray")
    assert "Gnaws" not in night.cinder.page.content()
    with board.within_taps(1):
        board.tap("Undo", board.journal.locator("li", has_text="Stray Fist"))
    expect(board.row("Stray").locator(".bashing")).to_have_count(0)
    board.page.keyboard.press("?")
    expect(board.page.get_by_role("dialog", name="Keys")).to_contain_text("Next round")
    board.inspect_dialog("keys")
    board.page.keyboard.press("Escape")


def a_kinfolk_goes_into_shock_and_a_healer_helps(night):
    board, marta, brenna = night.board, night.ash, night.brenna
    with board.within_taps(2):
        board.hit("Marta", "Claws")
    expect(marta.page).to_have_title("(1) Marta · Scarbook")
    assert marta.page.evaluate("buzzes") == 1
    marta.inspect("sheet-with-a-question")
    marta.tap("Why?", marta.questions)
    expect(marta.dialog).to_contain_text("being in shock for the scene")
    marta.inspect_dialog("why")
    marta.choose("Close")
    marta.answer("Lost")
    expect(marta.page).to_have_title("Marta · Scarbook")
    expect(board.row("Marta")).to_contain_text("in shock")

    brenna.tap("Willpower")
    brenna.choose("Ignore wound penalties")
    expect(brenna.toast).to_contain_text("There is no wound penalty to ignore.")
    brenna.inspect("refused-tap")
    brenna.tap("Why?", brenna.toast)
    expect(brenna.dialog).to_contain_text("One Willpower lifts the penalties")
    brenna.choose("Close")

    brenna.tap("More…")
    brenna.inspect_dialog("sheet-menu")
    brenna.choose("Ask to heal someone")
    brenna.dialog.get_by_label("Who", exact=True).select_option(label="Marta")
    brenna.inspect_dialog("asking-to-heal")
    brenna.choose("Mother’s Touch")
    with board.within_taps(1):
        board.answer("Approve")
    # Two aggravated and two more for a human, less the one healed.
    expect(marta.page.locator("#levels .aggravated")).to_have_count(3)
    marta.follow("Switch to Ash")
    marta.wait_until_live()
    night.next_round()


def rage_heals_to_the_limit_and_one_beyond(night):
    board, ash = night.board, night.ash
    ash.tap("Shift form")
    ash.choose("Crinos")
    with board.within_taps(3):
        board.pick("Ash")
        from_pools(board, "Rage −1")
    with board.within_taps(4):
        other_hit(board, "Ash", "5 aggravated")
    other_hit(board, "Ash", "3 aggravated")
    for screen in (ash, board):
        expect(screen.questions.get_by_role("button", name="Rage-Heal").first).to_be_visible()
    ash.inspect("rage-heal-offered")
    board.inspect("board-in-a-fight")
    for answer in ("Rage-Heal", "Lost", "No frenzy"):
        ash.answer(answer)
    night.next_round()

    for amount in ("5 aggravated", "1 aggravated"):
        other_hit(board, "Ash", amount)
    with board.within_taps(3):
        for answer in ("Rage-Heal", "Won", "No frenzy"):
            board.answer(answer)
    night.next_round()

    for amount in ("5 aggravated", "1 aggravated"):
        other_hit(board, "Ash", amount)
    expect(ash.questions).to_contain_text("The limit of 2 Rage-Heals a scene is used up.")
    board.pick("Ash")
    board.tap("More")
    board.dialog.get_by_text("Everything else").click()
    board.inspect_dialog("menu-unfolded")
    board.choose("Rage-Heal…")
    board.choose("Rage-Heal")
    board.dialog.get_by_text("Why?").click()
    expect(board.dialog).to_contain_text("Each shifter has 2 Rage-Heals a scene.")
    board.inspect_dialog("overruling")
    board.fill("Reason", "The totem intervenes")
    board.choose("Do it anyway")
    for answer in ("Tied", "No frenzy"):
        ash.answer(answer)
    expect(ash.page.locator("#scars")).to_contain_text("Battle Scars (3)")
    expect(ash.page.locator("#pools")).to_contain_text("Rage 1 of 5")
    board.hit("Brenna", "Sword")


def a_wrong_target_is_found_three_rounds_later(night):
    board = night.board
    for _ in range(3):
        night.next_round()
        for name in ("Fomor 1", "Fomor 2", "Fomor 3", "Fomor 4"):
            board.hit(name, "Knife")
    board.follow("Journal")
    line = board.page.locator("#listing li", has_text="Brenna Sword")
    line.get_by_role("link", name="Fix").click()
    board.dialog.get_by_role("checkbox", name="Brenna").uncheck()
    board.dialog.get_by_role("checkbox", name="Stray").check()
    board.choose("Preview")
    board.fill("Reason", "It hit the stray")
    board.inspect_dialog("correction-preview")
    board.choose("Apply")
    expect(night.brenna.page.locator("#levels .lethal")).to_have_count(0)
    board.follow("Board")
    board.wait_until_live()
    expect(board.row("Stray").locator(".lethal")).to_have_count(2)


def a_phone_is_offline_for_two_rounds(night):
    board, cinder = night.board, night.cinder
    cinder.wait_for_offline_dialogs()
    cinder.page.context.set_offline(True)
    with cinder.within_taps(2):
        cinder.tap("I was hit")
        cinder.choose("Gun")
    expect(cinder.page.locator("#outbox")).to_contain_text("1 tap not sent yet")
    cinder.inspect("sheet-offline")
    night.next_round()
    night.next_round()
    cinder.page.context.set_offline(False)
    board.answer("Insert in round 7")
    # A Metis, who has since regenerated both levels.
    expect(board.journal).to_contain_text("Gun: 2 lethal")
    expect(cinder.page.locator("#levels .lethal")).to_have_count(0)
    expect(cinder.page.locator("#turn")).to_contain_text("Round 9")


def a_character_moves_and_the_server_restarts(night):
    board, helper, dov = night.board, night.helper, night.dov
    more(helper, "Dov", "Move to another scene")
    helper.choose("The quarry")
    expect(dov.page.locator("#place")).to_contain_text("The quarry")
    expect(dov.page.locator("#turn")).to_contain_text("Round 9")
    night.server.stop()
    expect(dov.page.locator("#live")).to_contain_text("Offline")
    night.server = night.serve(port=night.server.port)
    board.hit("Dov", "Knife")
    expect(dov.headline).to_have_text("Bruised")
    assert dov.loads == 0


def a_deathblow_is_stopped_and_another_is_not(night):
    board = night.board
    for amount in ("5 aggravated", "4 aggravated"):
        other_hit(board, "Echo", amount)
    expect(board.row("Echo")).to_contain_text("Dying")
    more(board, "Echo", "Deathblow…")
    board.dialog.get_by_label("Someone interfered").check()
    board.choose("Deathblow")
    expect(board.journal).to_contain_text("Deathblow, interfered with.")
    night.next_round()

    board.pick("Echo")
    board.tap("More")
    board.inspect_dialog("board-menu")
    board.choose("Deathblow…")
    board.choose("Deathblow")
    with board.within_taps(3):
        board.answer("Confirm death…")
        board.dialog.get_by_label("Echo dies").check()
        board.choose("Confirm death")
    board.answer("Last act…")
    board.fill("The last act", "Howls a warning")
    board.choose("Last act")
    expect(night.brenna.page.locator("#others li", has_text="Echo")).to_contain_text("Dead")
    assert night.round == 10
    board.tap("End fight")


def the_night_ends_and_two_weeks_pass(night):
    board = night.board
    board.tap("Scene…")
    board.inspect_dialog("scene-menu")
    board.follow("End the night")
    board.tap("End the night")
    expect(board.page.locator("#recap")).to_contain_text("Echo: Death (Deathblow)")
    board.inspect("night-recap")
    board.follow("Go on to downtime")
    board.fill("How long", "2 weeks")
    board.page.get_by_label("Refresh Rage").check()
    board.tap("Preview")
    board.inspect("downtime-preview")
    board.tap("Apply")
    board.inspect("downtime-passed")
    board.page.go_back()
    expect(board.page.get_by_role("heading", level=1)).to_have_text("Downtime")


def the_next_game_is_at_another_address(night):
    board, ash = night.board, night.ash
    night.server.stop()
    night.server = night.serve()
    board.origin = ash.origin = f"http://venue.test:{night.server.port}"
    board.goto("/")
    board.follow("Sign in")
    board.fill("Username", "Founder")
    board.fill("Password", PASSWORD)
    board.tap("Sign in")
    board.follow("Night Shift")
    board.follow("Roster")
    board.follow("Check-in")
    expect(board.page.locator(".address")).to_have_text(board.origin)
    check_in(ash, night.codes["Ash"])
    # Her last two aggravated marks took a day each.
    expect(ash.page.locator("#levels .aggravated")).to_have_count(0)
    expect(ash.page.locator("#pools")).to_contain_text("Rage 5 of 5")


def a_disputed_scar_is_settled(night):
    admin, ash = night.board, night.ash
    admin.page.go_back()
    admin.follow("Scar log")
    with admin.within_taps(2):
        admin.page.locator("tbody tr", has_text="Major").get_by_role("link").click()
        expect(admin.page.locator("#listing")).to_contain_text("5 aggravated")
    admin.fill("Question or reason", "You say that this chop was tied?")
    admin.tap("Query")
    ash.follow("Unnamed scar")
    ash.fill("Your reply", "Yes. I tapped the wrong button.")
    ash.inspect("own-scar-queried")
    ash.tap("Reply")
    expect(admin.page.locator("#listing")).to_contain_text("I tapped the wrong button.")
    admin.inspect("scar-disputed")
    admin.page.get_by_label("Grade").select_option("minor")
    admin.fill("Reason", "Both sides agree that it was a tie")
    admin.tap("Save")
    admin.tap("Approve")
    admin.follow("Scar log")
    with admin.page.expect_download() as download:
        admin.follow("Download CSV")
    with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
        log = [(row["Character"], row["Grade"], row["Review"]) for row in csv.DictReader(file)]
    assert log == [
        ("Echo", "Death", "To review"),
        ("Ash", "Minor", "To review"),
        ("Ash", "Superficial", "To review"),
        ("Ash", "Minor", "Approved"),
    ]


@pytest.mark.parametrize(
    ("system", "kind", "weapon", "taps", "afterwards"),
    [
        ("Werewolf 20th Anniversary", "Human", "Gun", 3, "Injured −1 die"),
        ("Classic Werewolf", "Human", "Claws", 3, "Injured"),
        ("Hit-point LARP", "10 HP", "Rifle", 2, "7 HP bleeding"),
    ],
)
def test_a_short_scene_in_each_other_system(board, system, kind, weapon, taps, afterwards):
    board.goto("/")
    board.follow("New chronicle")
    board.fill("Name", "One-shot")
    board.page.get_by_label("Rule system").select_option(label=system)
    board.tap("Create chronicle")
    start_scene(board, "The alley")
    walk_in(board, "Stray", kind)
    with board.within_taps(taps):
        board.pick("Stray")
        board.page.locator("#weapons").get_by_text(re.compile(f"^{weapon}")).click(force=True)
        if taps == 3:
            board.tap("Damage 3")
    expect(board.row("Stray")).to_contain_text(afterwards)
    board.inspect(f"{system}-board")
    board.pick("Stray")
    board.tap("Other hit…")
    board.inspect_dialog(f"{system}-hit")
    board.choose("Close")
    board.tap("More")
    board.inspect_dialog(f"{system}-menu")
    board.follow("Open the sheet")
    board.inspect(f"{system}-sheet")
    board.tap("Why?")
    expect(board.dialog.get_by_role("heading", name="Wound")).to_be_visible()
