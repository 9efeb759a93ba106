"""One challenge. Ash has 7 traits and Brawl 2, and Bren 4 and Dodge 1. Both are in Crinos."""

from dataclasses import replace

import pytest

from rules import Refusal
from rules.commands import EditSheet
from rules.core.challenges import OVERBID
from rules.minds_eye import MINDS_EYE, Fall, Hit, break_tie
from rules.minds_eye.challenge import Challenge, Side
from rules.minds_eye.conditions import IgnorePain
from rules.minds_eye.declaring import Wield
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.power_lists import DISCIPLINES, GIFTS
from rules.minds_eye.retests import WILLPOWER
from rules.minds_eye.running_gifts import MOST_RUNNING
from rules.minds_eye.traits import LoseTrait
from rules.minds_eye.weapons import WEAPONS
from rules.parts.fate import ConfirmDeath, ProposeDeath
from rules.parts.preparing import prepare
from tests.rules.minds_eye.table import kinfolk, other, seven, shipped, vampire

CLAWS = Hit(aggravated=2, source="Claws", natural=True, retest="Brawl")
SWORD = Hit(lethal=2, source="Sword", traits=3, retest="Melee")
BRAWL, DODGE = "abilities:Brawl", "abilities:Dodge"
RULES = MINDS_EYE.challenges
AGAINST_THE_RULES = "against the rules"


def ash_at(marks="", **more):
    return seven(marks, abilities=("Brawl", "Brawl"), **more)


def bren_at(marks="", **more):
    return seven(marks, trait_count=4, abilities=("Dodge",), **more)


@pytest.fixture
def ash():
    return ash_at()


@pytest.fixture
def bren():
    return bren_at()


def challenge(challenger, defender, result, *retests, attack=CLAWS, answer=None, **more):
    attacking = more.pop("attacking", Side(attack, retests))
    choice = Challenge(
        attacker="Ash", result=result, attacking=attacking, defending=answer or Side(), **more
    )
    cast = {"Ash": challenger, "Bren": defender}
    for name, part in prepare(MINDS_EYE, choice, ["Bren"], lambda n: cast[n].state).items():
        cast[name].do(part)


def social(challenger, defender, result, *retests, **more):
    challenge(challenger, defender, result, *retests, attack=None, category="social", **more)


def offer(fighter, *from_block):
    powers = [
        (GIFTS.index({}) | DISCIPLINES.index({}))[GIFTS.match(n)] for n in fighter.board.powers
    ]
    return RULES.contestant(fighter.state, fighter.house, from_block, WEAPONS.index({}), powers)


def test_she_claws_him_and_wins(ash, bren):
    challenge(ash, bren, "won")
    assert (bren.marks, bren.declares, ash.declares) == ("AA", 11, 15)
    assert (ash.turn.actions_left, bren.turn.actions_left) == (0, 1)


def test_she_loses(ash, bren):
    challenge(ash, bren, "lost")
    assert (ash.declares, bren.declares, ash.marks, bren.marks) == (14, 12, "", "")


def test_she_loses_spends_brawl_and_wins(ash, bren):
    challenge(ash, bren, "won", BRAWL)
    assert (ash.declares, ash.retests, bren.marks, bren.declares) == (15, {"Brawl": 1}, "AA", 11)


def test_her_retest_is_cancelled_with_dodge(ash, bren):
    challenge(ash, bren, "lost", BRAWL, answer=Side(retests=(DODGE,)))
    assert (ash.declares, ash.retests) == (14, {"Brawl": 1})
    assert (bren.declares, bren.retests) == (12, {"Dodge": 0})


def test_a_tie_goes_to_her_total(ash, bren):
    tie = break_tie(ash.state, ash.declares, bren.state, bren.declares)
    assert (tie.winner, tie.declared) == (0, (15, 12))
    assert [offer(each).categories["physical"].total for each in (ash, bren)] == [15, 12]


def test_wounded_she_loses_a_tie_and_one_trait(bren):
    ash = ash_at("AAAAAA")
    assert break_tie(ash.state, 15, bren.state, 12).winner == 1
    assert offer(ash).loses_ties
    challenge(ash, bren, "lost", tied=True)
    assert (ash.declares, bren.marks) == (15 - 1 - 1, "")


def test_a_draw_costs_both_a_trait(bren):
    ash = bren_at()
    challenge(ash, bren, "draw", tied=True, answer=Side(CLAWS))
    assert (ash.declares, bren.declares, ash.marks, bren.marks) == (11, 11, "", "")


def test_he_relents(ash, bren):
    challenge(ash, bren, "relented")
    assert (bren.marks, bren.declares, ash.declares) == ("AA", 12, 15)


def test_he_strikes_back_and_wins(ash, bren):
    challenge(ash, bren, "lost", answer=Side(CLAWS))
    assert (ash.marks, ash.declares, bren.marks, bren.turn.actions_left) == ("AA", 14, "", 0)


def test_striking_back_uses_his_action_even_if_he_loses(ash, bren):
    challenge(ash, bren, "won", answer=Side(CLAWS))
    assert (ash.marks, bren.marks, bren.turn.actions_left) == ("", "AA", 0)
    assert AGAINST_THE_RULES not in bren.working
    challenge(ash_at(), bren, "won", answer=Side(CLAWS))
    assert "against the rules: No action is left" in bren.working


@pytest.mark.parametrize(("result", "total", "foe_left"), [("won", 14, 4), ("lost", 13, 5)])
def test_an_overbid_loses_her_first_bid_whatever_happens(ash, result, total, foe_left):
    foe = other(trait_count=5)
    challenge(ash, foe, result, OVERBID)
    assert (ash.declares, foe.declares, foe.marks) == (total, foe_left, "AA" * (result == "won"))


def test_either_side_may_bid_more_and_name_a_trait():
    ash, bren = ash_at(physical_traits=("Wiry", "Nimble")), bren_at()
    attacking = Side(CLAWS, extra_bids=1, trait="Nimble")
    challenge(ash, bren, "draw", attacking=attacking, answer=Side(extra_bids=2))
    assert (ash.declares, ash.state.traits_spent, bren.declares) == (13, ("Nimble",), 9)


@pytest.mark.parametrize(("house", "lost"), [({}, 1), ({"wounded_bid_two": True}, 2)])
def test_by_the_book_only_a_wounded_challenger_bids_two(house, lost):
    ash, bren = ash_at("AAAAAA", house=house), bren_at("AAAAAA", house=house)
    challenge(ash, bren, "draw")
    assert (ash.declares, bren.declares) == (14 - lost, 11 - 1)


def test_by_house_rule_no_bid_is_lost():
    ash, bren = (each(house={"lost_bids": "none"}) for each in (ash_at, bren_at))
    challenge(ash, bren, "draw", BRAWL, OVERBID)
    assert (ash.declares, bren.declares, ash.retests) == (15, 12, {"Brawl": 1})


def test_an_untracked_category_can_always_bid(ash, bren):
    social(ash, bren, "draw")
    assert ash.working == bren.working == "Drew a Social challenge."


def test_with_no_trait_left_she_cannot_start_and_must_relent():
    def spent():
        return seven(social_traits=1).do(LoseTrait(kind="social"))

    ash, bren = spent(), spent()
    social(ash, bren, "lost")
    assert "No Social trait is left, and so this character cannot start a challenge" in ash.working
    assert "No Social trait is left, and so this character must relent" in bren.working
    social(seven(), bren, "relented")
    assert AGAINST_THE_RULES not in bren.working


def test_the_incapacitated_lose_no_trait_unless_they_ignore_pain(ash):
    down, awake = bren_at("A" * 8), bren_at("A" * 8).do(IgnorePain())
    assert [offer(each).loses_challenges for each in (down, awake)] == [True, False]
    for each in (down, awake):
        challenge(ash, each, "won", attack=None)
    assert (down.state.form_traits_spent, len(awake.state.form_traits_spent)) == ((), 1)
    challenge(ash, down.do(Fall()), "lost")
    assert "loses every challenge" in down.working


@pytest.mark.parametrize(("attack", "allowed"), [(CLAWS, False), (Hit(bashing=1), True)])
def test_a_human_names_no_stamina_trait_against_lethal_or_worse(ash, attack, allowed):
    marta = kinfolk(physical_traits=("Robust", "Quick"))
    assert offer(marta).barred == ("Robust",)
    challenge(ash, marta, "lost", attack=attack, answer=Side(trait="Robust"))
    assert (AGAINST_THE_RULES not in marta.working) == allowed


def test_willpower_retests_only_a_social_or_mental_defence(ash, bren):
    social(ash, bren, "lost", answer=Side(retests=(WILLPOWER,)))
    assert (bren.state.willpower, AGAINST_THE_RULES in bren.working) == (2, False)
    social(ash, bren, "won", WILLPOWER)
    challenge(ash_at(), bren, "lost", answer=Side(retests=(WILLPOWER,)))
    assert "Willpower retests only" in ash.working
    assert "Willpower retests only" in bren.working


def test_luck_and_a_power_retest_within_their_own_limits_and_costs(bren):
    lucia = vampire(merits=("Luck",), known_gifts=("Might", "Awe"), social_traits=3)
    offered = offer(lucia).categories
    assert [each.name for each in offered["physical"].retests] == ["Luck", "Might"]
    assert [each.cost for each in offered["social"].retests] == ["", "1 Social trait"]
    social(lucia, bren, "won", "luck:Luck", "power:Awe")
    assert (lucia.total("social"), lucia.retests["Luck"]) == (2, 0)
    challenge(lucia, bren, "won", "power:Might")
    assert AGAINST_THE_RULES not in lucia.working
    challenge(lucia, bren, "won", "luck:Luck", "power:Awe")
    assert lucia.working.count(AGAINST_THE_RULES) == 2


@pytest.mark.parametrize(
    "fault",
    [
        {"attacking": Side(CLAWS, (BRAWL, DODGE))},
        {"attacking": Side(CLAWS, (OVERBID, OVERBID))},
        {"attacking": Side(CLAWS, ("prayer:Gaia",))},
        {"attacking": Side(Hit())},
        {"category": "mental"},
        {"gift": shipped("Falling Touch")},
        {"result": "relented", "answer": Side(CLAWS)},
    ],
)
def test_what_makes_no_sense_is_refused(ash, bren, fault):
    with pytest.raises(Refusal) as refused:
        challenge(ash, bren, **{"result": "won", **fault})
    assert refused.value.code == "invalid"


@pytest.mark.parametrize(("result", "stops"), [("won", True), ("lost", False)])
def test_a_gift_is_paid_for_whether_or_not_it_lands(bren, result, stops):
    ash = ash_at(gnosis=2, social_traits=4)
    social(ash, bren, result, gift=shipped("Paralyzing Stare"))
    assert (ash.left("gnosis"), ash.total("social")) == (1, 4 if stops else 3)
    assert (bool(bren.turn.hindrance), ash.turn.actions_left) == (stops, 0)


def test_only_an_opposed_test_on_one_target_is_played_as_a_challenge():
    names = ("Falling Touch", "Staredown", "Mother’s Touch", "Howl of the Banshee", "Whelp Body")
    played = offer(seven(known_gifts=names)).categories
    found = {gift.name: category for category, each in played.items() for gift in each.gifts}
    assert found == {"Falling Touch": "physical", "Staredown": "social"}


def test_a_power_that_helps_only_sometimes_is_offered_and_never_applied(bren):
    ash = ash_at().do(shipped("Falcon’s Grasp"))
    brute = vampire(known_gifts=("Puissance",), trait_count=3)
    hers, his = (offer(each).categories["physical"] for each in (ash, brute))
    assert (ash.declares, hers.total, hers.bonuses[0].traits) == (15, 15, 3)
    assert (his.wins_ties, his.bonuses[0].wins_ties) == (False, True)


def test_her_gifts_sharpen_her_claws_whichever_side_she_is_on(ash, bren):
    challenge(ash.do(shipped("Razor Claws", anyway=True)), bren, "won")
    third = bren_at()
    challenge(third, ash, "lost", answer=Side(CLAWS))
    assert bren.marks == third.marks == "AAA"


def test_what_she_last_attacked_with_is_in_her_hand_and_offered_first(ash, bren):
    assert offer(ash).usual == "Claws"
    challenge(ash, bren, "lost", attack=SWORD)
    assert (ash.declares, offer(ash).usual, offer(ash).held_ability) == (17, "Sword", "melee")
    challenge(ash, bren, "won")
    assert (ash.declares, offer(ash).usual) == (14, "Claws")


def test_her_attacks_are_her_stat_blocks_her_forms_and_her_weapons(ash):
    ash.do(EditSheet({"weapons": ("Klaive",)}))
    attacks = offer(ash, {"source": "Pistol", "lethal": 3}).attacks
    assert [(each.figures["source"], each.traits, each.ability) for each in attacks] == [
        ("Pistol", 2, "firearms"),
        ("Claws", 0, "brawl"),
        ("Klaive", 3, "melee"),
    ]


def test_a_stat_blocks_weapon_keeps_its_traits_once_she_has_bitten(bren):
    foe, spear = other(trait_count=5), {"source": "Barbed spear", "lethal": 2}
    foe.do(Wield("Barbed spear", 2))
    challenge(foe, bren, "won")
    assert offer(foe, spear).attacks[0].traits == 2


def test_a_gift_for_which_she_has_no_room_is_noted_and_the_rest_stands(bren):
    ash = ash_at(gnosis=2, social_traits=4)
    bren.do(EditSheet({"social_traits": 3}))
    bren.do(*(UseGift(f"Gift {number}", lasts="scene") for number in range(MOST_RUNNING)))
    social(ash, bren, "won", gift=shipped("Paralyzing Stare"))
    assert "against the rules: The number of running Gifts" in bren.working
    assert (bren.total("social"), bren.turn.hindrance) == (2, "")


def test_no_state_refuses_a_challenge_and_costs_stop_at_zero(bren):
    weak = seven(form="homid", trait_count=1)
    challenge(weak, bren, "lost", BRAWL, OVERBID)
    assert weak.declares == 0
    dead = ash_at().do(ProposeDeath(anyway=True), ConfirmDeath())
    before = dead.state
    challenge(dead, bren, "won", BRAWL)
    assert (dead.state, bren.marks) == (before, "AA")
    assert "This character is already dead" in dead.working


@pytest.mark.parametrize(
    ("changes", "staff", "hers", "his"),
    [
        ({}, "Ash beat Bren: Claws, 2 aggravated.", "Won a challenge: C", "Lost a challenge: C"),
        ({"tied": True}, "Ash beat Bren on a tie: Claws", "Won a challenge on a tie", "Lost a"),
        ({"result": "lost"}, "Bren held off Ash.", "Lost a challenge.", "Won a challenge."),
        ({"result": "draw", "tied": True}, "Ash drew with Bren.", "Drew a", "Drew a"),
        ({"result": "relented"}, "Bren relented to Ash: Claws", "Won a", "Relented in a"),
        (
            {"result": "lost", "defending": Side(SWORD, (DODGE,))},
            "Bren struck back and beat Ash, after a retest: Sword, 2 lethal.",
            "Lost a",
            "Won a",
        ),
    ],
)
def test_it_is_told_in_a_sentence_and_to_players_with_no_names(
    ash, bren, changes, staff, hers, his
):
    choice = replace(Challenge(attacker="a", result="won", attacking=Side(CLAWS)), **changes)
    states = {"a": ash.state, "b": bren.state}
    parts = prepare(MINDS_EYE, choice, ["b"], states.get)
    for name, own in (("a", hers), ("b", his)):
        notes = MINDS_EYE.apply(states[name], parts[name], ash.house).notes
        names = {"a": "Ash", "b": "Bren"}
        assert MINDS_EYE.explain(notes, staff=True, names=names).startswith(staff)
        assert MINDS_EYE.explain(notes, staff=False, names={}).startswith(own)
