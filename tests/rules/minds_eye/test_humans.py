import pytest

from rules.commands import EndFight, JoinScene, LeaveScene
from rules.minds_eye import PainTest, RageHeal
from rules.minds_eye.armor import WearArmor
from rules.minds_eye.downtime import Downtime
from tests.rules.minds_eye.table import garou, kinfolk, other


def test_lethal_adds_one_and_a_lost_test_staggers_to_the_end_of_the_next_round():
    marta = kinfolk().hit("LL").do(PainTest(lost=True))
    assert marta.marks == "LLL"
    assert marta.rounds(1).state.has("staggered")
    assert not marta.rounds(1).state.has("staggered")


def test_aggravated_adds_two_and_a_lost_test_shocks_until_the_scene_ends():
    marta = kinfolk().hit("AA").do(PainTest(lost=True))
    assert marta.marks == "AAAA"
    assert marta.do(EndFight()).wait(3600).state.has("in shock")
    assert not marta.do(LeaveScene(scene_ended=True)).state.has("in shock")


def test_a_won_test_brings_nothing():
    assert kinfolk().hit("A").do(PainTest(lost=False)).state.conditions == ()


def test_bashing_brings_no_extra_and_no_test():
    marta = kinfolk().hit("BB")
    assert (marta.marks, marta.asked) == ("BB", [])


def test_a_mixed_hit_adds_only_for_the_worst_type():
    assert kinfolk().hit("ALB").marks == "AAALB"


def test_armor_that_stops_it_all_spares_the_extra_and_the_test():
    marta = kinfolk().do(WearArmor("clothing", 2)).hit("LL")
    assert (marta.marks, marta.state.armor[0].left, marta.asked) == ("", 0, [])


def test_what_gets_through_armor_brings_the_extra_and_the_test():
    marta = kinfolk().do(WearArmor("clothing", 1)).hit("LL")
    assert (marta.marks, marta.asked) == ("LL", ["pain_test"])


def test_the_extra_goes_by_the_worst_type_that_got_through():
    assert kinfolk().do(WearArmor("clothing", 1)).hit("AL").marks == "LL"


def test_house_rule_extra_before_armor():
    marta = kinfolk(house={"human_extra": "before"}).do(WearArmor("clothing", 2)).hit("LL")
    assert (marta.marks, marta.asked) == ("L", ["pain_test"])


def test_a_human_falls_with_no_offer_and_never_heals_by_herself():
    marta = kinfolk().hit("BBBBBBBB")
    assert (marta.state.unconscious, marta.asked) == (True, [])
    assert marta.wait(30 * 86400).marks == "BBBBBBBB"


def test_her_sheet_reminds_her_that_she_cannot_soak():
    assert "cannot soak" in kinfolk().phone.reminders[0]


def test_another_creature_can_have_human_biology():
    assert other(human_biology=True).hit("L").marks == "LL"


def test_a_test_lost_after_its_scene_ended_does_not_reach_the_next():
    marta = kinfolk().hit("A").do(LeaveScene(scene_ended=True), PainTest(lost=True))
    assert not marta.do(JoinScene("caern")).state.has("in shock")


def test_stepping_out_of_the_scene_and_back_cures_nothing():
    marta = kinfolk().hit("A").do(PainTest(lost=True), LeaveScene(), JoinScene("quarry"))
    assert marta.state.has("in shock")


@pytest.mark.parametrize("later", [JoinScene("caern"), Downtime(86400)])
def test_a_test_that_was_never_entered_lapses(later):
    marta = kinfolk().hit("A").do(LeaveScene(scene_ended=True))
    assert marta.asked == ["pain_test"]
    assert marta.do(later).asked == []
    assert "expires" in marta.working


def test_shock_does_not_outlast_downtime():
    marta = kinfolk().hit("A").do(LeaveScene(scene_ended=True), PainTest(lost=True))
    assert not marta.do(Downtime(86400)).state.has("in shock")


def test_a_scar_chop_outlasts_downtime_though_its_frenzy_test_does_not():
    ash = garou().hit("AAAAAAAA").do(RageHeal(), LeaveScene(scene_ended=True), Downtime(86400))
    assert ash.asked == ["rage_heal_scar"]


def test_an_unconscious_human_is_asked_no_test():
    marta = kinfolk().hit("B" * 8)
    assert (marta.state.unconscious, marta.hit("L").asked) == (True, [])
    assert kinfolk().hit("L" * 7).asked == []


def test_a_test_that_is_still_open_lapses_as_she_falls():
    marta = kinfolk().hit("LL")
    assert marta.asked == ["pain_test"]
    assert marta.hit("BBBBB").asked == []
