"""A werewolf with no trait on the Stamina list hears of it before she falls."""

import re
from io import StringIO

import pytest
from django.core.management import call_command

from larp.models import Chronicle
from rules.minds_eye.house import STAMINA_TRAITS
from tests.exchange.importing import heading, submit, upload
from tests.sept import form_of, text

FILE = """name,rage,physical
Dov,3,"Tough 2, Quick"
Ela,3,tough
Fay,3,"Robust, Lithe"
Gus,3,7
Kin,,Wiry
"""
WARNING = "no trait on the Stamina list"


@pytest.fixture
def admin(sept):
    """Whoever uploads is then the admin."""
    sept.storyteller = sept.admin
    return sept


def listed(sept):
    return Chronicle.objects.get(pk=sept.chronicle.pk).house.stamina_traits


def offered(page):
    return re.findall(r'name="stamina" value="([^"]*)"', page)


def test_the_files_other_traits_are_offered_the_most_useful_first(admin):
    page = upload(admin, FILE)
    assert "<b>Dov, Ela</b>" in page
    assert offered(page) == ["Tough", "Quick", "Lithe", "Wiry"]
    submit(admin, page)
    assert listed(admin) == STAMINA_TRAITS


def test_one_press_imports_and_adds_the_ticked_and_a_second_does_nothing(admin):
    page, before = upload(admin, FILE), admin.entries
    for _ in range(2):
        roster = submit(admin, page, stamina=["Tough", "Wiry"])
        assert heading(roster) == "Roster"
    assert listed(admin) == (*STAMINA_TRAITS, "Tough", "Wiry")
    assert admin.entries == before + 2
    assert WARNING not in roster
    assert "Stamina traits. Added: Tough, Wiry." in admin.admin.reads("journal")


def test_they_can_be_added_a_few_at_a_time_with_nobody_imported(admin):
    page = submit(admin, upload(admin, FILE), stamina="Quick", add_traits="yes")
    assert (heading(page), "<b>Ela</b>" in page) == ("5 new", True)
    page = submit(admin, page, stamina="Tough", add_traits="yes")
    assert (listed(admin), offered(page)) == ((*STAMINA_TRAITS, "Quick", "Tough"), [])
    assert "Imported from sept: 5 new." in submit(admin, page)


def test_the_offer_stands_for_those_who_are_here_already(admin):
    submit(admin, upload(admin, FILE))
    page = upload(admin, FILE)
    assert (heading(page), offered(page)[0]) == ("5 the same", "Tough")


@pytest.mark.parametrize(
    ("ticked", "cause"),
    [
        ([], "Tick at least one trait"),
        (["robust"], "Tick at least one trait"),
        (["a\0"], "Null characters are not allowed"),
        ([f"Trait {'s' * (n // 9)}{'abcdefghi'[n % 9]}" for n in range(54)], "limit of 60"),
    ],
)
def test_what_cannot_be_added_is_refused_with_its_cause(admin, ticked, cause):
    assert cause in submit(admin, upload(admin, FILE), stamina=ticked, add_traits="yes")
    assert listed(admin) == STAMINA_TRAITS


def test_only_an_admin_changes_the_list(sept):
    page = upload(sept, FILE)
    assert (offered(page), "Tough, Quick, Lithe, Wiry." in page) == ([], True)
    data = form_of(page) | {"stamina": "Tough", "add_traits": "yes"}
    assert "Only an admin" in text(sept.storyteller.post(sept.url("import_characters"), data))
    assert listed(sept) == STAMINA_TRAITS


def test_a_system_with_no_such_list_offers_nothing(table, sept_file):
    assert "Stamina list" not in upload(table, sept_file.read_bytes())


def test_the_shell_names_them_and_the_traits(db, tmp_path):
    (file := tmp_path / "file").write_text(FILE)
    call_command("import_characters", file, dry_run=True, stdout=(out := StringIO()))
    assert "No trait on the Stamina list: Dov, Ela." in out.getvalue()
    assert "Tough, Quick, Lithe, Wiry." in out.getvalue()


def test_the_roster_says_so_until_the_list_has_one_of_hers(sept):
    submit(sept, upload(sept, FILE))
    top, *rows = sept.storyteller.reads("roster").split("<tr id=")
    assert f"Each of 2 characters marked below has {WARNING}" in top
    assert [re.search(r">(\w+)</a>", row)[1] for row in rows if WARNING in row] == ["Dov", "Ela"]
    sept.configure({"stamina_traits": ("Robust", "Tough")})
    assert WARNING not in sept.storyteller.reads("roster")


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["Dov", "Fay"], f"Dov has {WARNING}"),
        (["Dov", "Ela", "Kin"], "cannot pay for a Rage-Heal: Dov, Ela. Added: Dov, Ela, Kin."),
    ],
)
def test_the_board_says_so_as_she_joins_and_other_players_hear_nothing(sept, names, said):
    submit(sept, upload(sept, FILE))
    sept.storyteller.does("add", characters=[sept.find(name).uuid for name in names])
    assert said in sept.storyteller.board
    assert WARNING not in sept.player.sheet


def test_the_add_dialog_stars_them(sept):
    submit(sept, upload(sept, FILE))
    dialog = text(sept.storyteller.send("add", open=1))
    assert re.findall(r"(\w+) \*</label>", dialog) == ["Dov", "Ela"]
    assert f"Whoever has a * has {WARNING}" in dialog
