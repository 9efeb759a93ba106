"""The worked examples of the sheet, turns, Gifts and vampires, in order.

Ash is a Homid-breed Garou with 7 Physical traits and Rage 5, in Crinos, under the defaults.
"""

import pytest

from rules import Refusal
from rules.commands import LeaveScene, StartFight
from rules.minds_eye import RageHeal, Shift
from rules.minds_eye.conditions import Frenzy, IgnorePain
from rules.minds_eye.declaring import Wield
from rules.minds_eye.house import BY_THE_BOOK
from rules.minds_eye.rulings import AddCondition
from rules.minds_eye.traits import LoseTrait, RefreshCategory
from rules.minds_eye.vampire.celerity import UseCelerity
from rules.minds_eye.vampire.healing import HealWithBlood
from rules.parts.turn_order import Entrant, Order
from rules.parts.turns import BuyAction, LineUp
from tests.rules.minds_eye.table import SEVEN_NAMED, seven, shipped, vampire

SWORD = Wield("Sword", 3, "Melee")


def ash_at(marks="", **sheet):
    """None of her own traits is a Stamina trait."""
    return seven(marks, physical_traits=SEVEN_NAMED, trait_count=None, **sheet)


def totals_in(fighter, *forms):
    return [fighter.do(Shift(form, free=True)).declares for form in forms]


def played(cast):
    """Who acts in the round, in order."""
    turns, names = {name: each.turn for name, each in cast.items()}, []
    for _ in range(20):
        order = Order(Entrant(name, turn) for name, turn in turns.items())
        if order.up:
            names.append("+".join(each.id for each in order.up.acting))
            turns |= order.end(order.up)
    return names


def ash_bren_and_cy():
    return {
        "Ash": ash_at().do(BuyAction(), BuyAction()),
        "Bren": seven(trait_count=4).do(BuyAction()),
        "Cy": seven(trait_count=9, form="homid"),
    }


def in_turns(**sheet):
    return vampire(house={"turns": True}, **sheet).do(LineUp())


def test_shifting_through_the_forms():
    forms = "glabro", "crinos", "hispo", "lupus"
    assert totals_in(ash_at(form="homid"), *forms) == [11, 15, 15, 12]


def test_crinos_with_a_sword_in_hand():
    ash = ash_at().do(SWORD).rounds()
    assert (ash.declares, ash.turn.place) == (18, 15)


def test_bruised_with_a_trait_lost():
    ash = ash_at("AAA").do(SWORD, LoseTrait()).rounds()
    assert (ash.declares, ash.turn.place) == (16, 15)


def test_ignoring_pain():
    ash = ash_at("AAA").do(SWORD, LoseTrait(), IgnorePain())
    assert [ash.declares, ash.rounds().declares] == [17, 16]


def test_losing_the_forms_brawny():
    ash = ash_at().do(LoseTrait("Brawny"))
    assert totals_in(ash, "homid", "glabro", "lupus", "crinos") == [7, 10, 12, 14]


def test_a_rage_heal_is_paid_with_a_trait_of_the_form():
    ash = ash_at().hit("L" * 8)
    assert ash.asked == ["rage_heal"]
    state = ash.do(RageHeal()).state
    assert (state.marks, state.traits_spent) == ("LL", ())
    assert state.form_traits_spent in [("Rugged",), ("Tireless",)]


def test_in_homid_she_has_no_offer_and_is_told_why():
    ash = ash_at(form="homid").hit("L" * 8)
    assert (ash.asked, ash.state.unconscious) == ([], True)
    assert "No Stamina trait left" in ash.phone.prompts[0].text


def test_refreshing_physical_twice_in_a_night():
    ash = ash_at(form="homid", willpower=3).do(*[LoseTrait()] * 3, RefreshCategory("physical"))
    assert (ash.declares, ash.state.willpower) == (7, 2)
    with pytest.raises(Refusal, match="already refreshed Physical traits tonight"):
        ash.do(LoseTrait(), RefreshCategory("physical"))


def test_wounded_she_frenzies():
    ash = ash_at("AAAAAA").do(Frenzy())
    assert (ash.board.headline, ash.board.penalty, ash.declares) == ("Wounded", "", 15)


def test_one_rage_to_shift():
    ash = ash_at(form="homid").do(Shift("crinos", with_rage=True))
    assert (ash.state.form, ash.state.rage, ash.turn.actions_left) == ("crinos", 4, 1)
    assert [ash.turn.place, ash.rounds().turn.place] == [7, 15]


def test_spirit_of_the_fray():
    ash = ash_at(known_gifts=("Spirit of the Fray",), in_fight=False).do(StartFight())
    assert (ash.turn.place, ash.running) == (25, [])


def test_a_fourth_extra_action():
    ash = ash_at().do(*[BuyAction()] * 3)
    with pytest.raises(Refusal, match="limit on extra actions is 3"):
        ash.do(BuyAction())
    assert ash.state.rage == 2


def test_a_round_with_extra_actions():
    cast = ash_bren_and_cy()
    assert [each.turn.place for each in cast.values()] == [15, 12, 9]
    assert played(cast) == ["Ash", "Bren", "Cy", "Ash", "Bren", "Ash"]


def test_bren_falls_before_her_turn():
    cast = ash_bren_and_cy()
    bren = cast["Bren"].hit("A" * 8).declines()
    assert played(cast) == ["Ash", "Cy", "Ash", "Ash"]
    assert bren.rounds().state.rage == 4


def test_the_first_of_three_minor_copies_falls_and_reverts():
    copies = {name: seven(trait_count=2, minor=True) for name in "123"}
    copies["1"].hit("A" * 8)
    assert [each.rounds().turn.place for each in copies.values()] == [2, 10, 10]
    entrants = [Entrant(name, each.turn, group="Dancer") for name, each in copies.items()]
    up = Order([Entrant("Cy", seven(trait_count=1).turn), *entrants]).up
    assert [each.id for each in up.acting] == ["2", "3"]


def test_mothers_touch_twice():
    ash, friend = ash_at(gnosis=1), ash_at("LLA")
    ash.does(shipped("Mother’s Touch"), friend)
    assert (friend.marks, ash.left("gnosis")) == ("LL", 0)
    with pytest.raises(Refusal, match="No Gnosis left"):
        ash.does(shipped("Mother’s Touch"), friend)
    assert friend.marks == "LL"


@pytest.mark.parametrize(("result", "more_boxes"), [("won", 3), ("lost", 0)])
def test_lunas_armor_with_two_mental_traits(result, more_boxes):
    ash = ash_at(gnosis=2, mental_traits=5).do(shipped("Luna’s Armor", x=2, result=result))
    assert ash.state.boxes.count("Healthy") == 2 + more_boxes
    assert (ash.left("gnosis"), ash.total("mental")) == (1, 3)


def test_lunas_armor_ends_with_the_scene():
    ash = ash_at(form="homid").do(shipped("Luna’s Armor", x=2, result="won")).hit("LLLL")
    assert ash.board.headline == "Healthy"
    ash.do(LeaveScene(scene_ended=True))
    assert (ash.marks, len(ash.state.boxes), ash.board.headline) == ("LLLL", 9, "Bruised")


def test_a_rage_heal_by_the_book():
    ash = ash_at("L" * 8, house=vars(BY_THE_BOOK)).do(RageHeal(test="won"))
    assert (ash.marks, ash.state.rage, ash.state.has("frenzy")) == ("LLLLLL", 4, True)
    assert (ash.scars, ash.asked) == ([("rage_heal", "ungraded")], [])


def test_bashing_on_a_vampire():
    her = vampire()
    assert [her.hit("BBB").marks, her.hit("B").marks] == ["B", "BB"]


def test_blood_twice_in_a_round():
    her = vampire("LBB", generation=12).do(HealWithBlood())
    assert her.marks == "L"
    with pytest.raises(Refusal, match="can spend at most 1 Blood in one round"):
        her.do(HealWithBlood())


def test_celerity_with_legerity():
    her = in_turns(generation=13, known_gifts=("Legerity",)).do(UseCelerity())
    assert (her.turn.extras, her.left("blood")) == (2, 10 - 1)


def test_celerity_twice_with_only_alacrity():
    her = in_turns(generation=8, known_gifts=("Alacrity",)).do(UseCelerity())
    with pytest.raises(Refusal, match="on already"):
        her.do(UseCelerity())
    assert (her.turn.extras, her.left("blood")) == (0, 15 - 1)


def test_torpor_and_then_final_death():
    her = vampire("L" * 8)
    assert her.hit("L").board.headline == "Torpor"
    assert her.hit("A").board.headline == "Final Death proposed"


def test_three_rounds_of_sunlight():
    her = vampire().do(AddCondition("sunlight"))
    assert [her.rounds().marks for _ in range(2)] == ["AAA", "AAAAAA"]
    her.rounds()
    assert (her.state.level, her.board.headline) == ("Incapacitated", "Final Death proposed")
