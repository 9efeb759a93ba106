"""Gnosis, and Gifts that are paid for, take effect and end by themselves."""

from dataclasses import replace

import pytest

from rules import Refusal
from rules.commands import DAY, EndFight, EndNight, JoinScene, LeaveScene
from rules.core.powers import ALREADY_RUNNING
from rules.minds_eye import Heal, Hit
from rules.minds_eye.conditions import Frenzy
from rules.minds_eye.downtime import Downtime
from rules.minds_eye.extra_levels import AddLevels, EndLevels
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.rulings import AddCondition
from rules.minds_eye.running_gifts import EndGift
from rules.minds_eye.traits import Refresh
from rules.parts.pools import Regain, Spend
from rules.parts.turns import BuyAction
from tests.rules.minds_eye.table import garou, kinfolk, seven, shipped, vampire

SCENE_ENDS = LeaveScene(scene_ended=True)


def test_gnosis_is_spent_regained_and_refreshed_like_rage():
    ash = garou(gnosis=3).do(Spend("gnosis", 3))
    with pytest.raises(Refusal, match="No Gnosis left"):
        ash.do(Spend("gnosis"))
    assert ash.do(Regain("gnosis")).left("gnosis") == 1
    assert ash.do(Refresh()).left("gnosis") == 3


@pytest.mark.parametrize("pool", ["rage", "gnosis", "willpower"])
def test_any_pool_may_stand_above_its_rating(pool):
    ash = garou(**{pool: 3}).do(Regain(pool, 2, anyway=True), Refresh())
    assert ash.left(pool) == 5


def test_a_blank_pool_can_always_pay():
    assert "Spends 1 Gnosis (untracked)." in garou().do(shipped("Luna’s Armor")).working


def test_a_cost_may_be_in_several_pools():
    ash = garou(gnosis=4).do(UseGift("Dear", rage=1, gnosis=2, willpower=3))
    assert (ash.state.rage, ash.left("gnosis"), ash.state.willpower, ash.running) == (3, 2, 0, [])
    assert ash.working.startswith("Uses Dear.")


def test_resist_pain_lifts_the_penalties_for_the_scene():
    ash = seven("AAAAAA").do(shipped("Resist Pain")).rounds(3)
    assert (ash.declares, ash.board.penalty, ash.state.willpower) == (15, "", 2)
    assert ash.do(SCENE_ENDS).board.penalty == "loses ties"


def test_razor_claws_adds_one_to_claws_and_nothing_to_a_sword():
    ash = garou().do(shipped("Razor Claws"))
    claws, sword = Hit(aggravated=2, natural=True), Hit(lethal=2)
    assert ash.state.rage == 3
    assert garou().do(claws.dealt_by(ash.state)).marks == "AAA"
    assert garou().do(sword.dealt_by(ash.state)).marks == "LL"
    assert garou().do(claws.dealt_by(garou().state)).marks == "AA"


def test_using_a_gift_twice_renews_it_and_adds_nothing():
    gift = UseGift("All", lasts="rounds", rounds=2, healthy=2, armor=1, traits=2, claws=1, rage=1)
    ash = seven().do(gift).rounds().do(gift)
    assert (ash.declares, len(ash.state.boxes), ash.state.rage) == (17, 11, 3)
    assert [item.left for item in ash.state.armor] == [1]
    assert Hit(natural=True).dealt_by(ash.state).sharper == 1
    assert ash.rounds().running == ["All"]
    assert ash.rounds().running == []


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
    ash = garou().do(UseGift("Blur", lasts="rounds", rounds=3), shipped("Razor Claws"))
    shown = {tag.text: tag.until for tag in ash.phone.tags}
    assert shown["Razor Claws"] == "for the scene"
    assert shown["Blur"] != {tag.text: tag.until for tag in ash.rounds().phone.tags}["Blur"]


def test_a_gifts_armor_takes_damage():
    assert garou().do(UseGift("Hide", lasts="scene", armor=2)).hit("LLL").marks == "L"


def test_a_gift_for_the_scene_moves_with_her_and_does_not_reach_a_new_one():
    claws = shipped("Razor Claws")
    assert garou().do(claws, JoinScene("caern", moved=True)).running == ["Razor Claws"]
    assert garou().do(claws, LeaveScene(), JoinScene("caern")).running == []
    assert garou().do(SCENE_ENDS, claws, JoinScene("caern")).running == ["Razor Claws"]


def test_whoever_cannot_act_cannot_use_a_gift_but_can_receive_one():
    ash, armor = garou().do(AddCondition("staggered")), shipped("Luna’s Armor")
    with pytest.raises(Refusal, match="staggered"):
        ash.do(armor)
    assert ash.do(replace(armor, healer="bren", pays=False)).running == ["Luna’s Armor"]


def test_levels_added_by_hand_last_until_ended_and_only_the_best_counts():
    ash = garou().do(AddLevels("Skin", 3), shipped("Luna’s Armor"))
    assert len(ash.state.boxes) == 12
    assert len(ash.do(SCENE_ENDS, EndNight(), Downtime(DAY)).state.boxes) == 12


def test_ending_a_gifts_levels_ends_the_gift():
    ash = garou().do(shipped("Luna’s Armor", x=1)).hit("AAA").do(EndLevels("Luna’s Armor", True))
    assert (ash.running, ash.marks) == ([], "A")


def test_a_running_gift_is_shown_ahead_of_regeneration():
    ash = garou("L", form="crinos").do(shipped("Razor Claws"))
    assert [tag.text for tag in ash.board.tags] == ["Razor Claws", "regenerating"]


def test_between_fights_a_gift_of_some_rounds_counts_down_in_game_time():
    ash = garou().do(UseGift("Might", lasts="rounds", rounds=30, traits=2))
    assert [tag.seconds for tag in ash.phone.tags] == [None]
    ash.do(EndFight()).wait(10)
    assert [(tag.seconds, tag.then) for tag in ash.phone.tags] == [(30 * 6 - 10, "loses Might")]
    assert ash.wait(169).state.running
    assert not ash.wait(1).state.running


def test_a_gift_that_acts_first_does_so_from_the_next_round():
    ash = seven().do(UseGift("Dash", lasts="ended", first=True))
    assert not ash.turn.first
    assert ash.rounds().turn.first
    assert not ash.do(EndGift("Dash")).rounds().turn.first


def test_a_gift_that_takes_a_turn_uses_her_action_only_where_turns_are_kept():
    ash = seven().do(shipped("Razor Claws"))
    assert ash.turn.actions_left == 0
    with pytest.raises(Refusal, match="No action is left"):
        ash.do(shipped("Luna’s Armor"))
    assert garou().do(shipped("Razor Claws"), shipped("Luna’s Armor")).running[1] == "Luna’s Armor"


def test_using_one_that_is_running_says_so_first_and_then_only_renews_it():
    ash = garou(gnosis=3).do(shipped("Luna’s Armor", renews=False))
    with pytest.raises(Refusal, match="running already") as refusal:
        ash.do(shipped("Luna’s Armor", renews=False))
    assert (refusal.value.code, ash.left("gnosis")) == (ALREADY_RUNNING, 2)
    ash.do(shipped("Luna’s Armor", x=3, renews=True))
    assert (ash.left("gnosis"), ash.state.boxes.count("Healthy")) == (1, 3)


def test_a_renewal_whose_test_is_lost_leaves_it_running():
    ash = garou().do(shipped("Luna’s Armor"), shipped("Luna’s Armor", result="lost"))
    assert (ash.running, ash.state.boxes.count("Healthy")) == (["Luna’s Armor"], 3)


@pytest.mark.parametrize(
    ("x", "reason"), [(3, "Only 2 Mental traits left"), (11, "from 0 to 10"), (-1, "from 0 to 10")]
)
def test_x_is_within_its_limit_and_what_she_can_pay(x, reason):
    with pytest.raises(Refusal, match=reason):
        garou(mental_traits=2).do(shipped("Luna’s Armor", x=x))


def test_x_makes_a_penalty_worse():
    ash, foe = garou(gnosis=1, mental_traits=3), seven()
    ash.does(shipped("Body Wrack", x=2, result="won"), foe)
    assert (foe.declares, ash.total("mental"), ash.left("gnosis")) == (15 - 3, 1, 0)


def test_x_adds_rounds_to_a_condition_that_stops_her_acting():
    ash, foe = garou(), seven()
    ash.does(shipped("Paralyzing Stare", x=1, result="won"), foe)
    assert [foe.turn.hindrance, foe.rounds().turn.hindrance] == ["frozen", "frozen"]
    assert (foe.rounds().turn.hindrance, foe.running) == ("", [])


def test_x_can_be_paid_in_a_pool():
    assert garou(gnosis=5).do(shipped("Persuasion", x=3)).left("gnosis") == 2


def test_a_lost_test_is_paid_for_and_does_nothing_to_its_target():
    ash, foe = garou(gnosis=2), seven()
    before = foe.state
    ash.does(shipped("Paralyzing Stare", result="lost"), foe)
    assert (ash.left("gnosis"), foe.state) == (1, before)


def test_several_targets_pay_several_times():
    ash, friends = garou(gnosis=3), [garou("AA"), garou("A")]
    ash.does(shipped("Mother’s Touch"), *friends)
    assert (ash.left("gnosis"), [each.marks for each in friends]) == (1, ["A", ""])


def test_a_gift_for_several_is_paid_for_once_and_its_damage_meets_armor():
    ash = garou(gnosis=3, social_traits=4)
    foes = [garou(), garou(armor=("Leather",))]
    ash.does(shipped("Scream of Gaia", x=2, result="won"), *foes)
    assert (ash.left("gnosis"), ash.total("social")) == (2, 2)
    assert [(each.marks, each.state.has("knocked down")) for each in foes] == [
        ("BBB", True),
        ("BB", True),
    ]


def test_no_armor_stops_a_wound_that_she_gives_herself():
    assert garou(armor=("Plate",)).do(shipped("Primal Anger", x=2)).marks == "AA"


def test_a_gift_reaches_only_those_whom_it_is_for():
    with pytest.raises(Refusal, match="used on someone else"):
        garou("L").do(shipped("Mother’s Touch"))
    with pytest.raises(Refusal, match="only on oneself"):
        garou().does(shipped("Resist Pain"), garou())


def test_one_used_on_someone_off_the_board_is_only_paid_for():
    ash = garou("L", gnosis=2).do(shipped("Mother’s Touch", on_nobody=True))
    assert (ash.left("gnosis"), ash.marks) == (1, "L")


def test_a_gift_may_cost_traits():
    her = vampire(social_traits=("Charming",)).do(shipped("Awe"))
    assert (her.total("social"), her.retests) == (0, {"Awe": None})
    with pytest.raises(Refusal, match="No Social trait left"):
        her.do(shipped("Awe"))


@pytest.mark.parametrize(
    ("counts_in", "totals"), [("physical", [6, 4, 4]), ("mental", [4, 4, 6]), ("all", [6, 6, 6])]
)
def test_a_gifts_traits_count_in_its_category(counts_in, totals):
    kin = kinfolk(trait_count=4, social_traits=4, mental_traits=4)
    kin.do(UseGift("Boon", lasts="scene", traits=2, traits_in=counts_in))
    assert list(map(kin.total, ("declare", "social", "mental"))) == totals


def test_a_gifts_extra_actions_come_each_round_besides_those_that_rage_buys():
    haste = UseGift("Haste", lasts="rounds", rounds=2, extra_actions=1)
    ash = seven().do(haste, haste, *[BuyAction()] * 3)
    assert [ash.turn.extras, ash.rounds().turn.extras, ash.rounds().turn.extras] == [4, 1, 0]


def test_a_gift_used_in_a_frenzy_gets_a_warning_by_either_button():
    ash, friend = garou(known_gifts=("Mother's Touch",)), garou("AAAA")
    buttons = shipped("Mother’s Touch"), Heal(1, "Mother’s Touch", gnosis=1, on="another")
    assert not any("Warning" in ash.does(each, friend).working for each in buttons)
    ash.do(Frenzy())
    assert all("Warning: used in a frenzy" in ash.does(each, friend).working for each in buttons)


def test_what_scarbook_does_not_apply_shows_as_its_reminder():
    gift = shipped("Speed of Thought")
    ash = garou().do(gift)
    for shown in (ash.phone, ash.board):
        assert [(tag.text, tag.reminder) for tag in shown.tags] == [(gift.source, gift.reminder)]
