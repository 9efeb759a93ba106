"""Gnosis, and Gifts that are paid for, take effect and end by themselves."""

from dataclasses import replace

import pytest
from rules.minds_eye.gift_list import GIFTS

from rules import Refusal
from rules.commands import DAY, EndFight, EndNight, JoinScene, LeaveScene
from rules.minds_eye import MINDS_EYE, Hit
from rules.minds_eye.downtime import Downtime
from rules.minds_eye.extra_levels import AddLevels, EndLevels
from rules.minds_eye.gifts import EndGift, UseGift
from rules.minds_eye.rulings import AddCondition
from rules.minds_eye.traits import Refresh
from rules.parts.pools import Regain, Spend, left
from rules.parts.preparing import prepare
from tests.rules.minds_eye.table import garou, seven

SCENE_ENDS = LeaveScene(scene_ended=True)


def suggested(name, **more):
    (item,) = (each for each in GIFTS.defaults if each["source"] == name)
    return UseGift(**{key: value for key, value in item.items() if key != "on"}, **more)


def gnosis(fighter):
    return left(fighter.state, "gnosis")


def running(fighter):
    return [gift.name for gift in fighter.state.running]


def test_gnosis_is_spent_regained_and_refreshed_like_rage():
    ash = garou(gnosis=3).do(Spend("gnosis", 3))
    with pytest.raises(Refusal, match="No Gnosis left"):
        ash.do(Spend("gnosis"))
    assert gnosis(ash.do(Regain("gnosis"))) == 1
    assert gnosis(ash.do(Refresh())) == 3


@pytest.mark.parametrize("pool", ["rage", "gnosis", "willpower"])
def test_any_pool_may_stand_above_its_rating(pool):
    ash = garou(**{pool: 3}).do(Regain(pool, 2, anyway=True), Refresh())
    assert left(ash.state, pool) == 5


def test_mothers_touch_twice_with_one_gnosis():
    ash, friend = garou(gnosis=1), garou("LLA")
    paying, receiving = prepare(
        MINDS_EYE, suggested("Mother’s Touch", healer="ash"), ["friend"], lambda _: garou().state
    ).values()
    assert (gnosis(ash.do(paying)), friend.do(receiving).marks) == (0, "LL")
    with pytest.raises(Refusal, match="No Gnosis left"):
        ash.do(paying)


def test_a_blank_pool_can_always_pay():
    assert "Spends 1 Gnosis (untracked)." in garou().do(suggested("Luna’s Armor")).working


def test_a_cost_may_be_in_several_pools():
    ash = garou(gnosis=4).do(UseGift("Dear", rage=1, gnosis=2, willpower=3))
    assert (ash.state.rage, gnosis(ash), ash.state.willpower, running(ash)) == (3, 2, 0, [])
    assert ash.working.startswith("Uses Dear.")


def test_lunas_armor_ends_with_the_scene_and_four_marks_are_then_bruised():
    ash = garou(gnosis=1, form="homid").do(suggested("Luna’s Armor")).hit("LLLL")
    assert (ash.board.headline, len(ash.state.boxes), gnosis(ash)) == ("Healthy", 11, 0)
    ash.do(SCENE_ENDS)
    assert (ash.marks, ash.board.headline, len(ash.state.boxes)) == ("LLLL", "Bruised", 9)


def test_resist_pain_lifts_the_penalties_for_the_scene():
    ash = seven("AAAAAA").do(suggested("Resist Pain")).rounds(3)
    assert (ash.declares, ash.board.penalty, ash.state.willpower) == (15, "", 2)
    assert ash.do(SCENE_ENDS).board.penalty == "loses ties"


def test_razor_claws_adds_one_to_claws_and_nothing_to_a_sword():
    ash = garou().do(suggested("Razor Claws"))
    claws, sword = Hit(aggravated=2, natural=True), Hit(lethal=2)
    assert ash.state.rage == 3
    assert garou().do(claws.dealt_by(ash.state)).marks == "AAA"
    assert garou().do(sword.dealt_by(ash.state)).marks == "LL"
    assert garou().do(claws.dealt_by(garou().state)).marks == "AA"


def test_spirit_of_the_fray_is_free_and_acts_first_from_the_next_round():
    ash = seven(gnosis=2).do(suggested("Spirit of the Fray"))
    assert (ash.turn.first, ash.state.rage, gnosis(ash)) == (False, 5, 2)
    assert ash.rounds().turn.first
    assert not ash.do(EndGift("Spirit of the Fray")).rounds().turn.first


def test_using_a_gift_twice_renews_it_and_adds_nothing():
    gift = UseGift("All", lasts="rounds", rounds=2, healthy=2, armor=1, traits=2, claws=1, rage=1)
    ash = seven().do(gift).rounds().do(gift)
    assert (ash.declares, len(ash.state.boxes), ash.state.rage) == (17, 11, 3)
    assert [item.left for item in ash.state.armor] == [1]
    assert Hit(natural=True).dealt_by(ash.state).sharper == 1
    assert running(ash.rounds()) == ["All"]
    assert running(ash.rounds()) == []


@pytest.mark.parametrize(
    ("lasts", "outlives"), [("rounds", 0), ("scene", 2), ("night", 3), ("ended", 5)]
)
def test_a_gift_ends_by_itself_with_all_that_it_gave(lasts, outlives):
    ash = seven().do(UseGift("Glow", lasts=lasts, healthy=1, armor=2, traits=1, condition="Lit"))
    ash.do(JoinScene("quarry", True))
    events = [ash.rounds, *(lambda c=c: ash.do(c) for c in (EndFight(), SCENE_ENDS, EndNight()))]
    events.append(lambda: ash.do(Downtime(DAY)))
    for number, happen in enumerate(events):
        state = happen().state
        held = [state.running, state.gifts, state.armor, state.has("lit"), ash.declares == 16]
        assert [bool(each) for each in held] == [number < outlives] * 5


def test_a_running_gift_shows_what_is_left():
    ash = garou().do(UseGift("Blur", lasts="rounds", rounds=3), suggested("Razor Claws"))
    shown = {tag.text: tag.until for tag in ash.phone.tags}
    assert shown["Razor Claws"] == "for the scene"
    assert shown["Blur"] != {tag.text: tag.until for tag in ash.rounds().phone.tags}["Blur"]


def test_a_gifts_armor_takes_damage():
    assert garou().do(UseGift("Hide", lasts="scene", armor=2)).hit("LLL").marks == "L"


def test_a_gift_for_the_scene_moves_with_her_and_does_not_reach_a_new_one():
    claws = suggested("Razor Claws")
    assert running(garou().do(claws, JoinScene("caern", moved=True))) == ["Razor Claws"]
    assert running(garou().do(claws, LeaveScene(), JoinScene("caern"))) == []
    assert running(garou().do(SCENE_ENDS, claws, JoinScene("caern"))) == ["Razor Claws"]


def test_whoever_cannot_act_cannot_use_a_gift_but_can_receive_one():
    ash, armor = garou().do(AddCondition("staggered")), suggested("Luna’s Armor")
    with pytest.raises(Refusal, match="staggered"):
        ash.do(armor)
    assert running(ash.do(replace(armor, healer="bren", pays=False))) == ["Luna’s Armor"]


def test_levels_added_by_hand_last_until_ended_and_only_the_best_counts():
    ash = garou().do(AddLevels("Skin", 3), suggested("Luna’s Armor"))
    assert len(ash.state.boxes) == 12
    assert len(ash.do(SCENE_ENDS, EndNight(), Downtime(DAY)).state.boxes) == 12


def test_ending_a_gifts_levels_ends_the_gift():
    ash = garou().do(suggested("Luna’s Armor")).hit("AAA").do(EndLevels("Luna’s Armor", True))
    assert (running(ash), ash.marks) == ([], "A")


def test_a_running_gift_is_shown_ahead_of_regeneration():
    ash = garou("L", form="crinos").do(suggested("Razor Claws"))
    assert [tag.text for tag in ash.board.tags] == ["Razor Claws", "regenerating"]


def test_between_fights_a_gift_of_some_rounds_counts_down_in_game_time():
    ash = garou().do(UseGift("Might", lasts="rounds", rounds=30, traits=2))
    assert [tag.seconds for tag in ash.phone.tags] == [None]
    ash.do(EndFight()).wait(10)
    assert [(tag.seconds, tag.then) for tag in ash.phone.tags] == [(30 * 6 - 10, "loses Might")]
    assert ash.wait(169).state.running
    assert not ash.wait(1).state.running
