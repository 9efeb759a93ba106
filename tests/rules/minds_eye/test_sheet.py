"""Social and Mental traits, Abilities, luck, and what refreshes them."""

import pytest

from rules import Refusal
from rules.commands import DAY, EditSheet, EndNight, LeaveScene
from rules.minds_eye import MINDS_EYE, Shift
from rules.minds_eye.declaring import Wield
from rules.minds_eye.downtime import Downtime
from rules.minds_eye.traits import LoseTrait, Refresh, RefreshCategory, RegainTrait
from tests.rules.minds_eye.table import garou, seven

WITTY = ("Witty", "Witty", "Charming")


def bids(fighter):
    return {pool.key: (pool.left, pool.full) for pool in fighter.phone.bids}


@pytest.mark.parametrize("traits", [WITTY, 3])
@pytest.mark.parametrize("category", ["social", "mental"])
def test_a_category_is_a_list_or_a_number_and_is_lost_until_regained(category, traits):
    ash = seven(**{f"{category}_traits": traits}).do(LoseTrait(kind=category))
    assert bids(ash) == {"physical": (15, 15), category: (2, 3)}
    assert ash.do(RegainTrait(kind=category)).total(category) == 3
    with pytest.raises(Refusal, match=f"No {category.title()} trait left"):
        ash.do(*[LoseTrait(kind=category)] * 4)


def test_only_physical_adds_her_form_and_weapon_but_bruised_counts_in_all():
    ash = seven("AAA", social_traits=4, mental_traits=0).do(Wield("Sword", 3))
    assert list(map(ash.total, ("declare", "social", "mental"))) == [17, 3, 0]


def test_a_sheet_with_only_a_name_shows_no_total_and_nothing_more():
    ash = garou(physical_traits=None)
    assert not any(pool.working for pool in ash.phone.pools)
    assert (bids(ash), ash.retests, MINDS_EYE.sheets.details(ash.state, ash.house)) == ({}, {}, ())


def test_a_level_of_an_ability_is_spent_until_refreshed():
    ash = garou(abilities=("Brawl", "Brawl", "Dodge")).do(LoseTrait("dodge", "abilities"))
    assert ash.retests == {"Brawl": 2, "Dodge": 0}
    with pytest.raises(Refusal, match="No Dodge left"):
        ash.do(LoseTrait("Dodge", "abilities"))
    assert ash.do(EndNight()).retests["Dodge"] == 0
    assert ash.do(Refresh()).retests["Dodge"] == 1


def test_luck_is_once_a_night_and_lucky_three_times_until_refreshed():
    def spent():
        ash = garou(merits=("luck", "Lucky", "Huge Size"))
        assert ash.retests == {"Luck": 1, "Lucky": 3}
        return ash.do(LoseTrait("Luck", "luck"), LoseTrait("Lucky", "luck"))

    assert spent().do(Refresh()).retests == {"Luck": 0, "Lucky": 3}
    assert spent().do(EndNight()).retests == {"Luck": 1, "Lucky": 2}
    assert spent().do(Downtime(DAY, pools=True)).retests == {"Luck": 1, "Lucky": 3}


def test_negative_traits_merits_flaws_and_rank_are_shown_and_do_nothing():
    ash = seven(negative_traits=("Clumsy",), merits=("Huge Size",), flaws=("Lame",), rank="Adren")
    assert ash.phone == seven().phone
    shown = dict(MINDS_EYE.sheets.details(ash.state, ash.house))
    labels = "Negative Traits", "Merits", "Flaws", "Rank"
    assert [shown[label] for label in labels] == ["Clumsy", "Huge Size", "Lame", "Adren"]


def test_willpower_refreshes_one_category_and_each_once_a_night():
    ash = seven(social_traits=3, willpower=3).do(LoseTrait(), LoseTrait(kind="social"))
    assert bids(ash.do(RefreshCategory("social"))) == {"physical": (14, 15), "social": (3, 3)}
    assert (ash.do(RefreshCategory("physical")).declares, ash.state.willpower) == (15, 1)
    ash.do(LoseTrait(), LeaveScene(scene_ended=True))
    with pytest.raises(Refusal, match="tonight"):
        ash.do(RefreshCategory("physical"))
    assert ash.do(EndNight(), RefreshCategory("physical")).declares == 15


def test_a_refresh_needs_willpower_and_something_lost():
    with pytest.raises(Refusal, match="No Willpower left"):
        seven(willpower=0).do(LoseTrait(), RefreshCategory("physical"))
    with pytest.raises(Refusal, match="No Physical trait is spent"):
        seven().do(RefreshCategory("physical"))


def test_a_forms_trait_is_regained_in_any_form():
    ash = seven().do(LoseTrait("Tough"), Shift("homid"), RegainTrait("Tough"))
    assert ash.do(Shift("crinos", free=True)).declares == 15


def test_an_edit_keeps_spent_whatever_the_sheet_still_has():
    ash = garou(social_traits=WITTY).do(*(LoseTrait(name, "social") for name in WITTY))
    assert bids(ash.do(EditSheet({"social_traits": ["Witty", "Wily"]})))["social"] == (1, 2)


@pytest.mark.parametrize("sheet", [{"social_traits": -1}, {"mental_traits": 201}])
def test_a_number_of_traits_is_within_bounds(sheet):
    with pytest.raises(Refusal, match="traits must be from 0 to 200"):
        garou(**sheet)
