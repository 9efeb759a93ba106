"""Several on one, in one throw."""

import random
from dataclasses import replace

import pytest

from rules import Refusal
from rules.core.challenges import OVERBID
from rules.minds_eye import MINDS_EYE, Hit, break_tie
from rules.minds_eye.armor import WearArmor
from rules.minds_eye.challenge import Attacker, Challenge, Side
from rules.parts.preparing import prepare
from tests.rules.minds_eye.table import kinfolk, other, seven, shipped, vampire

CLAWS = Hit(aggravated=2, source="Claws", natural=True, retest="Brawl")
FIST = Hit(bashing=1, source="Fist", natural=True)
PISTOL = Hit(lethal=2, source="Pistol", traits=2, retest="Firearms")
DODGE = "abilities:Dodge"
AGAINST_THE_RULES = "against the rules"


def mob(defender, *lines, answer=None, **more):
    """Each line is a fighter, her result and perhaps her attack. They are named 1, 2 and so on."""
    cast = {str(number): line[0] for number, line in enumerate(lines, 1)}
    first, *rest = (
        Attacker(name, result, attacking=Side(*attack or [CLAWS]))
        for name, (_, result, *attack) in zip(cast, lines, strict=True)
    )
    choice = Challenge(**vars(first), mob=tuple(rest), defending=answer or Side(), **more)
    cast["foe"] = defender
    for name, part in prepare(MINDS_EYE, choice, ["foe"], lambda n: cast[n].state).items():
        cast[name].do(part)


def all_win(defender, *attacks):
    mob(defender, *((seven(), "won", attack) for attack in attacks))


def test_cy_dov_and_eve_win_tie_and_lose():
    cy, dov, eve, foe = (other(trait_count=count) for count in (13, 7, 5, 6))
    tie = break_tie(dov.state, dov.declares, foe.state, foe.declares)
    assert (tie.winner, tie.declared) == (0, (7, 6))
    mob(foe, (cy, "won", FIST), (dov, "won", FIST), (eve, "lost", FIST))
    assert foe.marks == "BB"
    assert [each.declares for each in (cy, dov, eve, foe)] == [13, 7, 4, 4]


def test_with_two_traits_she_must_relent_to_the_last_of_three():
    foe = other(trait_count=2)
    mob(foe, (seven(), "lost"), (seven(), "won", FIST), (seven(), "relented", FIST))
    assert (foe.marks, foe.declares, AGAINST_THE_RULES in foe.working) == ("BB", 1, False)
    foe = other(trait_count=2)
    mob(foe, (seven(), "lost"), (seven(), "lost"), (seven(), "lost"))
    assert "The bid needs 3 Physical traits, and so this character must relent." in foe.working


def test_the_traits_lost_in_one_throw_are_told_in_one_sentence():
    foe = other(trait_count=6)
    all_win(foe, FIST, FIST, FIST)
    assert (foe.working.count("Loses"), "Loses 3 traits." in foe.working) == (1, True)


def test_two_gunmen_leave_a_kinfolk_one_simple_test():
    marta = kinfolk()
    all_win(marta, PISTOL, PISTOL)
    assert (marta.marks, marta.asked) == ("LLLLLL", ["pain_test"])


@pytest.mark.parametrize("attacks", [(PISTOL, replace(CLAWS, aggravated=1)), (CLAWS, FIST)])
def test_her_one_test_is_for_the_worst(attacks):
    marta = kinfolk()
    all_win(marta, *attacks)
    assert [each.about for each in marta.state.questions] == ["in shock"]


def test_each_hit_has_its_own_attacker_armor_and_extra_damage():
    sharp, foe = seven(gnosis=3).do(shipped("Razor Claws")), other()
    foe.do(WearArmor(layer="barrier", rating=1, name="Hide"))
    mob(foe, (seven(), "won", PISTOL), (sharp, "won"))
    assert foe.marks == "L" + "AAA"


def test_every_action_is_used_and_she_strikes_back_at_one_whom_she_beat():
    cy, dov, eve, foe = (seven() for _ in range(4))
    mob(foe, (cy, "won"), (dov, "lost"), (eve, "lost"), answer=Side(CLAWS), strikes_at="3")
    assert [each.marks for each in (cy, dov, eve, foe)] == ["", "", "AA", "AA"]
    assert [each.turn.actions_left for each in (cy, dov, eve, foe)] == [0, 0, 0, 0]


def test_one_retest_of_hers_covers_the_throw():
    foe = seven(abilities=("Dodge", "Dodge"))
    mob(foe, (seven(), "lost"), (seven(), "draw"), answer=Side(retests=(DODGE,)))
    assert (foe.retests, foe.declares) == ({"Dodge": 1}, 14)


def test_her_overbid_gives_up_one_trait_for_the_whole_throw():
    foe = seven()
    mob(foe, (seven(), "lost"), (seven(), "draw"), answer=Side(retests=(OVERBID,)))
    assert foe.declares == 13


def test_she_loses_every_bid_though_the_first_hit_fells_her():
    foe = other(trait_count=5)
    mob(foe, (seven(), "won", replace(CLAWS, aggravated=8)), (seven(), "draw"), (seven(), "lost"))
    assert (foe.state.incapacitated, len(foe.state.spent("physical"))) == (True, 2)
    assert AGAINST_THE_RULES not in foe.working


def test_hits_after_a_minor_foe_has_died_are_entered_without_complaint():
    foe = other(minor=True)
    all_win(foe, replace(CLAWS, aggravated=20), CLAWS, CLAWS)
    assert (foe.state.dead, foe.working.count("Dead."), foe.asked) == (True, 1, [])
    assert AGAINST_THE_RULES not in foe.working


def test_a_scar_credits_the_hit_that_marked_the_box():
    foe = seven("AAAA")
    all_win(foe, CLAWS, replace(CLAWS, source="Bite"), FIST)
    assert "Bite: 2 aggravated. 2 marked. Incapacitated." in foe.working


@pytest.mark.parametrize(("most", "objects"), [(5, True), (6, False)])
def test_a_sixth_is_one_too_many(most, objects):
    foe = seven(house={"most_attackers": most})
    mob(foe, *((seven(), "lost") for _ in range(6)))
    assert ("At most 5 can attack one character at once." in foe.working) == objects


@pytest.mark.parametrize(
    "more", [{"category": "social"}, {"answer": Side(CLAWS), "strikes_at": "1"}]
)
def test_what_no_mob_can_do_is_refused(more):
    with pytest.raises(Refusal) as refused:
        mob(seven(), (seven(), "won", None), (seven(), "lost", None), **more)
    assert refused.value.code == "invalid"


@pytest.mark.parametrize("seed", range(40))
def test_its_hits_leave_the_track_that_they_would_one_by_one(seed):
    dice = random.Random(seed)
    make = dice.choice([seven, kinfolk, vampire, other])
    hits = [
        Hit(**{dice.choice(["bashing", "lethal", "aggravated"]): dice.randint(1, 3)})
        for _ in range(dice.randint(2, 5))
    ]
    together, apart = make(), make().do(*hits)
    all_win(together, *hits)
    assert (together.marks, together.state.dying) == (apart.marks, apart.state.dying)
    assert {*together.asked} - {"pain_test"} == {*apart.asked} - {"pain_test"}
