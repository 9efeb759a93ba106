"""How an attacker's part, a Gift's damage, a condition and a long list's edit are told."""

import pytest

from larp.history import journal, verify
from tests.history.nights import report_sheets

SWORD = {"preset": "Sword"}


def line_of(sept, entry):
    (line,) = journal.Reader(sept.chronicle).lines([entry])
    return line


def told(sept, entry):
    return {each.who: each.what for each in line_of(sept, entry).tellings if not each.struck}


def test_an_attacker_who_draws_her_weapon_is_not_told_as_hit(sept):
    sept.edit_sheet("Ash", weapons=("Sword",))
    hit = sept.storyteller.does("hit", "Brenna", attacker=sept.find("Ash").uuid, **SWORD)
    tellings = told(sept, hit)
    assert list(tellings) == ["Brenna", "Ash"]
    assert tellings["Brenna"].startswith("Sword: 2 lethal from Ash.")
    assert tellings["Ash"] == "In hand: Sword, +3 traits."
    assert "2 lethal" not in sept.admin.reads("history", sept.find("Ash").uuid)
    assert sept.admin.reads("recap", sept.scene.uuid, page=2).count("2 lethal from") == 1


def test_changing_a_hit_to_her_own_weapon_is_no_change_of_target(sept):
    sept.edit_sheet("Ash", weapons=("Sword",))
    ash, who = sept.find("Ash").uuid, [sept.find("Brenna").uuid]
    hit = sept.storyteller.does("hit", "Brenna", attacker=ash, lethal=1)
    fix = sept.admin.corrects("change", entry=hit.uuid, who=who, attacker=ash, **SWORD)
    assert "Ash" in told(sept, hit)
    assert line_of(sept, hit).corrections == ("Amended by The Admin: A mistake",)
    assert "retargeted" not in fix.summary.lower()
    assert list(verify.faults()) == []


def test_a_gifts_damage_is_credited_to_its_user(sept):
    gift = {"source": "Scorch", "on": "another", "lasts": "once", "damage": 2, "rage": 1}
    gift |= {"levels": 0, "condition": "", "reminder": ""}
    sept.chronicle.store_rules(lists={"gifts": [gift]})
    sept.edit_sheet("Ash", known_gifts=("Scorch",))
    used = sept.storyteller.does("power", "Ash", power="Scorch", seat=sept.find("Brenna").seat)
    assert "Scorch: 2 lethal from Ash." in told(sept, used)["Brenna"]
    assert "lethal" not in told(sept, used)["Ash"]


def test_a_condition_is_no_ruling(sept):
    sept.storyteller.does("add_condition", "Ash", name="Pinned", rounds=2, stops="on")
    sept.storyteller.does("end:pinned", "Ash")
    assert report_sheets(sept)["Rulings"][1:] == []


@pytest.mark.parametrize(
    ("field", "was", "now", "words"),
    [
        ("abilities", "Brawl,Brawl,Dodge", "Brawl,Brawl,Brawl,Dodge", "Brawl 2 → Brawl 3"),
        ("abilities", "Brawl,Dodge", "Brawl,Melee,Melee", "added Melee 2; removed Dodge 1"),
        ("merits", "Luck,Mettle", "Mettle", "removed Luck"),
        ("merits", "Luck", "Lucky", "Luck → Lucky"),
        ("weapons", "Axe,Knife", "Knife,Axe", "put in another order"),
    ],
)
def test_the_master_sheets_are_told_only_what_changed_in_a_list(sept, field, was, now, words):
    for names in (was, now):
        sept.edit_sheet("Ash", **{field: tuple(names.split(","))})
    hers = [row[4] for row in report_sheets(sept)["Changes"] if row[0] == "Ash"]
    assert hers[-1] == f"{field.title()}: {words}."
