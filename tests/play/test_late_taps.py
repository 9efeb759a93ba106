import pytest

from larp.history import verify
from larp.models import WaitingCommand
from tests.sept import text

ROUND_ONE = {"fight": 1, "round": 1}


def request():
    return WaitingCommand.objects.filter(status="waiting").latest("id").uuid


@pytest.fixture
def late(sept):
    """Ash's player marks a gunshot from round 1, in round 2."""
    sept.storyteller.does("shift", "Ash", into="crinos")
    sept.next_round()
    sept.storyteller.does("hit", "Ash", preset="Fire")
    assert (
        text(sept.player.send("hit", preset="Gun", key="late", **ROUND_ONE))
        == "Sent to a storyteller."
    )
    assert sept.marks("Ash") == "A"
    assert (
        "has a tap entered offline by Ash’s player: Hit (Gun, 2 lethal)." in sept.storyteller.board
    )
    return request()


@pytest.mark.parametrize(
    ("choice", "marks"), [("approve", "ALL"), ("insert_late", "LA"), ("decline", "A")]
)
def test_it_is_applied_now_inserted_where_it_belonged_or_dropped(sept, late, choice, marks):
    sept.storyteller.does(choice, request=late)
    sept.player.does("hit", preset="Gun", key="late", **ROUND_ONE)
    assert sept.marks("Ash") == marks
    assert "entered offline" not in sept.storyteller.board


def test_a_storytellers_own_late_tap_waits_too_and_applies_once_even_if_the_round_is_restored(sept):
    ended = sept.next_round()
    tap = {"preset": "Gun", "key": "late", **ROUND_ONE}
    assert "That round had ended" in text(sept.admin.send("hit", "Ash", "Brenna", **tap))
    sept.admin.does("undo", entry=ended.uuid)
    sept.admin.does("hit", "Ash", "Brenna", **tap)
    assert (sept.marks("Ash"), WaitingCommand.objects.count()) == ("", 2)


def test_one_that_was_in_time_is_not_late_when_it_is_repeated(sept):
    sept.admin.does("hit", "Ash", preset="Gun", key="k", **ROUND_ONE)
    sept.next_round()
    assert text(sept.admin.send("hit", "Ash", preset="Gun", key="k", **ROUND_ONE)) == "Saved."
    assert not WaitingCommand.objects.exists()


def test_late_taps_are_inserted_by_when_they_were_made(sept):
    sept.storyteller.does("hit", "Ash", preset="Fire")
    sept.next_round()
    sept.player.does("hit", preset="Fist", age=3_600_000, **ROUND_ONE)
    sept.storyteller.does("insert_late", request=request())
    sept.player.does("hit", preset="Knife", age=0, **ROUND_ONE)
    sept.storyteller.does("insert_late", request=request())
    assert sept.marks("Ash") == "BAL"


def test_one_on_an_npc_who_was_added_late_is_inserted_after_she_was_added(sept):
    sept.next_round()
    sept.storyteller.does("minor_npcs", name="Bane", count=2)
    sept.storyteller.does("hit", "Bane 1", lethal=1, age=600_000, **ROUND_ONE)
    sept.storyteller.does("hit", "Bane 1", bashing=1)
    sept.storyteller.does("insert_late", request=request())
    assert sept.marks("Bane 1") == "LB"
    assert list(verify.faults()) == []


def test_one_that_misses_its_scene_is_listed_on_the_chronicles_page(sept):
    sept.storyteller.does("end_scene")
    sept.player.does("hit", preset="Gun", **ROUND_ONE)
    assert "Insert in round 1" in sept.storyteller.reads("chronicle")
    assert "Insert in round 1" in sept.storyteller.reads("character", sept.find("Ash").uuid)
    sept.storyteller.does("insert_late", request=request())
    assert sept.marks("Ash") == "LL"


def test_an_answer_is_in_time_while_its_question_is_open_and_can_be_inserted_after(sept):
    for name in ("Ash", "Brenna"):
        sept.storyteller.does("hit", name, lethal=8)
    ash, brenna = (sept.find(name).describe().prompts[0].id for name in ("Ash", "Brenna"))
    sept.next_round()
    assert text(sept.rival.send("rage_heal", question=brenna, **ROUND_ONE)) == "Saved."
    sept.next_round()
    sept.player.does("rage_heal", question=ash, **ROUND_ONE)
    assert sept.find("Ash").state.unconscious
    sept.storyteller.does("insert_late", request=request())
    assert (sept.marks("Ash"), sept.find("Ash").state.unconscious) == ("LL", False)


def test_two_people_entering_one_hit_are_flagged_not_merged(sept):
    sept.storyteller.does("hit", "Ash", preset="Gun")
    assert "Someone else has just entered" in text(sept.player.send("hit", lethal=2))
    assert sept.marks("Ash") == "LLLL"
    assert sept.storyteller.board.count("Someone else had just entered") == 1


def test_the_same_person_another_amount_or_a_later_hit_is_not_flagged(sept):
    sept.storyteller.does("hit", "Ash", preset="Fist", age=60_000)
    taps = [(sept.player, "Fist"), (sept.player, "Fist"), (sept.storyteller, "Knife")]
    assert [who.does("hit", "Ash", preset=weapon).echo for who, weapon in taps] == [False] * 3


def test_a_tap_is_never_taken_as_someone_elses_and_its_key_stays_unanswered(sept):
    for who in (sept.player, sept.storyteller, sept.stranger):
        response = who.send("hit", "Ash", preset="Gun", member=sept.member.uuid)
        assert (response.status_code, "Scarbook-Key" in response) == (403, False)
    assert sept.marks("Ash") == ""
    assert sept.player.send("regain_rage", key="refused")["Scarbook-Key"] == "refused"


@pytest.mark.parametrize(
    "action", ["start_fight", "pass_time", "end_scene", "pause_clock", "minor_npcs"]
)
def test_a_stale_command_to_a_scene_does_not_reach_a_later_fight(sept, action):
    for step in ("end_fight", "start_fight", "end_fight"):
        sept.storyteller.does(step)
    sept.storyteller.does("hit", "Marta", lethal=8)
    before, tap = sept.entries, {"seconds": "10 minutes", "name": "Bane", **ROUND_ONE}
    refused = text(sept.admin.send(action, "Ash", **tap))
    assert "tapped in round 1 of fight 1. Play is now in round 1 of fight 2." in refused
    assert sept.entries == before
    sept.admin.does(action, "Ash", anyway=1, reason="It still holds", **tap)


def test_a_late_chop_never_answers_another_question(sept):
    for _ in range(2):
        sept.storyteller.does("hit", "Ash", lethal=8 - len(sept.marks("Ash")))
        sept.storyteller.answers("Ash", "Rage-Heal")
    first = sept.find("Ash").describe().prompts[0].id
    sept.storyteller.answers("Ash", "Lost")
    sept.next_round()
    sept.player.does("rage_heal_scar", chop="won", question=first, **ROUND_ONE)
    assert "no longer open" in text(sept.storyteller.send("approve", request=request()))
