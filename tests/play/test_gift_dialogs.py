"""Gifts that ask something: an amount X, a test, on whom, or whether to renew."""

import pytest

from larp.history import verify
from rules.minds_eye.trait_lists import unspent
from tests.dialog import Dialog
from tests.play.outbox import Outbox
from tests.sept import gnosis, text, words

KNOWN = ["Luna's Armor", "Odious Aroma", "Paralyzing Stare", "Resist Pain", "Master of Fire"]


@pytest.fixture
def gifted(fight):
    known = [*KNOWN, "Ahroun: Spirit of the Fray"]
    fight.edit_sheet("Ash", gnosis=2, mental_traits=5, known_gifts=known)
    return fight


def ash(sept):
    """Her boxes, Gnosis and Mental traits."""
    state = sept.find("Ash").state
    return len(state.boxes), gnosis(sept), len(unspent(state, "mental"))


def running(sept, name):
    return [gift.name for gift in sept.find(name).state.running]


def seats(sept, *names):
    return [sept.find(name).seat for name in names]


def request(sept):
    return sept.chronicle.waiting.earliest("id").uuid


@pytest.mark.parametrize("who", ["player", "storyteller"])
@pytest.mark.parametrize(("result", "boxes"), [("won", 12), ("lost", 9)])
def test_x_and_a_test_are_asked_in_one_dialog(gifted, who, result, boxes):
    dialog = Dialog(getattr(gifted, who), "power", "Ash", power="Luna's Armor")
    assert dialog.values["x"] == ["0"]
    assert dialog.press(x=2, result=result).saved
    assert ash(gifted) == (boxes, 1, 3)


def test_a_test_must_be_answered_and_x_must_be_paid(gifted):
    dialog = Dialog(gifted.player, "power", power="Luna's Armor")
    assert not dialog.press(x=2).saved
    assert dialog.press(x=6, result="won").refusal == "cannot_pay"
    assert ash(gifted) == (9, 2, 5)


def test_a_player_cannot_take_back_a_lost_test(gifted):
    lost = gifted.player.does("power", power="Luna's Armor", result="lost")
    assert "Sent to a storyteller" in text(gifted.player.send("undo", entry=lost.uuid))
    assert gnosis(gifted) == 1


def test_fix_opens_on_her_x_and_her_test_and_changes_them(gifted):
    entry = gifted.player.does("power", power="Luna's Armor", x=2, result="lost")
    dialog = Dialog(gifted.storyteller, "change", entry=entry.uuid)
    assert (dialog.values["x"], dialog.values["result"]) == (["2"], ["lost"])
    assert dialog.press(x=1, result="won").apply().saved
    assert ash(gifted) == (11, 1, 4)
    assert list(verify.faults()) == []


def test_one_that_was_forgotten_is_inserted_with_its_x_and_its_test(gifted):
    anchor = gifted.storyteller.does("hit", "Ash", lethal=1).uuid
    gifted.next_round()
    dialog = Dialog(gifted.storyteller, "insert", entry=anchor)
    assert "Luna’s Armor" in dialog.page
    dialog.press("action=insert_act&open=1&what=power:Luna’s Armor", target=gifted.find("Ash").uuid)
    assert dialog.press(x=2, result="won").apply().saved
    assert ash(gifted) == (12, 1, 3)


def test_one_that_is_running_says_so_and_is_then_only_renewed(gifted):
    gifted.player.does("power", power="Resist Pain")
    assert "Resist Pain Running · 1 Willpower" in words(gifted.player.sheet)
    dialog = Dialog(gifted.storyteller, "powers", "Ash").press("action=power&power=Resist+Pain")
    assert (dialog.refusal, gifted.find("Ash").state.willpower) == ("already_running", 2)
    assert "Renew it" in dialog.page
    assert dialog.press().saved
    assert (running(gifted, "Ash"), gifted.find("Ash").state.willpower) == (["Resist Pain"], 1)


def test_a_dialog_says_at_once_that_its_gift_is_running(gifted):
    gifted.player.does("power", power="Luna's Armor", result="won")
    gifted.next_round()
    dialog = Dialog(gifted.player, "power", power="Luna's Armor")
    assert "running already" in dialog.page
    assert dialog.press(x=3, result="won").saved
    assert ash(gifted) == (10, 0, 2)


def test_one_that_is_always_on_has_no_button(gifted):
    sheet = gifted.player.sheet
    assert "Spirit of the Fray initiative +10, always" in words(sheet)
    assert "power=Spirit" not in sheet
    gifted.next_round()
    assert gifted.find("Ash").turn.place == 17


def test_a_reminder_is_on_her_sheet_and_her_row(gifted):
    reminder = gifted.chronicle.presets(gifted.chronicle.preset_list("gifts"))["Master of Fire"]
    gifted.player.does("power", power="Master of Fire")
    row = gifted.storyteller.board.partition(f"row-{gifted.find('Ash').uuid}")[2].partition("</li>")
    for page in (row[0], gifted.player.sheet.partition('id="pools"')[0]):
        assert f"Master of Fire for the scene : {reminder['reminder']}" in words(page)


def test_a_gift_for_several_is_paid_for_once(gifted):
    on = seats(gifted, "Brenna", "Marta")
    entry = gifted.storyteller.does("power", "Ash", power="Odious Aroma", seat=on)
    assert [running(gifted, each) for each in ("Ash", "Brenna", "Marta")] == [
        [],
        *[["Odious Aroma"]] * 2,
    ]
    assert (gnosis(gifted), gifted.find("Brenna").describe().pools[0].left) == (1, 1)
    gifted.storyteller.does("undo", entry=entry.uuid)
    assert (gnosis(gifted), running(gifted, "Marta")) == (2, [])


@pytest.mark.parametrize(("verdict", "left"), [("approve", 1), ("decline", 2)])
def test_a_players_gift_on_several_is_one_request(gifted, verdict, left):
    gifted.player.does("power", power="Odious Aroma", seat=seats(gifted, "Brenna", "Marta"))
    for page in (gifted.storyteller.board, gifted.player.sheet):
        assert page.count("on Brenna, Marta.") == page.count('id="wait-') == 1
    gifted.storyteller.does(verdict, request=request(gifted))
    assert (gnosis(gifted), len(running(gifted, "Marta"))) == (left, 2 - left)
    assert not gifted.chronicle.waiting.undecided()
    assert 'id="wait-' not in gifted.player.sheet
    assert gifted.player.sheet.count("on Brenna, Marta.") == 1


def dies(sept, name):
    sept.storyteller.does("kill", name, reason="A ruling")
    sept.storyteller.does("confirm_death", name, sure="on")


def leaves(sept, name):
    sept.storyteller.does("remove", name)


@pytest.mark.parametrize(
    ("goes", "why"), [(dies, "This character is already dead."), (leaves, "Not in Ash’s scene.")]
)
def test_approving_a_gift_on_several_leaves_out_one_who_has_gone(gifted, goes, why):
    gifted.player.does("power", power="Odious Aroma", seat=seats(gifted, "Brenna", "Marta"))
    goes(gifted, "Marta")
    gifted.storyteller.does("approve", request=request(gifted))
    assert (running(gifted, "Brenna"), running(gifted, "Marta")) == (["Odious Aroma"], [])
    assert (gnosis(gifted), bool(gifted.chronicle.waiting.undecided())) == (1, False)
    assert f"Left out, Marta: {why}" in gifted.storyteller.board
    assert why not in gifted.player.sheet
    assert list(verify.faults()) == []


@pytest.mark.parametrize("leaver", ["Ash", "Brenna"])
def test_a_gift_on_someone_now_out_of_reach_is_approved_only_by_overruling(gifted, leaver):
    gifted.player.does("power", power="Odious Aroma", seat=seats(gifted, "Brenna"))
    leaves(gifted, leaver)
    assert gifted.storyteller.is_refused("approve", request=request(gifted)) == "not_in_scene"
    assert (gnosis(gifted), running(gifted, "Brenna")) == (2, [])
    gifted.storyteller.does("approve", request=request(gifted), anyway=1, reason="In time")
    assert (gnosis(gifted), running(gifted, "Brenna")) == (1, ["Odious Aroma"])


def test_a_gift_can_still_be_approved_once_its_scene_has_ended(gifted):
    gifted.player.does("power", power="Odious Aroma", seat=seats(gifted, "Brenna", "Marta"))
    gifted.storyteller.does("end_scene")
    gifted.storyteller.does("approve", request=request(gifted), scene="")
    assert gnosis(gifted) == 1


def test_a_gift_on_several_made_with_no_signal_is_paid_for_once(gifted):
    gifted.next_round()
    outbox = Outbox(gifted)
    outbox.tap("power", "Ash", power="Odious Aroma", seat=seats(gifted, "Brenna", "Marta"))
    gifted.next_round()
    outbox.arrives()
    outbox.settle()
    assert (gnosis(gifted), running(gifted, "Marta")) == (1, ["Odious Aroma"])
    assert list(verify.faults()) == []


@pytest.mark.parametrize(("result", "up"), [("won", "Marta"), ("lost", "Brenna")])
def test_a_won_stare_passes_its_target_over_and_takes_her_own_action(gifted, result, up):
    dialog = Dialog(gifted.storyteller, "power", "Ash", power="Paralyzing Stare")
    assert dialog.press(seat=seats(gifted, "Brenna"), result=result).saved
    assert (gifted.up, gnosis(gifted)) == (up, 1)


def test_on_someone_who_is_not_on_the_board_it_is_only_paid_for(gifted):
    gifted.player.does("power", power="Paralyzing Stare", seat="nobody", x=1, result="won")
    assert (ash(gifted), running(gifted, "Ash")) == ((9, 1, 4), [])


def test_a_name_on_both_lists_is_a_vampires_discipline_and_a_garous_gift(gifted):
    gifted.edit_sheet("Ash", known_gifts=["Heightened Senses"])
    gifted.edit_sheet(
        "Brenna", kind="vampire", known_gifts=["Auspex: Heightened Senses", "Celerity 4"]
    )
    assert "Heightened Senses 1 Gnosis" in words(gifted.player.sheet)
    hers = words(gifted.rival.sheet)
    assert ("Gnosis" in hers, "Celerity 1 Blood" in hers, "Legerity" in hers) == (
        False,
        True,
        False,
    )
    gifted.rival.does("celerity")
    assert gifted.find("Brenna").turn.extras == 2


def test_fix_moves_a_gift_from_someone_off_the_board_to_someone_on_it(gifted):
    entry = gifted.player.does("power", power="Paralyzing Stare", seat="nobody", result="won")
    dialog = Dialog(gifted.storyteller, "change", entry=entry.uuid)
    dialog.press(who=gifted.find("Brenna").uuid, healer=gifted.find("Ash").uuid).apply()
    assert (running(gifted, "Brenna"), gnosis(gifted)) == (["Paralyzing Stare"], 1)
    assert list(verify.faults()) == []


def test_celerity_that_was_forgotten_is_inserted(gifted):
    gifted.edit_sheet("Brenna", kind="vampire", known_gifts=["Celerity 4"])
    anchor = gifted.storyteller.does("hit", "Ash", lethal=1).uuid
    dialog, button = Dialog(gifted.storyteller, "insert", entry=anchor), "what=celerity"
    assert dialog.page.count(button) == 1
    dialog.press(f"action=insert_act&open=1&{button}", target=gifted.find("Brenna").uuid)
    assert dialog.press().apply().saved
    assert running(gifted, "Brenna") == ["Celerity"]
