"""Her place, her extra actions, and what takes an action."""

import pytest

from rules import Refusal
from rules.commands import EndFight, PassTime, StartFight
from rules.minds_eye import ConfirmDeath, Shift
from rules.minds_eye.rulings import AddCondition
from rules.minds_eye.traits import LoseTrait
from rules.parts.fate import ProposeDeath
from rules.parts.pools import Spend
from rules.parts.turns import BuyAction, TypePlace
from tests.rules.minds_eye.table import garou, kinfolk, seven


def test_a_shift_without_rage_takes_her_action():
    ash = seven(form="homid").do(Shift("crinos"))
    assert (ash.turn.actions_left, ash.state.rage) == (0, 5)
    with pytest.raises(Refusal, match="No action is left"):
        ash.do(Shift("lupus"))
    assert ash.do(BuyAction(), Shift("lupus")).state.form == "lupus"


@pytest.mark.parametrize("with_rage", [False, True])
def test_the_form_that_she_is_in_costs_nothing(with_rage):
    ash = seven().do(Shift("crinos", with_rage))
    assert (ash.turn.actions_left, ash.state.rage) == (1, 5)


@pytest.mark.parametrize(
    ("house", "sheet", "most"),
    [
        ({"extras_limit": "rage"}, {}, 2),
        ({"extras_limit": "number", "most_extras": 1}, {}, 1),
        ({"extras_limit": "none"}, {}, 5),
        ({}, {"trait_count": None}, 5),
        ({}, {"trait_count": 8}, 4),
    ],
)
def test_the_most_extra_actions(house, sheet, most):
    ash = seven(house=house, **sheet).do(*[BuyAction()] * most)
    with pytest.raises(Refusal, match="No Rage left" if most == 5 else f"is {most}"):
        ash.do(BuyAction())


def test_lost_traits_do_not_lower_the_limit():
    assert seven().do(*[LoseTrait()] * 4, *[BuyAction()] * 3).turn.extras == 3


def test_unused_extra_actions_end_with_the_round_and_the_rage_stays_spent():
    ash = seven().do(BuyAction(), BuyAction()).wait(2)
    assert ash.turn.actions_left == 3
    assert (ash.rounds().turn.actions_left, ash.state.rage) == (1, 3)
    assert ash.do(BuyAction(), PassTime(6, new_round=True)).turn.actions_left == 1


@pytest.mark.parametrize(("place_by", "place"), [("permanent", 15), ("unspent", 13), ("typed", 0)])
def test_what_a_place_is_counted_from(place_by, place):
    ash = seven(house={"place_by": place_by}).do(LoseTrait(), LoseTrait())
    assert ash.rounds().turn.place == place


def test_a_typed_place_stands_until_the_fight_ends():
    ash = seven().do(TypePlace(30)).rounds(2)
    assert ash.turn.typed == 30
    assert ash.do(EndFight(), StartFight()).turn.typed is None


def test_there_is_no_turn_outside_a_fight_or_with_turns_off():
    for ash in (garou(), seven(in_fight=False), seven().do(EndFight())):
        assert ash.do(Shift("lupus"), Shift("hispo")).turn is None
        with pytest.raises(Refusal, match="in a fight, with turns on"):
            ash.do(BuyAction())


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        ([AddCondition("unconscious")], "unconscious"),
        ([AddCondition("staggered")], "staggered"),
        ([AddCondition("shock")], "in shock"),
        ([ProposeDeath(), ConfirmDeath()], "dead"),
    ],
)
def test_whoever_cannot_act_has_the_reason_and_buys_nothing(commands, reason):
    ash = seven().do(*commands)
    assert ash.turn.hindrance == reason
    with pytest.raises(Refusal, match=reason):
        ash.do(BuyAction())


def test_with_a_rage_heal_offer_open_she_keeps_her_turn():
    ash = seven().hit("A" * 8)
    assert (ash.asked, ash.turn.hindrance) == (["rage_heal"], "")
    assert ash.declines().turn.hindrance == "unconscious"


def test_rage_and_gnosis_in_one_round_are_allowed_with_a_warning():
    ash = seven(gnosis=3).do(BuyAction())
    assert "Warning" not in ash.working
    assert "Warning: Rage and Gnosis" in ash.do(Spend("gnosis")).working
    assert "Warning" not in ash.rounds().do(Spend("gnosis")).working


def test_a_humans_place_is_her_traits_alone():
    assert kinfolk(trait_count=5, house={"turns": True, "homid_traits": 2}).turn.place == 5
