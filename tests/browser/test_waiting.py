"""How taps show while they wait: on their rows, in the queue's line, and in the order of turns."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.screen import Screen
from tests.browser.steps import from_pools, from_scene_menu, open_queue, outbox, stored_taps

# It presses, and looks just before the next frame is painted.
PRESS_AND_LOOK = """async (button) => {
  button.click();
  await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll(".pending")].map((tag) => tag.textContent);
}"""
# For each change to the row, whether it shows the tap or else its result.
WATCH_THE_ROW = """(row) => {
  window.seen = [];
  const look = () => seen.push(Boolean(row.querySelector(".pending, .lethal")));
  new MutationObserver(look).observe(row, { subtree: true, childList: true, attributes: true });
}"""
COVERED = """async () => {
  await new Promise(requestAnimationFrame);
  const over = document.querySelector(":is(#cast, #sheet) .pending").getBoundingClientRect();
  const kept = document.querySelectorAll("#cast .who, #cast .track i, h1, .headline, #levels i");
  return [...kept].filter((each) => {
    const words = new Range();
    words.selectNodeContents(each);
    const box = (each.textContent ? words : each).getBoundingClientRect();
    const right = Math.min(box.right, each.getBoundingClientRect().right);
    const bottom = Math.min(box.bottom, each.getBoundingClientRect().bottom);
    const across = box.left < over.right && over.left < right;
    return across && box.top + 3 < over.bottom && over.top < bottom - 3;
  }).map((each) => each.outerHTML);
}"""


def cut(screen):
    """Taps get no answer, though the stream still runs."""
    screen.page.route("**/commands/", lambda route: route.abort())


def mend(screen):
    screen.page.unroute("**/commands/")


def tag(screen, name):
    return screen.row(name).locator(".pending")


def hit(board, name, weapon):
    board.pick(name)
    board.tap(weapon, board.page.locator("#weapons"))


def test_a_tap_shows_in_the_same_frame_and_until_its_result_does(board):
    # The reply comes long before the stream's update.
    board.page.evaluate("""stream.addEventListener("htmx:sse:before:message", ({ detail }) =>
        detail.waitUntil(window.held))""")
    board.page.evaluate("void (window.held = new Promise((go) => (window.release = go)))")
    board.pick("Fomor 2")
    gun = board.page.locator("#weapons").get_by_role("button", name="Gun")
    assert gun.evaluate(PRESS_AND_LOOK) in (["2 lethal, waiting"], ["2 lethal, sent"])

    board.row("Fomor 2").evaluate(WATCH_THE_ROW)
    expect(tag(board, "Fomor 2")).to_have_text("2 lethal, sent")
    board.page.evaluate("release()")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)
    expect(tag(board, "Fomor 2")).to_have_count(0)
    assert set(board.page.evaluate("seen")) == {True}


def test_tags_move_and_hide_nothing_and_outlast_an_update_and_a_reload(demo, open_screen, phone):
    board = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    cut(board)
    before = board.row("Ash").bounding_box()
    weapons = ["Gun", "Fist", "Fire", "Gun", "Fist", "Fire", "Gun"]
    for weapon in weapons:
        hit(board, "Ash", weapon)
    named = " + ".join(["2 lethal", "1 bashing", "1 aggravated"] * 2) + " + 2 lethal, waiting"
    expect(tag(board, "Ash")).to_have_accessible_name(named)
    assert board.row("Ash").bounding_box() == before
    board.inspect("waiting-board")

    phone.tap("I was hit")
    phone.choose("Gun")
    expect(board.row("Ash")).to_contain_text("Wounded")
    expect(tag(board, "Ash")).to_have_accessible_name(named)
    for size in (LAPTOP["viewport"], {"width": 360, "height": 740}):
        board.page.set_viewport_size(size)
        expect(tag(board, "Ash")).to_contain_text("waiting")
        assert board.page.evaluate(COVERED) == []

    # A second tab is a new page with the same queue.
    other = Screen(board.page.context.new_page(), board.origin, board.faults)
    cut(other)
    other.goto(board.page.url)
    expect(tag(other, "Ash")).to_have_accessible_name(named)
    other.tap("Undo")
    expect(outbox(board)).to_contain_text("6 taps not sent yet")


def test_undo_means_her_last_tap_and_an_answer_is_not_asked_for_twice(board):
    saved = board.journal.locator("li").first.inner_text()
    cut(board)
    board.answer("Won or tied")
    expect(board.questions.locator(".pending")).to_have_text("Won or tied, waiting")
    expect(board.questions.get_by_role("button", name="Lost")).to_have_count(0)
    hit(board, "Fomor 2", "Gun")
    expect(outbox(board)).to_contain_text("2 taps not sent yet")

    board.page.keyboard.press("u")
    expect(tag(board, "Fomor 2")).to_have_count(0)
    board.tap("Undo")
    expect(board.questions.get_by_role("button", name="Lost")).to_be_visible()
    assert stored_taps(board) == []
    assert board.journal.locator("li").first.inner_text() == saved


def test_refusals_stay_on_their_rows_until_they_are_dismissed_together(board):
    cut(board)
    for _ in range(2):
        board.pick("Cinder")
        from_pools(board, "Will +1")
    expect(outbox(board)).to_contain_text("2 taps not sent yet")
    expect(outbox(board).get_by_role("listitem")).to_have_count(0)
    mend(board)
    expect(tag(board, "Cinder")).to_have_text("Will +1 + Will +1, not applied")
    expect(outbox(board).locator("summary")).to_have_text("2 not applied")
    open_queue(board)
    board.inspect("waiting-refused")
    board.tap("Dismiss all 2")
    expect(tag(board, "Cinder")).to_have_count(0)
    expect(outbox(board)).to_be_hidden()


def test_three_rounds_of_turns_are_played_with_no_signal(board):
    up, round = board.page.locator("#order .up"), board.page.locator(".round")
    board.answer("Won or tied")
    expect(board.questions.locator(".answered")).to_have_count(0)
    board.page.context.set_offline(True)

    def passes(*names):
        for name in names:
            expect(up).to_contain_text(name)
            board.page.keyboard.press("d")

    rest = ("Dov", "Echo", "Jory", "Fomor", "Marta")
    # She has bought an extra action in this round.
    passes(*rest, "Ash")
    for number in (4, 5):
        expect(up).to_have_count(0)
        board.tap("Next round")
        expect(round).to_have_text(f"Round {number} waiting")
        hit(board, "Fomor 2", "Fist")
        passes("Gnaws", "Ash", "Brenna", "Cinder", *rest)
    board.tap("Next round")
    passes("Gnaws", "Ash")
    expect(up).to_contain_text("Brenna")
    board.tap("Back")
    expect(up).to_contain_text("Ash")
    expect(board.page.locator("#cast .up")).to_contain_text("Ash")
    board.inspect("waiting-turns")
    hits = [tap for tap in stored_taps(board) if tap["action"] == ["hit"]]
    assert [(tap["round"], len(tap["attacker"])) for tap in hits] == [(["4"], 1), (["5"], 1)]

    board.page.context.set_offline(False)
    expect(outbox(board)).to_be_hidden()
    expect(round).to_have_text("Round 6")
    expect(up).to_contain_text("Ash")
    expect(board.row("Fomor 2").locator(".bashing")).to_have_count(2)


def test_a_fight_is_ended_and_another_played_with_turns_off_and_no_signal(board):
    round = board.page.locator(".round")
    from_scene_menu(board, "Switch turns off")
    expect(board.page.locator("#next-round")).to_be_visible()
    cut(board)
    for name, number in [("End fight", 3), ("Start fight", 1), ("Next round", 2)]:
        board.tap(name)
        expect(round).to_have_text(f"Round {number} waiting")
    hit(board, "Fomor 2", "Gun")
    board.tap("Next round")
    moments = [(*tap["fight"], *tap["round"]) for tap in stored_taps(board)]
    assert moments == [("1", "3"), ("1", "3"), ("2", "1"), ("2", "2"), ("2", "2")]

    mend(board)
    expect(outbox(board)).to_be_hidden()
    expect(round).to_have_text("Round 3")
    expect(board.row("Fomor 2").locator(".lethal")).to_have_count(2)


def test_an_order_that_dice_will_decide_is_not_guessed(board):
    board.goto("/")
    board.follow("The Refinery Raid")
    board.follow("The cracking tower")
    from_scene_menu(board.wait_until_live(), "Switch turns on")
    expect(board.page.locator("#order .up")).to_be_visible()
    cut(board)
    board.tap("Next turn")
    expect(board.page.locator("#order")).to_have_text(
        "The order will show when the signal is back."
    )
    expect(board.page.get_by_role("button", name="Pass")).to_have_count(0)
    board.page.get_by_role("radio", name="Silver").check()
    board.pick("Ruth")
    board.tap("Damage 7")
    expect(tag(board, "Ruth")).to_have_text("Silver 7, waiting")


def test_a_wrong_guess_passes_nobody_elses_turn(board):
    up = board.page.locator("#order .up")
    cut(board)
    # Echo can no longer act, which only the server knows.
    for _ in range(5):
        hit(board, "Echo", "Gun")
    for name in ("Dov", "Echo"):
        expect(up).to_contain_text(name)
        board.tap("Pass")
    mend(board)
    expect(board.page.locator("#order .predicted")).to_have_count(0)
    expect(up).to_contain_text("Silent Jory")


def test_a_player_sees_her_own_taps_and_her_gifts_in_her_turn(demo, open_screen, board):
    small = PHONE | {"viewport": {"width": 360, "height": 740}}
    phone = open_screen(demo, small, "Player").wait_until_live()
    phone.wait_for_offline_dialogs()
    board.page.locator("#order li", has_text="Ash").get_by_role("button").first.click()
    board.choose("Give the turn")
    expect(phone.page.locator("#turn")).to_contain_text("Your turn")
    phone.inspect("waiting-own-turn")
    expect(phone.page.get_by_role("button", name="Mother’s Touch")).to_be_in_viewport(ratio=1)

    cut(phone)
    before = phone.page.locator("#controls").bounding_box()
    phone.tap("I was hit")
    phone.choose("Gun")
    phone.tap("Shift form")
    phone.choose("Lupus")
    phone.tap("Willpower")
    phone.choose("Spend 1 Willpower")
    own = phone.page.locator("#sheet .pending")
    expect(own).to_have_accessible_name("2 lethal + Lupus + Spend 1 Willpower, waiting")
    assert phone.page.evaluate(COVERED) == []
    # It lies where the last button was, so for a second a tap there counts as a repeat.
    phone.page.wait_for_timeout(1100)
    phone.tap("Pass")
    expect(phone.page.locator("#turn .pending")).to_have_text("Pass, waiting")
    expect(phone.page.get_by_role("button", name="Pass", exact=True)).to_have_count(0)
    phone.inspect("waiting-sheet")
    open_queue(phone)
    assert phone.page.locator("#controls").bounding_box() == before

    mend(phone)
    expect(phone.page.locator(".pending")).to_have_count(0)
    expect(phone.page.locator("#turn")).not_to_contain_text("Your turn")


def test_waiting_damage_is_pencilled_in_and_no_state_is_named_meanwhile(board, phone):
    row = board.row("Fomor 1")
    saved, state = row.locator(".track i:not([class=''])").count(), row.locator(".state > b")
    expect(state).to_be_visible()
    cut(board)
    for _ in range(2):
        hit(board, "Fomor 1", "Claws")
    board.pick("Ash")
    from_pools(board, "Rage −1")
    expect(row.locator("[data-pencil=aggravated]")).to_have_count(4)
    expect(row.locator(".track i").nth(saved)).to_have_attribute("data-pencil", "aggravated")
    expect(state).to_be_hidden()
    expect(board.row("Ash").locator(".state > b")).to_be_visible()

    cut(phone)
    phone.tap("I was hit")
    phone.choose("3 lethal")
    expect(phone.page.locator("#levels [data-pencil]")).to_have_count(3)
    expect(phone.headline).to_be_hidden()
    expect(phone.page.get_by_text("Not known yet")).to_be_visible()
    phone.inspect("pencilled")
    phone.tap("Undo", outbox(phone))
    expect(phone.headline).to_be_visible()

    mend(board)
    expect(state).to_be_visible()
    expect(board.page.locator("[data-pencil]")).to_have_count(0)
