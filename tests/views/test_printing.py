import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.sept import GAROU, words

WHOLE = {
    "rank": "Fostern",
    "social_traits": 4,
    "mental_traits": ("Alert", "Alert", "Wily"),
    "abilities": ("Brawl", "Brawl", "<i>Dodge"),
    "negative_traits": ("Callous",),
    "merits": ("Lucky",),
    "flaws": ("Short Fuse",),
    "weapons": ("Sword", "Fang (+2, 1 aggravated, Melee)", "Rope"),
    "armor": ("Ballistic vest",),
    "known_gifts": ("Luna's Armor", "Mother's Touch", "Home Brew"),
}


def test_a_printed_sheet_has_the_whole_sheet_with_boxes_for_what_is_spent(sept):
    sept.edit_sheet("Ash", **WHOLE)
    for action in ("lose_mental:Alert", "lose_abilities:Brawl", "lose_social"):
        sept.storyteller.does(action, "Ash")
    response = sept.storyteller.get(sept.url("print_sheet", sept.find("Ash").uuid))
    assert b"&lt;i&gt;Dodge" in response.content
    page = words(response.content.decode())
    for part in (
        "On a tie, say 3 Social total 3 Mental total 2",
        "Ballistic vest: 2 of 2 ☐☐",
        "Physical 3 of 3 Robust* ☐☐ Tireless* ☐",
        "Social 3 of 4 Unnamed ☐☐☐☒ Mental 2 of 3 Alert ☐☒ Wily ☐",
        "Glabro +4, total 7 Brawny ☐ Robust* ☐ Tireless* ☐ Tough ☐ Crinos +8, total 11",
        "Abilities Brawl ☐☒",
        "Lucky ☐☐☐",
        "Rank Fostern Negative Traits Callous Merits Lucky Flaws Short Fuse Attacks",
        "Fist 1 bashing · Brawl · Homid, Glabro Claws 2 aggravated · Brawl · Crinos, Hispo",
        "Sword 2 lethal · +3 traits, Melee Fang 1 aggravated · +2 traits, Melee Rope",
        "Home Brew",
    ):
        assert part in page
    assert re.search(r"s Armor 1 Gnosis \+ X Mental traits[^·]*Healthy[^·]* · \w+ test", page)
    assert re.search(r"s Touch 1 Gnosis, heals 1 · on another", page)


def test_a_vampires_sheet_has_her_limit_and_what_celerity_costs(sept):
    sept.create("Prince", {"kind": "vampire", "generation": 8, "known_gifts": ("Swiftness",)})
    page = words(sept.storyteller.reads("print_sheet", sept.find("Prince").uuid))
    assert f"Blood {'☐' * 15} " in page
    assert "Blood a round 3" in page
    assert "Swiftness 1 Blood, all your levels, 1 round, 1 extra action · " in page


def test_the_cast_and_prepared_blocks_have_totals_weapons_and_an_npcs_abilities(sept):
    sept.create("Elder", GAROU | WHOLE | {"abilities": ("Melee",) * 3}, npc=True)
    sept.storyteller.does("add", characters=[sept.find("Elder").uuid])
    sheet = {"kind": "human", "trait_count": 5, "mental_traits": 2, "weapons": ["Pistol"]}
    sept.chronicle.blocks.create(name="Guard", stored_sheet=sheet | {"abilities": ["Dodge"] * 2})
    cast, prepared = words(sept.admin.reads("print_cast", sept.scene.uuid)).split("Prepared foes")
    assert "On a tie, say 3 Social total 4 Mental total 3" in cast
    assert re.search("Elder Sword: 2 lethal · \\+3 traits, Melee; Fang.* Melee 3, Lucky 3\\.", cast)
    assert "On a tie, say 5 Mental total 2" in prepared
    assert "Pistol: 2 lethal · +2 traits, Firearms Dodge 2." in prepared


def test_a_printed_sheet_has_her_track_and_scars(sept):
    scar = sept.rage_heal()
    page = sept.storyteller.reads("print_sheet", sept.find("Ash").uuid)
    assert page.count('aria-label="aggravated"') == len(sept.marks("Ash")) > 0
    assert scar.grade_label in page
    assert "Brenna" not in page


def test_the_printed_cast_has_everyone_in_the_scene_and_nobody_else(sept):
    sept.create("Latecomer")
    page = sept.storyteller.reads("print_cast", sept.scene.uuid)
    assert [name in page for name in ("Ash", "Marta", "Latecomer")] == [True, True, False]


def test_the_printed_cast_says_who_is_dying(sept):
    sept.storyteller.does("hit", "Marta", aggravated=9)
    assert "Dying until end of round 2" in sept.storyteller.reads("print_cast", sept.scene.uuid)


def test_paper_has_the_time_that_has_run_off_a_timer(docks, wall):
    docks.storyteller.does("hit", "Ash", amount=1, kind="vital")
    # A vital wound bleeds a hit point every 15 minutes.
    wall.jumps(minutes=4)
    assert "11 minutes" in docks.storyteller.reads("print_sheets")
    wall.jumps(minutes=4)
    assert "7 minutes" in docks.storyteller.reads("print_cast", docks.scene.uuid)


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("sept", ["bashing", "lethal", "aggravated"]),
        ("table", ["bashing", "lethal", "aggravated"]),
        ("classic", ["normal", "aggravated"]),
        ("docks", ["lost"]),
    ],
)
def test_paper_has_a_key_to_the_marks_though_nobody_is_hurt(request, db, name, marks):
    game = request.getfixturevalue(name)
    for page in (("print_cast", game.scene.uuid), ("print_sheet", game.find("Ash").uuid)):
        assert (
            re.findall(r'<i class="(\w+)"></i></span></span> \1', game.admin.reads(*page)) == marks
        )


def test_npcs_cards_are_printed_only_when_asked_for(sept):
    sept.create("Fomor", npc=True)
    teller, code = sept.storyteller, sept.find("Fomor").card.printed_code
    assert code not in teller.reads("cards")
    assert code in teller.reads("cards", npcs="")
    assert code in teller.reads("card", sept.find("Fomor").uuid)


def add_rows(sept, number):
    """One more of each thing that paper shows."""
    name, teller = f"Cub {number}", sept.storyteller
    sept.create(name, {**GAROU, "known_gifts": ("Razor Claws",)}, player=f"Player {number}")
    sept.create(f"Guest {number}", guest=True)
    sept.create(f"Elder {number}", npc=True)
    teller.does("add", characters=[sept.find(name).uuid])
    sept.rage_heal(name)
    block = {"name": f"Ghoul {number}", "kind": "other", "track": "Healthy 2, Incapacitated"}
    block |= {"side": "foes", "reveal": "name", "attack-0-source": "Hook", "attack-0-lethal": 1}
    teller.post(sept.url("new_block"), block)
    counts = {f"count-{sept.chronicle.blocks.get(name=block['name']).uuid}": 1}
    encounter = {"name": f"Cellar {number}", "npcs": sept.find(f"Elder {number}").uuid}
    teller.post(sept.url("new_encounter"), encounter | counts)
    teller.does("prepared", encounter=sept.chronicle.encounters.get(name=encounter["name"]).uuid)


def test_printing_makes_as_many_queries_however_many_rows_it_shows(fight):
    addresses = {
        "sheets": fight.url("print_sheets"),
        "cast": fight.url("print_cast", fight.scene.uuid),
        "cards": f"{fight.url('cards')}?all",
        "choosing cards": fight.url("cards"),
    }

    def queries(last):
        counts = {}
        for name, address in addresses.items():
            with CaptureQueriesContext(connection) as made:
                assert last in fight.storyteller.get(address).content.decode()
            counts[name] = len(made)
        return counts

    add_rows(fight, 1)
    few = queries("Cub 1")
    for number in (2, 3, 4):
        add_rows(fight, number)
    assert queries("Cub 4") == few
