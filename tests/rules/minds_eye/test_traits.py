"""What she declares, and who wins a tie."""

import pytest

from rules import Refusal
from rules.minds_eye import MINDS_EYE, House, Shift, break_tie
from rules.minds_eye.conditions import Frenzy
from rules.minds_eye.declaring import Wield
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.traits import LoseTrait, Refresh, RegainTrait
from tests.rules.minds_eye.table import garou, kinfolk, seven

SWORD = Wield("Sword", 3)
SHIFTED = ("glabro", "crinos", "hispo", "lupus")


def tie(first, first_traits, second, second_traits):
    broken = break_tie(first.state, first_traits, second.state, second_traits)
    return broken.winner, broken.by


def test_a_total_comes_with_its_working():
    ash = seven("AAA").do(SWORD, LoseTrait())
    assert ash.phone.pools[0].working == ("Traits left 7", "Crinos +7", "Sword +3", "Bruised −1")


def test_equal_totals_name_no_winner():
    assert tie(seven(), 13, seven("AAA"), 14) == (None, "traits")


def test_a_power_that_wins_ties_cancels_a_wound_or_another_such_power():
    def sure(fighter):
        return fighter.do(UseGift("Sure", lasts="scene", wins_ties=True))

    assert tie(sure(seven()), 7, seven(), 15) == (0, "power")
    assert tie(sure(seven("AAAAAA")), 15, seven(), 7) == (0, "traits")
    assert tie(sure(seven()), 7, sure(seven()), 15) == (1, "traits")


def test_by_house_rule_the_retesting_ability_adds_its_permanent_level():
    abilities = ("Brawl", "Melee", "Melee", "Dodge", "Dodge", "Dodge")
    assert seven(abilities=abilities).declares == 15
    ash = seven(abilities=abilities, house={"ability_adds": True})
    assert (ash.declares, ash.total("defending")) == (15 + 1, 15 + 3)
    assert ash.do(Wield("Sword", 3, "Melee"), LoseTrait("Melee", "abilities")).declares == 18 + 2


def test_a_tie_goes_to_the_higher_declaration_after_the_wound_rules():
    assert tie(seven(), 7, seven("AAA"), 15) == (1, "traits")
    assert tie(seven(), 7, seven("AAAAAA"), 15) == (0, "wounded")


@pytest.mark.parametrize(
    ("form", "added"), [("homid", 0), ("glabro", 4), ("crinos", 8), ("hispo", 8), ("lupus", 5)]
)
def test_each_form_adds_what_the_chronicle_says(form, added):
    assert seven(form=form).declares == 7 + added
    edited = seven(form=form, house={f"{form}_traits": 11})
    assert (edited.declares, edited.turn.place) == (18, 18)


def test_she_keeps_a_weapon_in_hand_until_it_is_changed():
    ash = seven().do(SWORD).rounds(2).do(Shift("glabro"))
    assert ash.declares == 14
    assert ash.do(Wield("Knife", 2)).declares == 13
    assert ash.do(Wield("Empty hands")).declares == 11


def test_a_gift_adds_to_the_total_and_not_to_the_place():
    ash = seven().do(UseGift("Might", lasts="scene", traits=2)).rounds()
    assert (ash.declares, ash.turn.place) == (17, 15)


def test_wounded_is_still_only_one_down_and_no_total_goes_below_zero():
    assert seven("AAAAAA").declares == 14
    assert kinfolk("BBB", trait_count=1).do(LoseTrait()).declares == 0


def test_with_no_traits_listed_there_is_no_total():
    blank = garou(physical_traits=None).do(SWORD)
    assert blank.declares is None
    with pytest.raises(Refusal, match="lists no Physical trait"):
        blank.do(LoseTrait())


def test_a_trait_lost_or_spent_on_a_rage_heal_is_gone_until_regained_or_refreshed():
    ash = seven("AAAAAAAA").rage_heals().do(LoseTrait(), LoseTrait()).rounds()
    assert ash.declares == 12
    assert ash.do(RegainTrait()).declares == 13
    assert ash.do(Refresh()).declares == 15


def test_she_loses_a_forms_traits_before_her_own_and_stamina_traits_last_of_all():
    ash, lost = garou(form="lupus", physical_traits=("Robust", "Wiry")), []
    for _ in range(7):
        lost.append(ash.do(LoseTrait()).working.removeprefix("Loses ").rstrip("."))
    assert lost == [
        *("Lithe (Lupus)", "Quick (Lupus)", "Tough (Lupus)", "Wiry"),
        *("Rugged (Lupus)", "Tireless (Lupus)", "Robust"),
    ]
    with pytest.raises(Refusal, match="No Physical trait left"):
        ash.do(LoseTrait())


def test_she_can_name_the_trait_but_only_one_that_she_has():
    assert garou().do(LoseTrait("Robust")).state.traits_spent == ("Robust",)
    with pytest.raises(Refusal, match="No Lithe trait left"):
        garou().do(LoseTrait("Lithe"))


def test_a_form_has_the_traits_of_the_book():
    assert {form: " ".join(House().traits_of(form)) for form in SHIFTED} == {
        "glabro": "Brawny Robust Tireless Tough",
        "crinos": "Brawny Brawny Ferocious Quick Rugged Tireless Tireless Tough",
        "hispo": "Brawny Enduring Ferocious Lithe Quick Rugged Tireless Tough",
        "lupus": "Lithe Quick Rugged Tireless Tough",
    }


def test_a_form_typed_as_a_number_can_be_bid_and_gives_no_stamina_trait():
    ash = garou(physical_traits=("Quick",), house={"crinos_traits": 8}).do(LoseTrait())
    assert (ash.declares, ash.state.traits_spent, ash.total("stamina")) == (8, (), 0)
    assert "No Stamina trait left" in ash.hit("A" * 8).working


def test_only_a_shifter_with_no_stamina_trait_in_any_form_is_warned():
    def is_warned(**sheet):
        return any("no Stamina trait" in each for each in garou(**sheet).phone.reminders)

    bare = {f"{form}_traits": 4 for form in SHIFTED}
    assert is_warned(physical_traits=("Quick",), house=bare)
    assert not is_warned(physical_traits=("Quick",), form="homid")
    assert not is_warned(physical_traits=("Quick",), house={**bare, "rage_heal_costs": "test"})
    assert not is_warned(house=bare)
    assert not is_warned(physical_traits=None, trait_count=7, house=bare)


@pytest.mark.parametrize("fox", [False, True])
@pytest.mark.parametrize(("lifts", "total", "winner"), [(False, 14, 1), (True, 15, 0)])
def test_a_frenzy_lifts_the_penalties_unless_that_is_switched_off(fox, lifts, total, winner):
    ash = seven("AAAAAA", house={"frenzy_lifts_penalties": lifts}).do(Frenzy(fox))
    assert ash.declares == total
    assert break_tie(ash.state, 15, seven().state, 7, ash.house).winner == winner


def test_no_frenzy_lifts_incapacitated():
    ash = seven("A" * 8, house={"frenzy_lifts_penalties": True}).do(Frenzy())
    assert ash.board.penalty == "loses all"


def test_a_frenzy_starts_at_any_time_and_is_berserk_or_fox():
    ash = seven(in_fight=False).do(Frenzy())
    assert [tag.text for tag in ash.phone.banners] == ["Berserk frenzy"]
    assert ash.phone.form == "Crinos"
    assert [tag.text for tag in ash.do(Frenzy(fox=True)).phone.banners] == ["Fox frenzy"]
    with pytest.raises(Refusal, match="already in that frenzy"):
        ash.do(Frenzy(fox=True))


def test_why_says_that_the_figures_are_the_chronicles_own():
    house = House(crinos_traits=5, frenzy_lifts_penalties=False)
    assert all(
        words in str(MINDS_EYE.topics(house))
        for words in ("Crinos 5", "House rule: it changes no number")
    )


def test_a_trait_is_regained_by_name_whatever_its_case():
    ash = garou().do(LoseTrait("robust"), RegainTrait("ROBUST"))
    assert ash.state.traits_spent == ()
