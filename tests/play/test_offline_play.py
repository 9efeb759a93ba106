"""Three rounds tapped with no signal, which arrive ten minutes after the first of them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from larp.history import verify
from larp.models import Phase, WaitingCommand
from larp.play.scenes import lifecycle
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from tests.play.order import rest, type_places
from tests.play.outbox import Outbox
from tests.sept import gnosis, text


def three_rounds(sept, wall, turns=True):
    phone = Outbox(sept)
    rounds = [
        [("hit", "Brenna", {"lethal": 2}), ("power", "Ash", {"power": "Master of Fire"})],
        [("heal", "Brenna", {"levels": 1, "source": "Salve"}), ("hit", "Ash", {"aggravated": 1})],
        [("hit", "Brenna", {"bashing": 1})],
    ]
    for taps in rounds:
        for action, name, values in taps:
            phone.tap(action, name, **values)
        for name in ("Ash", "Brenna", "Marta") if turns else ():
            phone.tap("end_turn", slot=sept.slot(name))
        phone.next_round()
    wall.runs(10)
    return phone


def assert_played_once(sept):
    assert (sept.marks("Brenna"), sept.marks("Ash")) == ("LB", "A")
    assert gnosis(sept) == 0
    assert list(verify.faults()) == []


@pytest.mark.parametrize("turns", [True, False])
def test_with_nobody_else_playing_they_apply_in_order_once_and_ask_nothing(wall, fight, turns):
    if not turns:
        fight.storyteller.does("turns_off")
    phone, before = three_rounds(fight, wall, turns), fight.entries
    assert fight.moment.running
    for _ in range(2):
        assert set(phone.arrives()) == {"Saved."}
    keys = fight.chronicle.entries.order_by("position").values_list("key", flat=True)[before:]
    assert list(keys) == [values["key"] for *_, values in phone.taps]
    assert (fight.moment.round, WaitingCommand.objects.count()) == (4, 0)
    assert_played_once(fight)


def test_under_a_running_clock_with_no_rounds_they_apply_in_order_and_ask_nothing(wall, docks):
    phone = Outbox(docks)
    for amount in (3, 4):
        phone.tap("hit", "Ash", amount=amount)
    wall.runs(10)
    assert set(phone.arrives() + phone.arrives()) == {"Saved."}
    assert docks.find("Ash").state.hp == 3


@pytest.mark.parametrize(("theirs", "reached"), [(1, 4), (3, 4), (5, 6)])
def test_rounds_that_others_played_too_count_once_with_no_refusal(wall, fight, theirs, reached):
    phone = three_rounds(fight, wall)
    for _ in range(theirs):
        fight.next_round()
    phone.arrives()
    assert fight.moment.round == reached
    # Even those that came in their round wait, so the heal cannot overtake the hit.
    assert (fight.marks("Brenna"), fight.marks("Ash")) == ("", "")
    assert (
        fight.storyteller.board.count(
            "Entered offline, and arrived late: 5 taps from The Storyteller."
        )
        == 1
    )
    phone.settle()
    phone.arrives()
    assert fight.moment.round == reached
    assert_played_once(fight)


@pytest.mark.parametrize("ending", ["end_fight", "end_scene"])
def test_her_rounds_do_not_run_on_in_a_fight_that_others_ended(wall, fight, ending):
    phone = three_rounds(fight, wall)
    phone.tap("end_fight")
    fight.admin.does(ending)
    ended = fight.moment
    phone.arrives()
    assert fight.moment == ended
    phone.settle()
    assert_played_once(fight)


def test_a_fight_that_she_ended_herself_goes_on_to_its_aftermath(sept):
    phone = Outbox(sept)
    phone.tap("end_fight")
    phone.next_round()
    phone.tap("hit", "Brenna", lethal=1)
    phone.arrives()
    assert (sept.moment.phase, sept.moment.round, sept.marks("Brenna")) == (Phase.AFTERMATH, 2, "L")


def test_a_round_that_was_made_good_says_so_and_one_that_was_taken_back_is_refused(sept):
    ended, earlier = sept.next_round(), timezone.now() - timedelta(minutes=5)
    seen = Envelope(sept.chronicle.pk, None, scene=sept.scene.uuid, round=1, made_at=earlier)
    assert (
        execute(seen, lifecycle.next_round).already_done
        == "Round 1 has already ended. It is round 2."
    )
    sept.admin.does("undo", entry=ended.uuid)
    refused = sept.admin.send("next_round", round=2, age=60_000)
    assert (refused.status_code, "has not reached round 2" in text(refused)) == (422, True)


def test_late_taps_that_wait_do_not_hold_up_what_she_taps_afterwards(wall, sept):
    phone = Outbox(sept)
    phone.tap("hit", "Brenna", lethal=1)
    sept.next_round()
    phone.arrives()
    wall.jumps(minutes=1)
    sept.storyteller.does("hit", "Brenna", bashing=1, fight=1, round=2, age=30_000)
    assert sept.marks("Brenna") == "B"


def test_dones_that_follow_newcomers_who_act_earlier_end_the_turns_that_they_name(fight):
    phone = Outbox(fight)
    fight.admin.does("minor_npcs", name="Bane", count=2)
    type_places(fight, {"Bane ×2": 20})
    for name in ("Ash", "Brenna", "Marta"):
        phone.tap("end_turn", slot=fight.slot(name))
    assert phone.arrives() == ["Saved."] * 3
    assert rest(fight) == ["Bane 1, Bane 2"]


def test_dones_that_follow_a_reveal_end_the_turns_that_they_name(fight):
    fight.admin.does("minor_npcs", name="Bane", count=2, reveal="hidden")
    type_places(fight, {"Bane ×2": 20})
    phone, seen = Outbox(fight), [slot.id for slot in fight.order.slots]
    fight.admin.does("show", "Bane A", "Bane B", reveal="name")
    for slot in seen[:3]:
        phone.tap("end_turn", slot=slot)
    assert (phone.arrives(), fight.up) == (["Saved."] * 3, "Marta")


def test_a_players_done_that_waited_counts_though_someone_has_come_in_ahead(fight):
    phone = Outbox(fight, fight.player)
    phone.tap("end_own_turn", slot=fight.slot("Ash"))
    type_places(fight, {"Marta": 20})
    assert (phone.arrives(), rest(fight)) == (["Saved."], ["Marta", "Brenna"])


def test_a_tap_with_nothing_left_to_do_is_marked_for_the_page_to_list(fight):
    ending = {"slot": fight.slot("Ash"), "age": 60_000}
    replies = [who.send("end_turn", **ending) for who in (fight.admin, fight.storyteller)]
    assert [reply["Scarbook-Saved"] for reply in replies] == ["yes", "unneeded"]
