"""What she declares, and who wins a tie."""

import pytest

from rules import Refusal
from rules.minds_eye import MINDS_EYE, House, Shift, break_tie
from rules.minds_eye.conditions import Frenzy, IgnorePain
from rules.minds_eye.declaring import IN_HAND, Wield
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.ties import TIE_HELPER
from rules.minds_eye.traits import LoseTrait, Refresh, RegainTrait
from tests.rules.minds_eye.table import garou, kinfolk, seven

SWORD = Wield("Sword", 3)


def tie(first, second):
    return TIE_HELPER.at_a_glance([("Ash", first.state, {}), ("Bren", second.state, {})], House())


def test_crinos_with_a_sword_declares_18_and_her_place_is_15():
    ash = seven().do(SWORD).rounds()
    assert (ash.declares, ash.turn.place) == (18, 15)


def test_bruised_with_a_trait_lost_she_declares_16_and_keeps_her_place():
    ash = seven("AAA").do(SWORD, LoseTrait()).rounds()
    assert (ash.declares, ash.turn.place) == (16, 15)
    working = ("Traits left 6", "Crinos +8", "Sword +3", "Bruised −1")
    assert ash.phone.pools[0].working == working


def test_ignoring_pain_she_declares_17_until_the_round_ends():
    ash = seven("AAA").do(SWORD, LoseTrait(), IgnorePain())
    assert ash.declares == 17
    assert ash.rounds().declares == 16


def test_equal_declarations_go_to_the_defender():
    ash, bren = seven(form="lupus", trait_count=8), seven(form="glabro").do(Wield("Knife", 2))
    assert tie(ash, bren) == "The defender wins a tie, 12 to 12."


def test_a_tie_goes_to_the_higher_declaration_after_the_wound_rules():
    homid = seven(form="homid")
    assert tie(homid, seven("AAA")) == "Bren wins a tie, 14 to 7."
    assert tie(homid, seven("AAAAAA")) == "Ash wins a tie. Bren is Wounded."


@pytest.mark.parametrize(
    ("form", "added"), [("homid", 0), ("glabro", 3), ("crinos", 8), ("hispo", 6), ("lupus", 4)]
)
def test_each_form_adds_what_the_chronicle_says(form, added):
    assert seven(form=form).declares == 7 + added
    edited = seven(form=form, house={f"{form}_traits": 11})
    assert (edited.declares, edited.turn.place) == (18, 18)


def test_the_suggested_weapons_in_hand():
    added = {weapon["name"]: weapon["traits"] for weapon in IN_HAND.defaults}
    assert [added[name] for name in ("Knife", "Club", "Pistol")] == [2, 2, 2]
    assert [added[name] for name in ("Sword", "Axe", "Rifle", "Empty hands")] == [3, 3, 3, 0]


def test_she_keeps_a_weapon_in_hand_until_it_is_changed():
    ash = seven().do(SWORD).rounds(2).do(Shift("glabro"))
    assert ash.declares == 13
    assert ash.do(Wield("Knife", 2)).declares == 12
    assert ash.do(Wield("Empty hands")).declares == 10


def test_a_gift_adds_to_the_total_and_not_to_the_place():
    ash = seven().do(UseGift("Might", lasts="scene", traits=2)).rounds()
    assert (ash.declares, ash.turn.place) == (17, 15)


def test_wounded_is_still_only_one_down_and_no_total_goes_below_zero():
    assert seven("AAAAAA").declares == 14
    assert kinfolk("BBB", trait_count=1).do(LoseTrait()).declares == 0


def test_with_no_traits_listed_there_is_no_total():
    blank = garou(physical_traits=None).do(SWORD)
    assert blank.declares is None
    assert tie(seven(), blank).endswith("No traits are listed for Bren.")
    with pytest.raises(Refusal, match="untracked"):
        blank.do(LoseTrait())


def test_a_trait_lost_or_spent_on_a_rage_heal_is_gone_until_regained_or_refreshed():
    ash = seven("AAAAAAAA").rage_heals().do(LoseTrait(), LoseTrait()).rounds()
    assert ash.declares == 12
    assert ash.do(RegainTrait()).declares == 13
    assert ash.do(Refresh()).declares == 15


def test_stamina_traits_are_lost_last_unless_one_is_named():
    assert garou().do(LoseTrait()).state.traits_spent == ("Quick",)
    assert garou().do(LoseTrait("Tireless")).state.traits_spent == ("Tireless",)
    with pytest.raises(Refusal, match="No Physical trait left"):
        garou().do(*[LoseTrait()] * 5)


def test_a_shifter_with_no_stamina_trait_is_told_before_she_falls():
    assert "no trait on the Stamina list" in garou(physical_traits=("Quick",)).board.caution
    assert not garou().board.caution
    assert not seven().board.caution


@pytest.mark.parametrize("fox", [False, True])
@pytest.mark.parametrize(("lifts", "total", "winner"), [(False, 14, 1), (True, 15, 0)])
def test_a_frenzy_lifts_the_penalties_only_by_house_rule(fox, lifts, total, winner):
    ash = seven("AAAAAA", house={"frenzy_lifts_penalties": lifts}).do(Frenzy(fox))
    assert ash.declares == total
    assert break_tie(ash.state, 15, seven().state, 7, ash.house).winner == winner


def test_no_frenzy_lifts_incapacitated():
    ash = seven("A" * 8, house={"frenzy_lifts_penalties": True}).do(Frenzy())
    assert ash.board.penalty == "loses all"


def test_a_frenzy_starts_at_any_time_and_is_berserk_or_fox():
    ash = seven(in_fight=False).do(Frenzy())
    assert [tag.text for tag in ash.phone.banners] == ["Crinos", "Berserk frenzy"]
    assert [tag.text for tag in ash.do(Frenzy(fox=True)).phone.banners] == ["Crinos", "Fox frenzy"]
    with pytest.raises(Refusal, match="Already"):
        ash.do(Frenzy(fox=True))


def test_why_says_that_the_figures_are_the_chronicles_own():
    house = House(crinos_traits=5, frenzy_lifts_penalties=True)
    assert all(
        words in str(MINDS_EYE.topics(house))
        for words in ("Crinos 5", "a frenzy lifts the Bruised")
    )


def test_a_trait_is_regained_by_name_whatever_its_case():
    ash = garou().do(LoseTrait("robust"), RegainTrait("ROBUST"))
    assert ash.state.traits_spent == ()
