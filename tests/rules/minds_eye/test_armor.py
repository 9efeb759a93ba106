import pytest

from rules import Refusal
from rules.commands import EditSheet
from rules.minds_eye.armor import RefillArmor, RemoveArmor, WearArmor
from rules.minds_eye.extra_levels import AddLevels, EndLevels
from tests.rules.minds_eye.table import garou


def left(fighter):
    return {item.name: item.left for item in fighter.state.armor}


def test_barrier_then_clothing_then_the_track():
    ash = garou(extra_healthy=1).do(WearArmor("clothing", 2), WearArmor("barrier", 1)).hit("LLLLL")
    assert (left(ash), ash.marks) == ({"Barrier": 0, "Clothing": 0}, "LL")
    assert ash.state.boxes.count("Healthy") == 3


def test_barrier_takes_it_first():
    ash = garou().do(WearArmor("clothing", 2), WearArmor("barrier", 2)).hit("L")
    assert left(ash) == {"Barrier": 1, "Clothing": 2}


def test_only_the_best_of_a_layer_counts_and_no_other_steps_in():
    ash = garou().do(WearArmor("clothing", 1, "Jacket"), WearArmor("clothing", 2, "Vest"))
    assert (ash.hit("LL").hit("L").marks, left(ash)) == ("L", {"Jacket": 1, "Vest": 0})


def test_house_rule_best_single_item():
    ash = garou(house={"armor": "single"}).do(WearArmor("barrier", 1), WearArmor("clothing", 2))
    assert (ash.hit("LLL").marks, left(ash)) == ("L", {"Barrier": 1, "Clothing": 0})


def test_armor_stops_silver_too():
    assert garou().do(WearArmor("clothing", 1)).hit("LL", silver=True).marks == "A"


def test_a_hit_can_ignore_armor():
    ash = garou().do(WearArmor("clothing", 2)).hit("L", ignores_armor=True)
    assert (ash.marks, left(ash)) == ("L", {"Clothing": 2})


def test_armor_is_refilled_and_taken_off():
    ash = garou().do(WearArmor("clothing", 2)).hit("LL").do(RefillArmor())
    assert left(ash) == {"Clothing": 2}
    assert left(ash.do(RemoveArmor("Clothing"))) == {}
    with pytest.raises(Refusal, match="Not wearing Clothing"):
        ash.do(RemoveArmor("Clothing"))


def test_permanent_levels_add_to_the_best_gift():
    ash = garou(extra_healthy=1).do(AddLevels("Bear", 2), AddLevels("Troll Skin", 3))
    assert ash.state.boxes.count("Healthy") == 6
    assert ash.do(EndLevels("Troll Skin")).state.boxes.count("Healthy") == 5


def test_marks_slide_down_when_a_gift_ends_and_she_may_fall():
    ash = garou().do(AddLevels("Bear", 3)).hit("B").hit("L" * 8).do(EndLevels("Bear"))
    assert (ash.marks, ash.asked) == ("LLLLLLLL", ["rage_heal"])
    assert "1 bashing turned lethal" in ash.working


def test_the_storyteller_can_drop_the_marks_that_the_gift_held():
    ash = garou().do(AddLevels("Bear", 2)).hit("AALB").do(EndLevels("Bear", drop_marks=True))
    assert ash.marks == "LB"
    assert "2 aggravated" in ash.working


def test_gaining_boxes_lifts_her_out_of_incapacitated():
    ash = garou("LLLLLLLL").declines().do(AddLevels("Bear", 1))
    assert (ash.marks, ash.state.level, ash.state.unconscious) == ("LLLLLLLL", "Wounded", False)


def test_a_shorter_track_accounts_for_the_marks_that_it_drops():
    short = ["Healthy", "Bruised", "Wounded", "Incapacitated", "Mortally Wounded"]
    ash = garou("LLLLLLL").do(EditSheet({"track": short}))
    assert (ash.marks, ash.state.dying) == ("LLLLL", 2)
    assert "2 past the track" in ash.working


def test_a_worse_second_use_of_a_gift_changes_nothing():
    assert garou().do(AddLevels("Bear", 3), AddLevels("Bear", 1)).state.boxes.count("Healthy") == 5


def test_worse_armor_with_no_name_does_not_replace_the_better():
    assert garou().do(WearArmor("clothing", 3), WearArmor("clothing", 1)).hit("LLL").marks == ""


def test_dropping_a_gifts_marks_keeps_the_day_that_a_lower_one_has_had():
    ash = garou().do(AddLevels("Bear", 1)).hit("AAA").wait(20 * 3600)
    assert ash.do(EndLevels("Bear", drop_marks=True)).wait(4 * 3600).marks == "A"
