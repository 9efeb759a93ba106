"""What matters most is shown first, and nothing routine crowds it out."""

import re
from urllib.parse import parse_qsl

import pytest

from tests.live.screens import Screens
from tests.sept import text, words

DOUBLED = "A hit may have been entered twice"
# Two of these bring a death in each system, at once or after some rounds.
HALF_A_DEATH = {
    "sept": {"aggravated": 3},
    "docks": {"amount": 8, "kind": "non_lethal"},
    "table": {"amount": 5, "damage": "aggravated"},
    "classic": {"amount": 5, "damage": "aggravated"},
}


@pytest.mark.parametrize("from_another_process", [False, True])
def test_a_fall_stays_in_the_journal_as_later_timers_fall_due(
    docks, wall, django_capture_on_commit_callbacks, from_another_process
):
    docks.storyteller.does("hit", "Ash", amount=9, kind="lethal")
    docks.storyteller.does("rate", "Ash", minutes=1)
    docks.storyteller.does("hit", "Brenna", preset="Dagger")
    last = docks.storyteller.does("rate", "Brenna", minutes=1)
    screens = Screens(docks, django_capture_on_commit_callbacks)
    for _ in range(4):
        screens.after(lambda: wall.runs(1), from_another_process=from_another_process)

    board = docks.storyteller.board
    assert "Bleeds to 0 HP. Falls unconscious." in board
    assert [f"Bleeds to −{hp} HP." in board for hp in (1, 2, 3)] == [False, True, True]
    assert f"action=undo&entry={last.uuid}" in board
    watches = screens.watches.values()
    assert screens.feed.refresh(watches, watches).whole == Screens(docks, screens.capture).whole


def test_many_falls_leave_the_last_entry_and_its_undo_on_the_board(docks, wall):
    for number in range(14):
        docks.create(f"Docker {number}", {"max_hp": 5})
        docks.storyteller.does("add", characters=docks.find(f"Docker {number}").uuid)
    for number in range(14):
        last = docks.storyteller.does(
            "knockout", f"Docker {number}", result="out", minutes=number + 1
        )
    wall.runs(14)
    board = docks.storyteller.board
    assert "Wakes." in board
    assert f"action=undo&entry={last.uuid}" in board


@pytest.fixture(params=HALF_A_DEATH)
def game(request, db):
    """In each system, with Ash as mortal as Marta."""
    game = request.getfixturevalue(request.param)
    game.half_a_death = HALF_A_DEATH[request.param]
    if request.param != "docks":
        game.edit_sheet("Ash", kind="human")
    return game


def questions_on_staff_pages(game):
    pages = game.storyteller.board, game.storyteller.reads("chronicle")
    return [words(page) for page in pages]


def until_death_is_proposed(game):
    for _ in range(3):
        if "Confirm death…" in game.storyteller.board:
            return
        game.next_round()
    raise AssertionError(game.find("Ash").describe())


def test_add_sets_the_dead_apart_and_brings_them_in_only_by_name(game):
    game.create("Abel", {}, pack="Strays")
    game.create("Zed", {}, pack="Strays")
    abel, zed = (str(game.find(name).uuid) for name in ("Abel", "Zed"))
    game.storyteller.does("add", characters=[abel, zed])
    game.storyteller.does("kill", "Abel", reason="A ruling")
    game.storyteller.does("confirm_death", "Abel", sure="on")
    game.storyteller.does("remove", "Abel", "Zed")

    dialog = text(game.storyteller.send("add", open=1))

    assert "Zed (here) Abel (dead)" in words(dialog)
    assert re.findall(r'value="action=add&characters=([^"]+)"', dialog) == [zed, zed]
    assert re.findall(r'value="([^"]+)"[^>]* data-dead', dialog) == [abel]
    game.storyteller.does("add", characters=abel)


def test_a_request_names_its_attacker_to_staff_alone(game):
    game.create("Vex", {})
    game.storyteller.does("add", characters=game.find("Vex").uuid, alias="a shape")
    game.configure(player_entries="wait")
    game.player.does("hit", credit=game.find("Vex").seat, **game.half_a_death)
    game.rival.does("hit", **game.half_a_death)

    for page in questions_on_staff_pages(game):
        assert re.search(r"Ash asks: [^.]+\), by Vex\.", page)
        assert re.search(r"Brenna asks: [^.]+\)\.", page)
    assert "Vex" not in game.player.sheet


def test_late_hits_name_their_attackers(sept):
    sept.next_round()
    late = {"preset": "Gun", "fight": 1, "round": 1}
    sept.storyteller.does("hit", "Ash", attacker=sept.find("Marta").uuid, **late)
    assert "2 lethal), by Marta." in words(sept.storyteller.board)

    sept.storyteller.does("hit", "Ash", attacker=sept.find("Brenna").uuid, **late)
    request = sept.chronicle.waiting.earliest("id").uuid
    listed = text(sept.storyteller.send("settle_late", request=request, open=1))
    assert re.findall(r"<small>by (\w+)", listed) == ["Marta", "Brenna"]


def test_a_death_after_a_doubled_hit_says_so_and_leads_to_the_hit(game):
    game.storyteller.does("hit", "Ash", **game.half_a_death)
    doubled = game.player.does("hit", **game.half_a_death)
    until_death_is_proposed(game)

    assert all(DOUBLED in page for page in questions_on_staff_pages(game))
    assert DOUBLED not in game.player.sheet
    way = re.search(r'value="([^"]+)" data-label="Fix that hit…"', game.storyteller.board)[1]
    tap = dict(parse_qsl(way))
    assert tap["entry"] == str(doubled.uuid)
    assert "Someone else had just entered" in text(game.storyteller.send(**tap))

    game.storyteller.corrects("void", entry=doubled.uuid)
    assert "Confirm death…" not in game.storyteller.board


@pytest.mark.parametrize("since", ["first voided", "second voided", "healed", "nothing"])
def test_a_doubled_hit_that_no_longer_counts_is_not_blamed(sept, since):
    first, second = (who.does("hit", "Ash", lethal=1) for who in (sept.storyteller, sept.player))
    if since == "healed":
        sept.storyteller.does("heal", "Ash", source="Rest", levels=2)
    elif since != "nothing":
        sept.storyteller.corrects("void", entry=(first if since == "first voided" else second).uuid)
    sept.storyteller.does("hit", "Ash", aggravated=3)
    sept.storyteller.does("kill", "Ash", reason="A ruling")
    assert (DOUBLED in sept.storyteller.board) == (since == "nothing")


def test_a_hit_doubled_on_another_is_not_blamed(sept):
    sept.player.does("hit", lethal=1)
    assert sept.storyteller.does("hit", "Ash", "Marta", lethal=1).echo
    sept.storyteller.does("kill", "Marta", reason="A ruling")
    assert DOUBLED not in sept.storyteller.board


def test_after_first_aid_her_row_shows_the_magic_hour_and_the_bleeding(docks):
    docks.storyteller.does("hit", "Ash", amount=12, kind="vital")
    docks.storyteller.does("treat", "Ash", skill="first_aid")
    docks.storyteller.answers("Ash", "It helps")
    board = docks.storyteller.board
    row = re.search(rf'id="row-{docks.find("Ash").uuid}".*?id="row-', board, re.S)[0]
    assert re.findall(r">\s*(magic hour|bleeding)", row) == ["magic hour", "bleeding"]
