"""A hit is credited to whoever's turn it is."""

import re

import pytest

from tests.dialog import Dialog
from tests.sept import text


def claws(sept, *targets, by="Ash", **more):
    return sept.storyteller.does(
        "hit", *targets, preset="Claws", attacker=sept.find(by).uuid, **more
    )


def confirmed(player):
    return "".join(re.findall(r"Entered: your hits? on ([^<]*)\.", player.sheet))


def attacker(entry):
    return entry.steps.first().command["data"]["attacker"]


@pytest.fixture
def razor(fight):
    """They took her action, so it is the next round."""
    fight.player.does("power", power="Razor Claws")
    fight.next_round()
    return fight


def test_the_board_credits_whoever_is_up_and_the_scar_names_her(fight):
    (credit,) = re.findall(r'name="attacker" value="([^"]+)"', fight.storyteller.board)
    fight.storyteller.does("hit", "Brenna", preset="Claws", attacker=credit)
    page = text(fight.admin.get(fight.rage_heal("Brenna").get_absolute_url()))
    assert "Claws: 2 aggravated from Ash." in page


def test_the_credit_can_be_taken_off_and_nobody_is_credited_with_hitting_herself(fight):
    assert attacker(claws(fight, "Brenna", uncredited="on")) == ""
    assert attacker(claws(fight, "Ash")) == ""
    assert confirmed(fight.player) == ""


def test_razor_claws_adds_to_her_own_claws_only(razor):
    claws(razor, "Brenna")
    assert razor.marks("Brenna") == "AAA"
    razor.storyteller.does("hit", "Brenna", preset="Knife", attacker=razor.find("Ash").uuid)
    claws(razor, "Brenna", by="Marta")
    assert razor.marks("Brenna") == "AAALAA"


def test_a_player_who_was_hit_is_offered_the_one_who_is_up(razor):
    Dialog(razor.rival, "hit").press(preset="Claws")
    assert (razor.marks("Brenna"), confirmed(razor.player)) == ("AAA", "Brenna")


def test_her_own_panel_credits_whoever_was_up_as_she_saw_it(fight):
    def hit_as_seen(seat):
        return attacker(fight.rival.does("hit", preset="Fist", credit=f"seen.{seat}"))

    ash = fight.find("Ash")
    assert f'data-up-seat="{ash.seat}"' in fight.rival.sheet
    fight.storyteller.does("walk_in", name="Lurker", kind="homid", reveal="hidden")
    lurker = fight.find("Lurker")
    fight.storyteller.does("move_turn", slot=f"{lurker.uuid}.0")
    assert hit_as_seen(ash.seat) == str(lurker.uuid)
    for each in (lurker, ash):
        fight.storyteller.does("end_turn", slot=f"{each.uuid}.0")
    assert (hit_as_seen(ash.seat), hit_as_seen(lurker.seat)) == (str(ash.uuid), "")


def test_the_same_hit_entered_with_and_without_its_credit_is_flagged(razor):
    claws(razor, "Brenna")
    assert razor.rival.does("hit", preset="Claws").echo


def test_her_phone_confirms_no_more_than_she_may_see_and_only_in_that_round(fight):
    fight.storyteller.does("walk_in", name="Vex", kind="homid", alias="a shape")
    fight.storyteller.does("walk_in", name="Lurker", kind="homid", reveal="hidden")
    claws(fight, "Lurker")
    assert confirmed(fight.player) == ""
    claws(fight, "Vex", "Lurker")
    assert (confirmed(fight.player), confirmed(fight.rival)) == ("a shape", "")
    secrets = "Vex", "Lurker", str(fight.find("Vex").uuid)
    assert [each for each in secrets if each in fight.player.sheet] == []
    # Her own lists of weapons name their damage.
    assert "2 aggravated" not in fight.player.sheet.partition('<form id="plan"')[0]
    fight.next_round()
    assert confirmed(fight.player) == ""


def test_only_the_hit_that_is_taken_back_is_no_longer_confirmed(fight):
    first, second = claws(fight, "Brenna"), claws(fight, "Marta")
    fight.storyteller.does("undo", entry=second.uuid)
    assert confirmed(fight.player) == "Brenna"
    change = {"entry": first.uuid, "who": [fight.find("Brenna").uuid], "preset": "Gun"}
    fight.admin.corrects("change", attacker=fight.find("Ash").uuid, **change)
    assert confirmed(fight.player) == "Brenna"
    fight.admin.corrects("change", attacker="", **change)
    assert confirmed(fight.player) == ""


def test_a_corrected_hit_has_what_its_attacker_added_at_that_point(fight):
    ash, marta = (fight.find(name).uuid for name in ("Ash", "Marta"))
    before = claws(fight, "Brenna", by="Marta")
    fight.player.does("power", power="Razor Claws")
    during = claws(fight, "Brenna", by="Marta")
    fight.player.does("end_gift:Razor Claws")

    def credit(hit, to):
        Dialog(fight.admin, "change", entry=hit.uuid).press(attacker=to).apply()
        return len(fight.marks("Brenna"))

    assert [credit(before, ash), credit(during, ash), credit(during, marta)] == [4, 5, 4]
    inserted = {"what": "hit", "preset": "Claws", "attacker": ash}
    fight.admin.corrects("insert_act", "Brenna", entry=during.uuid, **inserted)
    assert len(fight.marks("Brenna")) == 7


def test_a_retargeted_hit_keeps_its_attacker_and_her_gift(razor):
    hit = claws(razor, "Marta")
    change = {"who": razor.find("Brenna").uuid, "attacker": razor.find("Ash").uuid}
    razor.admin.corrects("change", entry=hit.uuid, preset="Claws", **change)
    assert (razor.marks("Marta"), razor.marks("Brenna")) == ("", "AAA")
    assert "Marta" not in confirmed(razor.player)


def test_a_late_hit_keeps_the_credit_and_the_gift_of_its_round(razor):
    razor.next_round()
    razor.player.does("end_gift:Razor Claws")
    claws(razor, "Brenna", fight=1, round=1)
    placed = razor.storyteller.does("insert_late", request=razor.chronicle.waiting.get().uuid)
    assert (razor.marks("Brenna"), attacker(placed)) == ("AAA", str(razor.find("Ash").uuid))


def test_hits_on_one_target_are_counted_on_her_phone(fight):
    for target in ("Brenna", "Marta", "Brenna"):
        fight.storyteller.does("hit", target, preset="Fist", attacker=fight.find("Ash").uuid)
    assert "Entered: your hits on Brenna (2 times), Marta." in fight.player.sheet
