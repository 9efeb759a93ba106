"""A head storyteller's night: two scenes, a visitor, one page to close it, and the review."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import leave_for, make_account, other_hit, start_scene
from tests.programs import scarbook

ROSTER = """Name;Player;Pack;Breed;Rage;Willpower;Physical traits;NPC
Ash;Player A;Ridge Runners;Homid;5;4;Robust 3;yes
Brenna;Player B;Ridge Runners;Homid;3;5;Rugged 2;yes
Cinder;Player C;Night Owls;Metis;4;3;Tireless 2;yes
Dov;Player D;Night Owls;Lupus;4;4;Robust 2;yes
Echo;Player E;Night Owls;Lupus;3;3;Rugged;yes
"""


def ready(screen, button, within=None):
    """A button that has just appeared or moved ignores taps for a moment."""
    expect(screen.page.locator("[data-arming]")).to_have_count(0)
    screen.tap(button, within)


def question(screen, words):
    return screen.page.locator(".question", has_text=words).first


def found_chronicle(head, server):
    head.goto(server.printed("Set up"))
    make_account(head, "head", "Create the account")
    head.follow("New chronicle")
    head.fill("Name", "Sept of the Stone Owl")
    head.tap("Create chronicle")
    tonight = head.page.url
    head.goto(tonight + "characters/import/")
    head.fill("Or paste cells, with their headings", ROSTER)
    head.tap("Preview")
    head.tap("Import the ticked")
    return tonight


def test_a_night_with_two_scenes_is_closed_from_one_page(serve, open_screen):
    server = serve()
    head, phone = open_screen(server, LAPTOP), open_screen(server, PHONE)
    tonight = found_chronicle(head, server)
    with head.within_taps(2):
        head.tap("Tick all")
        head.tap("Save")
    head.follow("Roster")
    head.tap("Tick all")
    head.inspect("roster-ticked")
    head.follow("Player cards")
    code = head.page.locator(".cards li", has_text="Ash").locator("code").inner_text()

    head.goto(tonight)
    head.wait_until_live()
    phone.goto("/check-in/")
    phone.page.locator("[name=code]").fill(code)
    phone.tap("Open my sheet")
    expect(head.page.locator("#people")).to_contain_text("Here: 1 of 5")
    head.page.get_by_text("Tick who is here").click()
    for name in ("Brenna", "Cinder", "Dov"):
        head.tap(name)
        expect(head.page.get_by_role("button", name=name, pressed=True)).to_be_visible()
    head.inspect("tonight-roll-call")

    signed_in = head.page.context.storage_state()
    quarry, moot = (open_screen(server, each, storage_state=signed_in) for each in (LAPTOP, PHONE))
    for board, scene, group in (
        (quarry, "The quarry", "Ridge"),
        (moot, "The moot", "Everyone"),
    ):
        board.goto(tonight)
        start_scene(board, scene)
        with board.within_taps(2):
            board.tap("Add…")
            board.inspect_dialog(f"add-{group}")
            board.choose(group)
        expect(board.page.locator("#cast .cast-row")).to_have_count(2)
        board.tap("Start fight")

    for name in ("Ash", "Brenna"):
        other_hit(quarry, name, "4 aggravated")
        other_hit(quarry, name, "4 aggravated")
    for _ in range(2):
        other_hit(moot, "Dov", "5 aggravated")
    ready(head, "Rage-Heal", question(head, "Ash"))
    expect(question(head, "Ash")).to_contain_text("gains a Battle Scar")
    ready(head, "Don’t heal", question(head, "Brenna"))
    for round in (2, 3):
        moot.tap("Next round")
        expect(head.page.locator("#running li", has_text="The moot")).to_contain_text(
            f"Round {round}"
        )
    expect(quarry.page.locator("#elsewhere")).to_have_text("Dov: death proposed in The moot")
    quarry.inspect("death-elsewhere")
    expect(head.page.locator("#running")).to_contain_text("Dov Death proposed")
    head.inspect("tonight")
    moot.goto(tonight)
    moot.inspect("tonight-phone")

    head.follow("End the night…")
    head.wait_until_live()
    head.inspect("end-night")
    ready(head, "Confirm death…")
    head.dialog.get_by_label("Dov dies").check()
    head.choose("Confirm death")
    expect(question(head, "last act")).to_be_visible()
    ready(head, "Tied", question(head, "Ash"))
    expect(question(head, "frenzy")).to_be_visible()
    ready(head, "End the scenes first")
    head.wait_until_live()
    head.page.get_by_label("Ash: minor").fill("Not this one")
    ready(head, "Lost", question(head, "Brenna"))
    head.page.get_by_label("Brenna: major").fill("Crushed hand")
    expect(head.page.get_by_label("Ash: minor")).to_have_value("Not this one")

    ready(phone, "No frenzy")
    expect(phone.questions).to_contain_text("You have a new scar")
    phone.inspect("asked-to-name")
    phone.follow("Name it")
    phone.fill("Name", "Torn ear")
    phone.tap("Propose")
    expect(head.page.get_by_label("Ash: minor")).to_have_value("Torn ear")
    head.inspect("end-night-naming")
    ready(head, "Drop them all")
    expect(head.questions).to_contain_text("no question is open")
    assert head.loads == 0
    ready(head, "End the night")
    recap = head.page.locator("#recap")
    for told in (
        "Ash, Brenna, Cinder, Dov.",
        "Ash: Torn ear.",
        "Brenna: Crushed hand.",
        "Dov: Death",
    ):
        expect(recap).to_contain_text(told)
    head.inspect("night-recap")
    expect(moot.page.locator("#people")).to_contain_text("Recaps of past nights")
    moot.inspect("tonight-afterwards")
    moot.follow("End the night…")
    moot.inspect("no-night-open")
    moot.follow("Read the recap")

    head.follow("Scar log")
    head.follow("Review all 3")
    head.inspect("queue")
    moot.goto(head.page.url)
    moot.inspect("queue-phone")
    with head.within_taps(1):
        head.tap("Approve and next")
    for left in ("2 to review", "1 to review"):
        expect(head.page.locator(".review-bar")).to_contain_text(left)
        head.page.keyboard.press("a")
    expect(head.page.locator("main")).to_contain_text("Nothing else awaits review")
    head.follow("Report")
    expect(head.page.locator(".report .facts")).to_contain_text("Deaths1")
    head.inspect("report")
    with head.page.expect_download() as download:
        head.follow("Download XLSX")
    assert download.value.suggested_filename.endswith(".xlsx")


def test_a_visitor_comes_and_goes_with_no_download(demo, open_screen):
    home = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    host = open_screen(demo, PHONE, storage_state=home.page.context.storage_state())
    quarry = home.page.url
    leave_for(home, "Tonight")
    home.follow("Roster")
    home.follow("Ash Runs-the-Ridge")
    home.follow("Travel papers…")
    home.tap("Issue travel papers")
    home.inspect("papers")

    host.goto("/chronicles/new/")
    host.fill("Name", "Sept of the Stone Owl")
    host.tap("Create chronicle")
    tonight = host.page.url
    host.follow("Visitors")
    host.inspect("visitors")
    host.tap("Preview the papers")
    host.inspect("admitting")
    host.tap("Admit as a guest")
    expect(host.page.locator(".cards")).to_contain_text("Ash Runs-the-Ridge")
    host.goto(tonight)
    start_scene(host, "The bridge")
    host.tap("Add…")
    host.choose("Everyone here")
    host.tap("Start fight")
    other_hit(host, "Ash", "4 aggravated")
    host.answer("Rage-Heal")

    host.goto(tonight + "visitors/")
    host.follow("Send home…")
    host.wait_until_live()
    host.inspect("send-home")
    ready(host, "Lost")
    expect(question(host, "frenzy")).to_be_visible()
    ready(host, "No frenzy")
    expect(host.page.locator(".question")).to_have_count(0)
    ready(host, "Send home")
    expect(host.page.locator("#slip")).to_contain_text("Major · Rage-Heal")
    host.inspect("slip")

    home.goto(quarry)
    home.hit("Ash", "Fist")
    leave_for(home, "Tonight")
    home.follow("is back from Sept of the Stone Owl")
    home.inspect("visitors-at-home")
    home.tap("Preview the return")
    home.inspect("homecoming")
    home.tap("Apply, with the track from")
    home.follow("Scar log")
    home.follow("Unnamed scar")
    expect(home.page.locator("main")).to_contain_text("as Sept of the Stone Owl tells it")
    home.inspect("scar-from-away")


def test_an_answer_on_tonight_waits_for_a_signal(demo, relay, open_screen):
    network = relay(demo)
    head = open_screen(network, LAPTOP, "Storyteller").wait_until_live()
    leave_for(head, "Tonight")
    head.wait_until_live()
    network.refuse()
    ready(head, "Won or tied", question(head, "Marta"))
    expect(question(head, "Marta")).to_contain_text("waiting")
    expect(head.page.locator("#outbox")).to_contain_text("1 tap not sent yet")
    network.restore()
    expect(head.questions).to_contain_text("Nothing just now")


AFTER_A_GAP = """
scene = Scene.objects.get(chronicle__name="Sept of the Iron Lake", ended_at=None)
scene.stored_moment["data"]["gap"] = 7200
scene.save()
"""


def test_on_tonight_the_answer_about_a_gap_shows_as_waiting(demo, open_screen):
    assert scarbook(demo.env, "shell", "-c", AFTER_A_GAP).stderr == ""
    head = open_screen(demo, LAPTOP, "Storyteller")
    leave_for(head, "Tonight")
    head.wait_until_live().page.context.set_offline(True)
    ready(head, "No, carry on")
    expect(question(head, "asleep for 2 hours")).to_contain_text("waiting")
