"""Names sort, packs match and vampires are worded in one way on every page."""

import re
from functools import partial

import pytest

from larp.play.roster import character_edits
from larp.text.names import by_name, pack_key
from tests.exchange.importing import heading, imports, upload
from tests.history.nights import end_night, recap
from tests.sept import text, words
from tests.views.roster_page import edit

VAMPIRE = {"kind": "vampire"}
IN_ORDER = ["Émile", "“Fang”", "garou 2", "Garou 10"]


def listed(sept, **filters):
    return re.findall(
        r'<span><a href="[^"]+">(.*?)</a>', sept.storyteller.reads("roster", **filters)
    )


def stored_with(sept, **packs):
    """As an earlier release left them."""
    for name, pack in packs.items():
        sept.chronicle.characters.filter(name=name).update(pack=pack)


def options(page, name):
    select = re.search(rf'<select name="{name}".*?</select>', page, re.S)[0]
    return re.findall(r'<option value="[^"]+"[^>]*>([^<]*)', select)


def label(page, name):
    return re.search(rf'<label for="[\w-]*{name}">([^<]*)', page)[1]


def test_names_sort_by_their_numbers_without_regard_to_case_accents_or_quotes():
    names = ["2 Crows", "10 Crows", "Ash", "Ash 9", "Ash 10", "Ash B", *IN_ORDER, "Zed ²"]
    assert by_name(reversed(names)) == names


@pytest.mark.parametrize(
    ("one", "other"), [("ÉCLAIR", "éclair"), ("E\u0301clair", "éclair"), ("ВОЛКИ", "Волки")]
)
def test_case_makes_no_other_pack_but_an_accent_does(one, other):
    assert pack_key(one) == pack_key(other) != pack_key("eclair")


def test_every_list_of_characters_is_in_that_order(sept):
    for name in reversed(IN_ORDER):
        sept.create(name)
    reads = sept.storyteller.reads
    routes = "chronicle roster cards downtime paper old_scar print_sheets stories scar_log visitors"
    pages = {route: reads(route) for route in routes.split()}
    pages["add"] = text(sept.storyteller.send("add", open=1))
    pages["export"] = reads("export_sheet", "roster", "csv")
    sept.scene = sept.start_scene("The moot", *IN_ORDER)
    for name in IN_ORDER:
        sept.rage_heal(name)
    pages |= {"board": sept.storyteller.board.partition('id="cast"')[2]}
    pages |= {"log": words(reads("scar_log", sort="character").partition("<tbody")[2])}
    pages["night"] = recap(sept, end_night(sept)).partition("The moot:")[2]
    pages["report"] = words(reads("report")).partition("Ash")[2]
    for where, page in pages.items():
        assert list(dict.fromkeys(re.findall("|".join(IN_ORDER), page))) == IN_ORDER, where


def test_the_roster_finds_a_character_by_each_word_of_her_row(sept):
    sept.create("Renée", VAMPIRE, tribe="Toreador", pack="Les Étoiles", npc=True)
    sept.create("Dov", guest=True, player="Zoë", auspice="Ahroun")
    sept.storyteller.does("here", "Dov", scene="")
    sept.storyteller.does("hit", "Ash", aggravated=8)
    rows = re.findall(r'<tr id="character.*?</tr>', sept.storyteller.reads("roster"), re.S)
    for name, row in zip(listed(sept), rows, strict=True):
        without_track = re.sub(r"</td>\s*<td><span class=\"track.*?</td>", "", row, flags=re.S)
        assert name in listed(sept, q=words(without_track).upper())
    assert listed(sept, q="vampire npc etoiles") == ["Renée"]
    assert listed(sept, q="incapacitated quarry") == ["Ash"]
    assert listed(sept, q="here guest") == ["Dov"]


def test_stored_packs_that_differ_by_case_are_offered_and_matched_as_one(sept):
    scars = {name: sept.rage_heal(name) for name in ("Ash", "Brenna")}
    stored_with(sept, Ash="ÉCLAIR", Brenna="Éclair", Marta="Éclair")
    reads = sept.storyteller.reads
    assert options(reads("roster"), "pack") == options(reads("scar_log"), "pack") == ["Éclair"]
    assert listed(sept, pack="éclair") == ["Ash", "Brenna", "Marta"]
    assert all(
        each.get_absolute_url() in reads("scar_log", pack="éclair") for each in scars.values()
    )
    assert "Show these 3 cards" in reads("cards", q="éclair")
    sept.storyteller.does("remove", "Ash", "Brenna", "Marta")
    assert "Everyone here 3 Éclair 3" in words(text(sept.storyteller.send("add", open=1)))


def test_whoever_joins_a_pack_takes_its_spelling_and_all_together_can_change_it(sept):
    sept.create("Dov", pack="Night Owls")
    edit(sept, "Ash", pack="night owls")()
    imports(sept, "Name,Pack,Rage\nEcho,NIGHT OWLS,3\n")
    names = "Dov", "Ash", "Echo"
    assert {sept.find(name).pack for name in names} == {"Night Owls"}
    assert heading(upload(sept, "Name,Pack,Rage\nEcho,night OWLS,3\n")) == "1 the same"
    uuids = [sept.find(name).uuid for name in names]
    sept.write(partial(character_edits.set_pack, uuids=uuids, pack="Night owls"))
    assert {sept.find(name).pack for name in names} == {"Night owls"}


def test_a_vampire_has_a_clan_and_a_coterie_and_no_auspice(sept):
    sept.create("Lucien", VAMPIRE, pack="The Salon", tribe="Toreador")
    reads, uuid = sept.storyteller.reads, sept.find("Lucien").uuid
    form, garou = reads("edit_character", uuid), reads("edit_character", sept.find("Ash").uuid)
    assert (label(form, "tribe"), label(form, "pack")) == ("Clan", "Coterie")
    assert (label(garou, "tribe"), label(garou, "pack")) == ("Tribe", "Pack")
    assert re.search(r'name="auspice"[^>]*data-only-for="kind=shifter=human=other"', form)
    assert label(reads("roster"), "pack") == label(reads("scar_log"), "pack") == "Coterie"

    edit(sept, "Lucien", pack="The Court")()
    assert "coterie is now “The Court”" in reads("journal")
    assert "Clan: Toreador → Ventrue" in upload(sept, "Name,Clan\nLucien,Ventrue\n")
    edit(sept, "Ash", pack="Owls")()
    assert label(reads("roster"), "pack") == "Pack or coterie"


def test_so_has_a_tabletop_vampire(table):
    table.create("Lucien", VAMPIRE)
    for name, expected in {"Lucien": ("Clan", "Coterie"), "Ash": ("Tribe", "Pack")}.items():
        form = table.storyteller.reads("edit_character", table.find(name).uuid)
        assert (label(form, "tribe"), label(form, "pack")) == expected
