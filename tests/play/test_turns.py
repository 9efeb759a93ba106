"""Passing the turn, through the one write path."""

import re

import pytest

from larp.history import verify
from larp.models import Chronicle
from larp.play.scenes import lineup
from larp.play.transaction import entry_builder
from rules.parts import dice
from tests.exchange.moving import ADDRESS, export, upload
from tests.live.screens import Screens
from tests.sept import form_of, text


def refusal(response):
    assert "Scarbook-Saved" not in response
    return text(response)


def to_undo(sept):
    """The entry that the board's Undo takes back, and the line that it stands on."""
    lines = re.findall(r'<li id="entry-(.{36})">(.*?)</li>', sept.storyteller.board, re.S)
    (found,) = (line for line in lines if "action=undo" in line[1])
    return found


def test_done_goes_through_the_round_and_then_the_next_is_offered(fight):
    fight.player.does("buy_action")
    played = []
    while fight.up:
        played.append(fight.up)
        fight.done()
    assert played == ["Ash", "Brenna", "Marta", "Ash"]
    assert 'id="round-over"' in fight.storyteller.board.partition("<template")[0]
    fight.next_round()
    assert (fight.up, len(fight.order.slots), fight.find("Ash").state.rage) == ("Ash", 3, 3)


def test_two_storytellers_pressing_done_pass_it_once(fight):
    slot = fight.slot("Ash")
    for _ in range(2):
        fight.storyteller.does("end_turn", slot=slot, key="once")
    assert "already been passed on" in refusal(fight.admin.send("end_turn", slot=slot))
    assert "no longer your turn" in refusal(fight.player.send("end_own_turn", slot=slot))
    assert fight.up == "Brenna"


@pytest.mark.parametrize("seen", [{"round": 1}, {"fight": 1, "round": 1}])
def test_a_done_from_an_earlier_round_passes_nothing(fight, seen):
    fight.next_round()
    for who, action in ((fight.storyteller, "end_turn"), (fight.player, "end_own_turn")):
        assert "already ended" in refusal(who.send(action, slot=fight.slot("Ash"), **seen))
    fight.storyteller.does("end_turn", slot=fight.slot("Ash"), **seen | {"round": 2})
    assert fight.up == "Brenna"


def test_back_takes_back_each_pass_once_and_leaves_the_hits(fight):
    teller = fight.storyteller
    fight.done()
    teller.does("hit", "Ash", lethal=1)
    teller.does("move_turn", slot=fight.slot("Brenna"), after=fight.slot("Marta"))
    teller.does("turn_back", slot=fight.slot("Marta"))
    assert "has moved since" in refusal(fight.admin.send("turn_back", slot=fight.slot("Marta")))
    assert fight.up == "Brenna"
    teller.does("turn_back", slot=fight.slot("Brenna"))
    assert (fight.up, fight.marks("Ash")) == ("Ash", "L")
    assert "No turn has been passed" in refusal(teller.send("turn_back", slot=fight.slot("Ash")))


def test_the_turn_is_given_and_places_are_typed(fight):
    fight.storyteller.does("move_turn", slot=fight.slot("Marta"))
    assert "already the turn" in refusal(fight.admin.send("move_turn", slot=fight.slot("Marta")))
    fight.storyteller.does("places", **{f"place_{fight.find('Brenna').uuid}": 20})
    assert fight.up == "Marta"
    fight.next_round()
    assert fight.up == "Brenna"


def test_undo_reaches_past_the_turns_to_the_last_hit_and_leaves_them(fight):
    hit = fight.storyteller.does("hit", "Marta", preset="Fist")
    fight.done()
    fight.done()
    entry, line = to_undo(fight)
    assert (entry, "Fist: 1 bashing" in line) == (str(hit.uuid), True)
    fight.storyteller.does("undo", entry=entry)
    assert (fight.marks("Marta"), fight.up) == ("", "Marta")


def test_undoing_a_round_takes_its_turns_with_it(fight):
    fight.done()
    ended = fight.next_round()
    fight.done()
    fight.done()
    assert to_undo(fight)[0] == str(ended.uuid)
    fight.storyteller.does("undo", entry=ended.uuid)
    assert (fight.moment.round, fight.up) == (1, "Brenna")
    fight.storyteller.does("turn_back", slot=fight.slot("Brenna"))
    assert fight.up == "Ash"
    assert list(verify.faults()) == []


def test_a_correction_that_fells_or_spares_someone_changes_who_is_passed_over(fight):
    hit = fight.storyteller.does("hit", "Brenna", aggravated=8)
    fight.storyteller.answers("Brenna", "Don’t heal")
    fight.done()
    assert (fight.up, "unconscious" in fight.storyteller.board) == ("Marta", True)
    fight.admin.corrects("void", entry=hit.uuid)
    fight.done()
    assert fight.up == "Brenna"


def test_the_journal_lists_turns_only_when_asked(fight):
    fight.done()
    journal = fight.url("scene_journal", fight.scene.uuid)
    assert "Acted: Ash." not in fight.storyteller.board + text(fight.storyteller.get(journal))
    assert "Acted: Ash." in text(fight.storyteller.get(journal, {"turns": 1}))


def test_no_turn_blocks_a_hit_and_with_turns_off_there_is_no_order(fight):
    while fight.up:
        fight.done()
    fight.rival.does("hit", preset="Gun")
    fight.storyteller.does("turns_off")
    assert (fight.marks("Brenna"), fight.find("Ash").state.turn) == ("LL", None)
    assert "action=move_turn&amp;slot" not in fight.storyteller.board
    assert re.search(r'id="order"[^>]*></ol>', fight.player.sheet)


@pytest.mark.parametrize(
    ("switches", "up"), [(["turns_on"], "Ash"), (["turns_on", "turns_off"], "")]
)
def test_a_fight_that_an_undo_brings_back_follows_the_switch(sept, switches, up):
    for switch in switches[:-1]:
        sept.storyteller.does(switch)
    ended = sept.storyteller.does("end_fight")
    sept.storyteller.does(switches[-1])
    sept.storyteller.does("undo", entry=ended.uuid)
    assert (sept.up, bool(sept.find("Ash").state.turn)) == (up, bool(up))


def test_a_phone_says_when_she_is_next_and_up_and_she_ends_only_her_own_turn(fight):
    assert ("Your turn" in fight.player.sheet, "You are next" in fight.rival.sheet) == (True, True)
    for name in ("Ash", "Brenna"):
        assert "your turn" in refusal(fight.rival.send("end_own_turn", slot=fight.slot(name)))
    fight.player.does("end_own_turn", slot=fight.slot("Ash"))
    assert ("Your turn" in fight.player.sheet, "Your turn" in fight.rival.sheet) == (False, True)


def test_where_entries_wait_her_done_does_not_and_her_extra_action_does(fight):
    fight.configure(player_entries="wait")
    fight.player.does("buy_action")
    fight.player.does("end_own_turn", slot=fight.slot("Ash"))
    assert (fight.up, len(fight.order.slots)) == ("Brenna", 3)
    fight.storyteller.does("approve", request=fight.chronicle.waiting.get().uuid)
    assert len(fight.order.slots) == 4
    fight.configure(player_entries="off")
    assert fight.rival.send("end_own_turn", slot=fight.slot("Brenna")).status_code == 403


def test_an_answer_that_waits_does_not_cost_her_the_next_round(fight):
    fight.configure(player_entries="wait")
    fight.storyteller.does("hit", "Ash", aggravated=8)
    fight.player.answers("Ash", "Rage-Heal")
    fight.next_round()
    fight.done()
    fight.next_round()
    assert fight.up == "Ash"


def test_an_extra_action_bought_offline_goes_to_its_own_round(fight):
    fight.next_round()
    fight.player.does("buy_action", fight=1, round=1)
    fight.storyteller.does("insert_late", request=fight.chronicle.waiting.get().uuid)
    assert (fight.find("Ash").state.rage, len(fight.order.slots)) == (3, 3)


def test_copies_act_as_one_under_one_name(fight):
    fight.storyteller.does("minor_npcs", name="Fomor", count=2)
    fight.storyteller.does("move_turn", slot=fight.slot("Fomor 1"))
    assert (fight.up, "Fomor ×2" in fight.player.sheet) == ("Fomor 1, Fomor 2", True)
    assert lineup.called(["Black Dog A", "Black Dog B"]) == "Black Dog ×2"


def test_a_hidden_characters_turn_changes_nothing_on_any_phone(
    fight, django_capture_on_commit_callbacks
):
    teller = fight.storyteller

    def phones():
        # A page has a new token, key and time whenever it is drawn.
        fresh = r'(name="(key|csrfmiddlewaretoken)" value=|csrftoken": ?)"[\w-]+"|"\d+" data-drawn'
        return re.sub(fresh, "", fight.player.sheet + fight.rival.sheet, flags=re.I)

    fight.done()
    before, screens = phones(), Screens(fight, django_capture_on_commit_callbacks)
    for act in (
        lambda: teller.does("walk_in", name="Lurker", kind="homid", reveal="hidden"),
        lambda: teller.does("places", **{f"place_{fight.find('Lurker').uuid}": 5}),
        lambda: teller.does("buy_action", "Lurker"),
        lambda: teller.does("move_turn", slot=fight.slot("Lurker")),
        fight.done,
        lambda: teller.does("turn_back", slot=fight.order.up.id),
        lambda: teller.does("move_turn", slot=fight.order.up.id, after=fight.slot("Marta")),
        lambda: teller.does("power", "Lurker", power="Razor Claws"),
    ):
        sent = screens.after(act)
        assert (bool(sent["board"]), sent["Ash"], sent["Brenna"]) == (True, "", "")
        assert phones() == before


def test_she_ends_her_turn_though_a_hidden_character_is_still_up(fight):
    fight.storyteller.does("walk_in", name="Lurker", kind="homid", reveal="hidden")
    fight.storyteller.does("move_turn", slot=fight.slot("Lurker"))
    fight.player.does("end_own_turn", slot=fight.slot("Ash"))
    assert (fight.up, "Your turn" in fight.rival.sheet) == ("Lurker", True)


@pytest.mark.parametrize("alias", ["", "A stranger"])
def test_one_who_is_revealed_in_her_own_turn_keeps_it(fight, alias):
    teller = fight.storyteller
    teller.does("show", "Brenna", reveal="hidden")
    fight.done()
    assert fight.up == "Brenna"
    revealing = teller.does("show", "Brenna", reveal="name", alias=alias)
    assert (fight.up, "Your turn" in fight.rival.sheet) == ("Brenna", True)

    teller.does("undo", entry=revealing.uuid)
    assert (fight.up, fight.find("Marta").state.turn.up) == ("Brenna", True)
    teller.does("show", "Brenna", reveal="name", alias=alias)
    assert [fight.done().summary for _ in range(2)] == ["Acted: Brenna.", "Acted: Marta."]
    assert list(verify.faults()) == []


def test_a_chronicle_file_keeps_a_wait_a_gift_and_a_credit_and_they_can_be_undone(fight):
    teller, marta = fight.storyteller, fight.slot("Marta")
    teller.does("power", "Ash", power="Razor Claws")
    fight.next_round()
    hit = teller.does("hit", "Brenna", preset="Claws", attacker=fight.find("Ash").uuid)
    teller.does("move_turn", slot=fight.slot("Ash"), after=marta)
    teller.post(ADDRESS, form_of(upload(fight, export(fight))) | {"name": "Weekend"})
    fight.chronicle = Chronicle.objects.get(name="Weekend")
    fight.scene = fight.chronicle.scenes.get()

    assert [fight.done().summary for _ in range(2)] == ["Acted: Brenna.", "Acted: Marta."]
    for _ in range(3):
        teller.does("turn_back", slot=fight.order.up.id)
    assert (fight.up, fight.marks("Brenna")) == ("Ash", "AAA")
    teller.does("undo", entry=hit.uuid)
    assert (fight.marks("Brenna"), list(verify.faults())) == ("", [])


@pytest.mark.parametrize("game", ["table", "classic"])
def test_both_tabletop_systems_keep_turns(request, game):
    sept = request.getfixturevalue(game)
    sept.edit_sheet("Brenna", initiative=20)
    sept.storyteller.does("turns_on")
    assert (sept.up, 21 <= sept.find("Brenna").state.turn.place <= 30) == ("Brenna", True)
    sept.rival.does("end_own_turn", slot=sept.slot("Brenna"))
    sept.storyteller.does("buy_action", "Brenna")
    assert [sept.done().summary for _ in range(3)] == [
        f"Acted: {name}." for name in ("Ash", "Marta", "Brenna")
    ]


def test_an_initiative_die_that_came_up_the_same_is_kept_through_a_correction(table, monkeypatch):
    def die(luck):
        return dice.faces(f"{luck}/initiative", 1)

    luck = next(each for each in "abcdef" if die(each) != die(""))
    monkeypatch.setattr(entry_builder, "new_luck", lambda: luck)
    table.edit_sheet("Marta", initiative=5)
    hit = table.storyteller.does("hit", "Marta", amount=1, damage="lethal", soaked=0)
    table.storyteller.does("turns_on")
    table.next_round()
    table.admin.corrects("void", entry=hit.uuid)
    assert table.find("Marta").state.turn.place == 5 + die(luck)[0]


def test_the_hit_point_larp_has_no_turns(docks):
    assert "no turns" in refusal(docks.storyteller.send("turns_on"))
    assert "turns_on" not in docks.storyteller.board


def test_npcs_start_as_foes_and_anyone_can_change_sides(fight):
    fight.storyteller.does("minor_npcs", name="Bane", count=1)
    assert [fight.find(name).on_side for name in ("Ash", "Bane")] == ["allies", "foes"]
    fight.storyteller.does("side", "Ash", "Bane", side="neutral")
    assert "already" in refusal(fight.admin.send("side", "Ash", "Bane", side="neutral"))
    assert [fight.find(name).on_side for name in ("Ash", "Bane")] == ["neutral"] * 2


@pytest.mark.parametrize(
    "action",
    ["turns_on", "turns_off", "end_turn", "turn_back", "move_turn", "places", "side"],
)
def test_running_the_order_is_not_for_players(fight, action):
    sent = fight.player.send(action, slot=fight.slot("Ash"), side="foes")
    assert (sent.status_code, fight.up) == (403, "Ash")


@pytest.mark.parametrize(
    ("passes", "rounds", "refunded"), [(0, 0, 1), (2, 0, 1), (3, 0, 0), (4, 0, 0), (4, 1, 0)]
)
def test_a_player_undoes_an_extra_action_only_until_it_comes_up(fight, passes, rounds, refunded):
    fight.player.does("buy_action")
    bought, rage = fight.chronicle.entries.latest("number"), fight.find("Ash").state.rage
    for _ in range(passes):
        fight.done()
    for _ in range(rounds):
        fight.next_round()
    fight.player.does("undo", entry=bought.uuid)
    assert fight.find("Ash").state.rage == rage + refunded
    assert ("Approve" in fight.storyteller.board) == (not refunded)
