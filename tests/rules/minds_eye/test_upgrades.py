"""Corrected defaults: a chronicle that never changed one gets it, and history keeps its own."""

import pytest

from rules.commands import EditSheet
from rules.core import codec
from rules.minds_eye import MINDS_EYE, House
from rules.minds_eye.conditions import Frenzy
from rules.minds_eye.power_lists import DISCIPLINES, GIFTS
from rules.minds_eye.traits import LoseTrait
from rules.minds_eye.upgrades import corrected, corrected_lists
from rules.minds_eye.weapons import WEAPONS
from rules.parts.turns import BuyAction
from tests.rules.minds_eye.table import garou, seven, vampire

# As each release stored them.
FORMAT_1 = {"rage_heals": 2}
FORMAT_2 = FORMAT_1 | {"homid_traits": 0, "glabro_traits": 3, "crinos_traits": 8}
FORMAT_2 |= {"hispo_traits": 6, "lupus_traits": 4, "frenzy_lifts_penalties": False}
CLUB = {"source": "Club", "bashing": 2, "natural": False}
MOTHERS_TOUCH_1 = {"source": "Mother’s Touch", "levels": 1}
MOTHERS_TOUCH_1 |= {"supernatural": True, "reaches_aggravated": True}
OWN = {"on": "self", "lasts": "scene", "levels": 0, "condition": ""}
LUNAS_ARMOR = {**OWN, "source": "Luna’s Armor", "gnosis": 1, "healthy": 2}
GIFTS_2 = [
    {**OWN, **MOTHERS_TOUCH_1, "gnosis": 1, "on": "another", "lasts": "once"},
    {**OWN, "source": "Medical care", "on": "anyone", "lasts": "once", "levels": 1},
    {**OWN, "source": "Resist Pain", "willpower": 1, "painless": True},
    {**OWN, "source": "Razor Claws", "rage": 1, "claws": 1},
    LUNAS_ARMOR,
    {**OWN, "source": "Spirit of the Fray", "lasts": "ended", "first": True},
]


def stored(version=2, **changes):
    data = {1: FORMAT_1, 2: FORMAT_2}[version] | changes
    return codec.load({"v": version, "data": data}, House)


def old_command(verb, **data):
    return codec.load_command({"v": 2, "verb": verb, "data": data}, MINDS_EYE)


def upgraded(preset_list, **lists):
    once = corrected_lists(lists, 2)
    assert corrected_lists(once, 3) == once
    return preset_list.items(once)


def in_words(weapon):
    return WEAPONS.in_full(weapon)


@pytest.mark.parametrize("version", [1, 2])
def test_house_rules_that_were_never_changed_are_corrected(version):
    assert corrected(stored(version)) == House(challenges=False)


def test_those_that_were_changed_are_kept():
    house = corrected(stored(hispo_traits=7, homid_traits=1, rage_heals=None))
    assert house == House(hispo_traits=7, homid_traits=1, rage_heals=None, challenges=False)


def test_an_old_figure_that_is_chosen_now_stays():
    house = House(glabro_traits=3, frenzy_lifts_penalties=False)
    assert corrected(codec.load(codec.dump(house), House)) == house


def test_history_that_is_stored_again_keeps_the_rules_of_its_day():
    assert codec.load(codec.dump(stored()), House) == stored()


@pytest.mark.parametrize("version", [1, 2])
def test_in_history_a_form_is_a_number_that_supplies_no_trait(version):
    then = vars(stored(version))
    totals = [seven(form=f, house=then).declares for f in ("glabro", "crinos", "hispo", "lupus")]
    assert totals == [10, 15, 13, 11]
    assert garou(house=then).do(LoseTrait()).state.traits_spent == ("Quick",)
    assert garou("A" * 8, house=then).rage_heals().state.traits_spent == ("Robust",)
    assert garou("A" * 8, physical_traits=("Quick",), house=then).state.unconscious


@pytest.mark.parametrize("version", [1, 2])
def test_in_history_a_frenzy_lifts_no_penalty(version):
    assert seven("A" * 6, house=vars(stored(version))).do(Frenzy()).board.penalty == "loses ties"


def test_in_history_no_power_is_always_on():
    ash = seven(house=vars(stored(turns=True)))
    ash.do(EditSheet({"known_gifts": ["Spirit of the Fray"]}))
    assert ash.rounds().turn.place == 15
    ash.do(old_command("use_gift", **GIFTS_2[-1]))
    assert (ash.rounds().turn.place, ash.turn.first) == (15, True)


def test_in_history_each_blood_buys_one_action():
    her = vampire(generation=9, known_gifts=("Alacrity",), house=vars(stored(turns=True)))
    assert (her.do(BuyAction(), BuyAction()).turn.extras, her.left("blood")) == (2, 12)


def test_old_commands_do_what_they_did():
    ash = seven(house=vars(stored(turns=True)))
    ash.do(old_command("wield", name="Sword", traits=3), old_command("use_gift", **LUNAS_ARMOR))
    assert (ash.declares, len(ash.state.boxes), ash.turn.actions_left) == (18, 11, 1)
    assert ash.do(old_command("add_condition", name="cursed")).state.conditions[0].lasting


def test_lists_that_were_never_edited_stay_unstored():
    assert corrected_lists({}, 3) == {}


def test_the_club_is_corrected_unless_it_was_changed():
    usual, own = (upgraded(WEAPONS, weapons=[{**CLUB, "bashing": n}])["Club"] for n in (2, 3))
    assert in_words(usual) == "1 bashing · +2 traits, Melee"
    assert in_words(own) == "3 bashing · +2 traits, Melee"


def test_weapons_and_weapons_in_hand_become_one_list():
    weapons = [{"source": "Sword", "lethal": 3}, {"source": "Snake bite", "lethal": 1}]
    in_hand = [{"name": n, "traits": t} for n, t in [("Empty hands", 0), ("sword", 4), ("Pike", 5)]]
    found = upgraded(WEAPONS, weapons=weapons, in_hand=in_hand)
    assert in_words(found["Sword"]) == "3 lethal · +4 traits, Melee"
    assert in_words(found["Pike"]) == "+5 traits"
    assert found["Snake bite"]["natural"]
    assert "Klaive" in found
    assert not found.keys() & {"Empty hands", "Fist", "sword"}


def test_with_only_weapons_in_hand_edited_the_rest_are_the_defaults():
    found = upgraded(WEAPONS, in_hand=[{"name": "Rifle", "traits": 1}])
    assert found.keys() == WEAPONS.items({}).keys()
    assert in_words(found["Rifle"]) == "2 lethal · +1 trait, Firearms"
    assert in_words(found["Club"]) == "1 bashing · +2 traits, Melee"


def test_gifts_that_were_never_changed_are_corrected_and_an_added_one_is_kept():
    found = upgraded(GIFTS, gifts=[*GIFTS_2, {**OWN, "source": "Troll Skin", "healthy": 3}])
    assert GIFTS.summary(found.pop("Troll Skin")) == "+3 Healthy, the scene"
    assert found == GIFTS.items({})


def test_a_gift_that_was_changed_keeps_its_own_figures():
    found = upgraded(GIFTS, gifts=[{**LUNAS_ARMOR, "healthy": 4}])["Luna’s Armor"]
    assert GIFTS.summary(found) == "1 Gnosis, +4 Healthy, the scene"
    assert MINDS_EYE.powers.asks(found) == ()


def test_healing_listed_in_format_1_stays_free_and_for_anyone():
    found = upgraded(GIFTS, gifts=[{**MOTHERS_TOUCH_1, "levels": 2}])["Mother’s Touch"]
    assert (GIFTS.summary(found), found["on"]) == ("heals 2", "anyone")


def test_a_discipline_moves_to_its_own_list():
    gifts = [{**OWN, "source": "Heightened Senses", "blood": 1}]
    assert upgraded(DISCIPLINES, gifts=gifts)["Heightened Senses"]["blood"] == 1
    assert upgraded(GIFTS, gifts=gifts) == GIFTS.items({})
