"""The one list of weapons, those on her sheet, and the one in her hand."""

import pytest

from rules import Refusal
from rules.commands import EditSheet
from rules.core import codec
from rules.minds_eye import MINDS_EYE, Hit, weapons
from tests.rules.minds_eye.table import garou, kinfolk, seven

LISTED = weapons.WEAPONS.index({})
FANG = "Fang (+1, 1 aggravated + 2 bashing, silver, Melee)"


def carried(fighter):
    return MINDS_EYE.weapons.carried(fighter.state, LISTED)


def attacks(fighter, weapon):
    """And what that leaves in her hand."""
    fighter.does(codec.build(Hit, weapon), garou())
    return MINDS_EYE.weapons.in_hand(fighter.state)


@pytest.mark.parametrize(
    ("names", "traits", "damage", "retest"),
    [
        ("knife stake", 2, "1 lethal", "Melee"),
        ("club", 2, "1 bashing", "Melee"),
        ("sword axe", 3, "2 lethal", "Melee"),
        ("klaive", 3, "2 aggravated, silver", "Melee"),
        ("grandklaive", 5, "2 aggravated, silver", "Melee"),
        ("pistol", 2, "2 lethal", "Firearms"),
        ("rifle shotgun", 3, "2 lethal", "Firearms"),
        ("fist", 0, "1 bashing", "Brawl"),
        ("wolfbite", 0, "1 lethal", "Brawl"),
        ("claws", 0, "2 aggravated", "Brawl"),
    ],
)
def test_the_listed_weapons(names, traits, damage, retest):
    for weapon in map(LISTED.get, names.split()):
        figures = weapon["traits"], weapons.damage_in_words(weapon), weapon["retest"]
        assert figures == (traits, damage, retest)


def test_each_form_has_its_own_attack():
    cast = [*(garou(form=f) for f in ("homid", "glabro", "crinos", "hispo", "lupus")), kinfolk()]
    own = [MINDS_EYE.weapons.natural(each.state, LISTED)[0]["source"] for each in cast]
    assert own == ["Fist", "Fist", "Claws", "Claws", "Wolf bite", "Fist"]


def test_a_weapon_is_from_the_list_or_has_its_own_figures_or_only_a_name():
    klaive, fang, sword, pistol = carried(
        garou(weapons=("grand-klaive", FANG, "Sword (+1, 3L)", "Pistol (9mm)"))
    )
    assert klaive == LISTED["grandklaive"]
    damage = {"aggravated": 1, "bashing": 2, "silver": True}
    assert fang == {"source": "Fang", "traits": 1, "retest": "Melee", **damage}
    assert sword == {"source": "Sword", "traits": 1, "lethal": 3}
    assert pistol == {"source": "Pistol (9mm)"}


@pytest.mark.parametrize("weapon", weapons.WEAPONS.defaults, ids=lambda each: each["source"])
def test_a_weapon_written_out_reads_back_the_same(weapon):
    read = weapons.read(weapons.written(weapon))
    assert weapons.WEAPONS.in_full(read) == weapons.WEAPONS.in_full(weapon)
    assert read.get("natural") == weapon.get("natural")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Bow (2 pointy)", "“2 pointy” is unclear in Bow"),
        ("Bow (+31)", "traits of Bow must be from 0 to 30"),
        ("Bow (51 lethal)", "damage of Bow must be from 0 to 50"),
    ],
)
def test_figures_that_make_no_sense_are_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        garou(weapons=(line,))


def test_the_weapon_that_she_last_attacked_with_is_in_her_hand():
    ash = seven(weapons=("Sword", FANG, "Spike (1 lethal)"))
    sword, fang, spike = carried(ash)
    held = [
        (attacks(ash, weapon), ash.declares)
        for weapon in (sword, fang, LISTED["claws"], LISTED["club"], spike)
    ]
    assert held == [("Sword", 18), ("Fang", 16), ("", 15), ("Club", 17), ("", 15)]
    assert ash.marks == ""


@pytest.mark.parametrize("hit", [LISTED["fire"], {"source": "sword", "lethal": 3}])
def test_a_hit_with_no_weapons_figures_leaves_her_hand_alone(hit):
    ash = seven(weapons=("Sword",))
    attacks(ash, LISTED["sword"])
    assert (attacks(ash, hit), ash.declares) == ("Sword", 18)


def test_an_attack_puts_nothing_in_the_hand_of_one_whose_sheet_lists_no_weapons():
    assert attacks(seven(), LISTED["sword"]) == ""


@pytest.mark.parametrize(("now", "total"), [(["Axe", "Sword"], 18), (["Axe"], 15), (None, 15)])
def test_a_weapon_that_leaves_her_sheet_leaves_her_hand(now, total):
    ash = seven(weapons=("Sword",))
    attacks(ash, LISTED["sword"])
    assert ash.do(EditSheet({"weapons": now})).declares == total
