"""An answer belongs to its question: through corrections, and while it waits for approval."""

import pytest

from larp.models import WaitingCommand
from tests.history.nights import downtime
from tests.play.scar_pages import judge
from tests.sept import text


def scars(sept, name="Ash"):
    return list(sept.find(name).scars.standing().order_by("id").values_list("grade", flat=True))


def waiting():
    return WaitingCommand.objects.get(status="waiting").uuid


def asked(sept, name="Ash"):
    return [prompt.subject for prompt in sept.find(name).describe().prompts if prompt.id]


def two_rage_heals(sept):
    """Returns the first hit. Both chops and both frenzy tests are left open."""
    teller, hits = sept.storyteller, []
    for amount in (4, 3):
        for _ in range(2):
            hits.append(teller.does("hit", "Ash", aggravated=amount))
            sept.next_round()
        teller.answers("Ash", "Rage-Heal")
    return hits[0]


def test_a_chop_goes_with_its_rage_heal(sept):
    first = two_rage_heals(sept)
    for answer in ("Lost", "Won"):
        sept.storyteller.answers("Ash", answer)
    assert "Rock-paper-scissors lost" in text(sept.admin.send("void", entry=first.uuid))
    sept.admin.corrects("void", entry=first.uuid)
    assert scars(sept) == ["superficial"]


def test_so_does_a_frenzy_test(sept):
    first = two_rage_heals(sept)
    for answer in ("Lost", "Frenzy", "Won", "No frenzy"):
        sept.storyteller.answers("Ash", answer)
    sept.admin.corrects("void", entry=first.uuid)
    assert not sept.find("Ash").state.has("frenzy")


def test_a_frenzy_test_stands_when_only_the_chop_before_it_is_voided(sept):
    scar = sept.rage_heal()
    sept.admin.corrects("void", entry=scar.last_entry.uuid)
    sept.storyteller.answers("Ash", "Won")
    assert asked(sept) == []


def test_a_pain_test_goes_with_its_hit(sept):
    first = sept.storyteller.does("hit", "Marta", lethal=1)
    sept.storyteller.does("hit", "Marta", lethal=1)
    sept.storyteller.answers("Marta", "Lost")
    sept.admin.corrects("void", entry=first.uuid)
    assert (sept.find("Marta").state.has("staggered"), asked(sept, "Marta")) == (
        False,
        ["pain_test"],
    )


def owed_soaks(table):
    hit = {"amount": 3, "damage": "aggravated", "ask": "on"}
    return [table.storyteller.does("hit", "Ash", **hit) for _ in range(2)]


def test_a_soak_roll_goes_with_its_hit(table):
    first, _ = owed_soaks(table)
    for successes in (3, 1):
        table.storyteller.does("roll_soak", "Ash", successes=successes)
    table.admin.corrects("void", entry=first.uuid)
    assert table.marks("Ash") == "AA"


def test_a_soak_roll_stays_with_its_hit_when_another_comes_before_it(table):
    anchor = table.storyteller.does("spend_rage", "Ash")
    table.storyteller.does("hit", "Ash", amount=3, damage="aggravated", ask="on")
    table.storyteller.does("roll_soak", "Ash", successes=1)
    more = {"amount": 6, "damage": "aggravated", "ask": "on"}
    table.admin.corrects("insert_act", "Ash", entry=anchor.uuid, what="hit", **more)
    assert (table.marks("Ash"), asked(table)) == ("AA", ["soak"])


def test_dice_rolled_all_at_once_stay_with_their_hits(table):
    first, _ = owed_soaks(table)
    rolled = table.storyteller.does("roll_everything")

    def faces():
        notes = rolled.outcomes.latest("id").notes
        return [note.values["faces"] for note in notes if note.rule == "rolled"]

    _, second = faces()
    table.admin.corrects("void", entry=first.uuid)
    assert faces() == [second]


def test_an_answer_follows_a_fall_that_comes_a_round_sooner(sept):
    first = sept.storyteller.does("hit", "Ash", aggravated=7)
    sept.next_round()
    sept.storyteller.does("hit", "Ash", aggravated=1)
    for answer in ("Rage-Heal", "Lost"):
        sept.storyteller.answers("Ash", answer)
    amended = sept.admin.corrects(
        "change", entry=first.uuid, who=[sept.find("Ash").uuid], aggravated=8
    )
    assert (sept.marks("Ash"), scars(sept)) == ("AA", ["major"])
    sept.admin.does("undo", entry=amended.uuid)
    assert (sept.marks("Ash"), scars(sept)) == ("AA", ["major"])


@pytest.fixture
def asks_in_time(sept):
    sept.configure(player_entries="wait")
    sept.storyteller.does("hit", "Ash", lethal=9)
    sept.player.answers("Ash", "Rage-Heal")
    return waiting()


@pytest.mark.parametrize("goes_on", [{"action": "next_round"}, {"action": "pass_time"}])
def test_an_answer_sent_in_time_holds_its_question_open(sept, asks_in_time, goes_on):
    for _ in range(3):
        sept.storyteller.does(**goes_on, round=sept.moment.round, seconds="1 minute")
    assert asked(sept) == ["rage_heal"]
    sept.storyteller.does("approve", request=asks_in_time)
    assert (sept.marks("Ash"), sept.find("Ash").describe().dying) == ("LL", False)


def test_once_it_is_declined_her_last_round_runs_out(sept, asks_in_time):
    for _ in range(3):
        sept.next_round()
    sept.storyteller.does("decline", request=asks_in_time)
    assert asked(sept) == ["rage_heal"]
    sept.next_round()
    assert asked(sept) == ["death"]


def test_an_answer_from_the_menu_holds_it_too_and_still_does_after_a_correction(sept):
    sept.configure(player_entries="wait")
    spent = sept.storyteller.does("spend_rage", "Ash")
    sept.storyteller.does("hit", "Ash", lethal=9)
    sept.player.does("rage_heal")
    for _ in range(3):
        sept.next_round()
    sept.admin.corrects("void", entry=spent.uuid)
    assert asked(sept) == ["rage_heal"]


def test_a_rage_roll_sent_in_time_holds_its_offer(table):
    table.configure(player_entries="wait")
    table.storyteller.does("hit", "Ash", amount=7, damage="aggravated", soaked=0)
    table.player.answers("Ash", "Roll Rage")
    for _ in range(3):
        table.next_round()
    assert asked(table) == ["rage"]


def test_a_request_and_its_question_are_one_thing_on_both_screens(sept, asks_in_time):
    board, sheet = sept.storyteller.board, sept.player.sheet
    assert (board.count('class="question'), sheet.count('class="question')) == (1, 1)
    assert "The player answers: Rage-Heal" in board
    assert "action=fall" not in board + sheet
    assert "answered that already" in text(sept.player.send("fall"))


def test_a_request_goes_when_the_storyteller_answers_instead(sept, asks_in_time):
    sept.storyteller.answers("Ash", "Rage-Heal")
    assert "action=approve" not in sept.storyteller.board
    assert "No longer needed: Rage-Heal" in sept.player.sheet
    assert "declined" not in sept.player.sheet


def test_a_chop_that_waits_cannot_be_taken_back(sept, asks_in_time):
    sept.storyteller.does("approve", request=asks_in_time)
    sept.player.answers("Ash", "Lost")
    assert "Cancel the request" not in sept.player.sheet
    assert "You cannot undo a roll, a throw or a test" in text(
        sept.player.send("decline", request=waiting())
    )


def test_undoing_a_chop_is_a_request(sept):
    sept.storyteller.does("hit", "Ash", lethal=8)
    sept.player.answers("Ash", "Rage-Heal")
    chop = sept.player.answers("Ash", "Lost")
    assert text(sept.player.send("undo", entry=chop.uuid)) == "Sent to a storyteller."
    assert scars(sept) == ["major"]
    assert "already asked" in text(sept.player.send("undo", entry=chop.uuid))
    assert "asks: Undo “Rock-paper-scissors lost" in sept.storyteller.board

    sept.storyteller.does("approve", request=waiting())
    assert scars(sept) == [""]


def test_so_is_undoing_a_roll_and_it_goes_if_a_storyteller_undoes_it(table):
    table.storyteller.does("hit", "Ash", amount=7, damage="aggravated", soaked=0)
    roll = table.player.does("roll_rage", successes=0)
    table.player.does("undo", entry=roll.uuid)
    assert asked(table) == ["death"]
    table.storyteller.does("undo", entry=roll.uuid)
    assert not WaitingCommand.objects.filter(status="waiting")


def test_and_so_is_undoing_what_led_to_a_proposed_death(sept):
    sept.storyteller.does("hit", "Ash", lethal=9)
    fall = sept.player.answers("Ash", "Don’t heal")
    sept.next_round()
    sept.next_round()
    sept.player.does("undo", entry=fall.uuid)
    assert (asked(sept), WaitingCommand.objects.get().undoes) == (["death"], fall)


def test_a_scars_question_goes_when_it_is_voided_and_comes_back_with_it(sept):
    sept.storyteller.does("hit", "Ash", aggravated=8)
    sept.storyteller.answers("Ash", "Rage-Heal")
    scar = sept.find("Ash").scars.get()
    (chop,) = (p.text for p in sept.find("Ash").describe().prompts if p.subject == "rage_heal_scar")
    assert chop in sept.storyteller.reads("end_night")
    judge(sept.admin, scar, "void", "It never happened")
    assert "rage_heal_scar" not in asked(sept)
    assert chop not in sept.storyteller.reads("end_night")
    judge(sept.admin, scar, "restore", "It did")
    sept.storyteller.answers("Ash", "Lost")
    assert scars(sept) == ["major"]


def test_downtime_does_not_pass_through_an_answer_that_waits(sept):
    sept.configure(player_entries="wait")
    sept.storyteller.does("hit", "Ash", aggravated=9)
    (offer,) = (prompt.id for prompt in sept.find("Ash").describe().prompts if prompt.id)
    sept.player.send("rage_heal", question=offer)
    sept.storyteller.does("remove", "Ash")
    assert "Ash: An answer waits for approval" in downtime(sept, ["Ash"], seconds="1 day")
