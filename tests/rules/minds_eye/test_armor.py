import pytest

from rules import Refusal
from rules.commands import EditSheet
from rules.minds_eye import MINDS_EYE
from rules.minds_eye.armor import PutBackOn, RefillArmor, RemoveArmor, WearArmor
from rules.minds_eye.armor_list import ARMOR
from rules.minds_eye.extra_levels import AddLevels, EndLevels
from rules.minds_eye.traits import Refresh
from tests.rules.minds_eye.table import garou


def left(fighter):
    return {item.name: item.left for item in fighter.board.armor}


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
    with pytest.raises(Refusal, match="is not wearing Clothing"):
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


def test_the_listed_armor_is_clothing():
    assert {item["layer"] for item in ARMOR.defaults} == {"clothing"}
    assert {item["name"]: item["rating"] for item in ARMOR.defaults} == {
        "Leather": 1,
        "Ballistic vest": 2,
        "Chain": 2,
        "Reinforced vest": 3,
        "Riot suit": 3,
        "Plate": 3,
    }


@pytest.mark.parametrize("refill", [RefillArmor(), Refresh(armor=True)])
def test_armor_on_her_sheet_is_worn_and_keeps_its_dents_until_refilled(refill):
    ash = garou(armor=("plate",)).hit("AA")
    assert (left(ash), ash.marks) == ({"plate": 1}, "")
    assert ash.hit("AA").marks == "A"
    assert left(ash.do(refill)) == {"plate": 3}


def test_an_equal_item_does_not_step_in_when_the_first_is_spent():
    for ash in (
        garou(armor=("Chain", "Ballistic vest")),
        garou(armor=("Chain",)).do(WearArmor("clothing", 2)),
    ):
        assert ash.hit("AA").hit("A").marks == "A"


def test_armor_made_for_her_has_its_own_figures():
    ash = garou(armor=("Plate (1)", "Spirit shield (2, barrier)")).hit("AA")
    assert left(ash) == {"Plate": 1, "Spirit shield": 0}


@pytest.mark.parametrize(
    ("line", "reason"), [("Mail (2, shiny)", "“shiny” is unclear"), ("Mail (21)", "from 1 to 20")]
)
def test_figures_that_make_no_sense_are_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        garou(armor=(line,))


def test_armor_with_no_figures_stops_nothing_and_her_sheet_says_so():
    ash = garou(armor=("Bone mail",)).hit("A")
    assert ash.marks == "A"
    assert ("Armor with no rating", "Bone mail") in MINDS_EYE.sheets.details(ash.state, ash.house)


@pytest.mark.parametrize("name", ["Bone mail", "Leather"])
def test_a_refill_keeps_what_a_storyteller_put_on_under_a_name_from_the_sheet(name):
    ash = garou(armor=(name,)).do(WearArmor("clothing", 2, name)).hit("A").do(RefillArmor())
    assert left(ash) == {name: 2}


def test_armor_from_her_sheet_stays_off_until_it_is_put_back_on():
    ash = garou(armor=("Chain",)).do(RemoveArmor("Chain"), Refresh(armor=True)).hit("A")
    assert (left(ash), ash.marks) == ({}, "A")
    assert left(ash.do(PutBackOn())) == {"Chain": 2}
    with pytest.raises(Refusal, match="armor is off"):
        ash.do(PutBackOn())


@pytest.mark.parametrize(
    ("armor", "after"),
    [
        (["Chain", "Leather"], {"Chain": 1, "Leather": 1}),
        (["Chain (4)"], {"Chain": 4}),
        (None, {}),
    ],
)
def test_an_edit_keeps_the_dents_of_an_item_whose_line_is_unchanged(armor, after):
    assert left(garou(armor=("Chain",)).hit("A").do(EditSheet({"armor": armor}))) == after


def test_armor_follows_the_chronicles_list_whenever_it_is_whole():
    def chain(rating):
        return [{"name": "Chain", "layer": "clothing", "rating": rating}]

    ash = garou(armor=("Chain", "Plate")).under(armor=chain(5))
    assert left(ash) == {"Chain": 5}
    assert left(ash.hit("A").under(armor=chain(1))) == {"Chain": 4}
    assert left(ash.do(RefillArmor())) == {"Chain": 1}
