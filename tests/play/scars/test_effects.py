"""A scar's effect, figure and Glory: how it gets them, and where they show."""

import json
import re

import pytest
from django.core.management import call_command

from larp.history import verify
from larp.models import Chronicle
from tests import travel
from tests.exchange import importing, moving
from tests.live.screens import Screens
from tests.play.scar_pages import amend, judge, own_page
from tests.sept import text, words
from tests.travel import named

LUNG = "One trait down in Physical tests of Stamina."
JAW = "Two traits down in Social challenges when speaking."


def values(scar):
    scar.refresh_from_db()
    return scar.effect, scar.traits_down, scar.category, scar.glory


def offered(page):
    return re.findall(r'data-types="([^"]+)"', page)


def row_of(game, name="Ash"):
    found = re.search(
        rf"""id="row-{game.find(name).uuid}" data-character='(.*?)' class""", game.admin.board
    )
    return json.loads(found[1])


def on_the_card(game):
    categories = row_of(game)["contestant"]["categories"]
    return [(c, b["name"], b["traits"]) for c, each in categories.items() for b in each["bonuses"]]


def at_the_nights_end(sept, scar, name):
    sept.storyteller.post(sept.url("end_night"), {f"name_{scar.uuid}": name, "only": "names"})


def from_her_phone(sept, scar, name):
    sept.player.post(own_page(sept, scar), {"name": name})
    judge(sept.storyteller, scar, "accept")


@pytest.mark.parametrize(
    "route",
    [
        at_the_nights_end,
        from_her_phone,
        lambda sept, scar, name: amend(sept, scar, name=name),
        lambda sept, scar, _: amend(sept, scar, pick="Collapsed lung"),
    ],
)
def test_a_listed_name_brings_its_effect_and_glory(sept, route):
    scar = sept.rage_heal()
    route(sept, scar, "collapsed Lung")
    assert values(scar) == (LUNG, 1, "physical", 1)
    assert list(verify.faults()) == []


def test_so_does_one_that_is_added_by_hand_or_imported(sept):
    old = {"character": sept.find("Ash").uuid, "date": "2019-05-04", "grade": "minor"}
    sept.storyteller.post(sept.url("old_scar"), old | {"name": "Broken jaw"})
    log = "Character,Scar,Date\nBrenna,Broken Jaw,2019-01-01"
    importing.imports(sept, log)
    scars = sept.chronicle.scars.all()
    assert [(s.grade, *values(s)) for s in scars] == [("minor", JAW, 2, "social", 1)] * 2
    assert "keeps its" not in importing.upload(sept, log)


def test_what_a_scar_already_has_stands(sept):
    scar = sept.rage_heal()
    amend(sept, scar, name="Collapsed lung", effect="She wheezes.", glory=0)
    assert values(scar) == ("She wheezes.", None, "", 0)


def test_another_listed_name_replaces_only_what_the_last_one_brought(sept):
    scar = sept.rage_heal()
    named(sept, scar, "Collapsed lung", glory=4)
    named(sept, scar, "Broken jaw")
    assert values(scar) == (JAW, 2, "social", 4)
    named(sept, scar, "Superficial scars")
    assert values(scar) == ("", None, "", 4)
    named(sept, scar, "Broken jaw")
    named(sept, scar, "Crooked grin")
    assert values(scar) == (JAW, 2, "social", 4)


def test_a_scar_keeps_its_values_when_the_list_changes(sept):
    scar = sept.rage_heal()
    named(sept, scar, "Collapsed lung")
    sept.admin.post(sept.url("preset", "scars") + "?name=Collapsed+lung", {"delete": ""})
    assert "Collapsed lung" not in Chronicle.objects.get().listed_scars()
    assert values(scar) == (LUNG, 1, "physical", 1)


def test_picking_keeps_a_description_that_the_list_cannot_replace(sept):
    scar = sept.rage_heal()
    amend(sept, scar, description="From a spear.", pick="Collapsed lung")
    assert scar.description == "From a spear."


def test_a_figure_is_typed_changed_and_cleared_but_needs_words(sept):
    scar, figure = sept.rage_heal(), {"traits_down": 2, "category": "mental"}
    assert "say that in its effect" in amend(sept, scar, name="Fog", **figure)
    amend(sept, scar, name="Fog", effect="Two down to recall.", **figure)
    assert values(scar) == ("Two down to recall.", 2, "mental", None)
    amend(sept, scar, traits_down="")
    assert values(scar)[1] is None


def test_naming_offers_the_list_for_its_grade(sept):
    scar = sept.rage_heal(chop="Tied")
    minor = ["Cosmetic damage", "Broken jaw", "Collapsed lung", "Missing fingers"]
    assert offered(sept.storyteller.reads("end_night")) == minor
    assert offered(text(sept.player.get(own_page(sept, scar)))) == minor


def shown_in(sept):
    pages = {
        "phone": sept.player.sheet,
        "sheet": sept.admin.reads("character", sept.find("Ash").uuid),
        "row": sept.admin.board,
        "paper": sept.admin.reads("print_sheets"),
        "cast": sept.admin.reads("print_cast", sept.scene.uuid),
        "rival": sept.rival.sheet,
    }
    return {name for name, page in pages.items() if LUNG in page}


@pytest.mark.parametrize("verdict", ["heal", "void"])
def test_an_effect_holds_from_its_naming_until_the_scar_goes(sept, verdict):
    sept.configure({"challenges": True})
    scar = sept.rage_heal()
    state, everywhere = sept.find("Ash").state, {"phone", "sheet", "row", "paper", "cast"}
    named(sept, scar, "Collapsed lung")
    assert (shown_in(sept), on_the_card(sept)) == (everywhere, [("physical", "Collapsed lung", -1)])
    assert 'data-bonus="-1"' in sept.player.sheet
    judge(sept.admin, scar, verdict, "A ruling")
    assert (shown_in(sept), on_the_card(sept)) == (set(), [])
    assert "data-bonus" not in sept.player.sheet
    judge(sept.admin, scar, "restore", "A mistake")
    assert shown_in(sept) == everywhere
    assert sept.find("Ash").state == state


def test_two_scars_of_one_name_are_ticked_apart(sept):
    sept.configure({"challenges": True})
    old = {"character": sept.find("Ash").uuid, "date": "2019-05-04", "pick": "Missing fingers"}
    for _ in range(2):
        sept.storyteller.post(sept.url("old_scar"), old)
    assert [name for _, name, _ in on_the_card(sept)] == ["Missing fingers", "Missing fingers (2)"]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_open_board_follows_a_naming(sept, django_capture_on_commit_callbacks, elsewhere):
    scar, screens = sept.rage_heal("Brenna"), Screens(sept, django_capture_on_commit_callbacks)
    sent = screens.after(
        lambda: named(sept, scar, "Collapsed lung"), from_another_process=elsewhere
    )
    assert [name for name, rows in sent.items() if LUNG in rows] == ["board", "Brenna"]


def test_glory_counts_once_approved_and_goes_with_the_scar(sept):
    def totals():
        pages = sept.player.sheet, sept.admin.reads("print_sheets")
        return {"".join(re.findall(r"Glory from scars: (\d+)", words(page))) for page in pages}

    first = sept.rage_heal()
    named(sept, first, "Missing fingers")
    old = {"character": sept.find("Ash").uuid, "date": "2019-05-04", "pick": "Maimed limb"}
    sept.storyteller.post(sept.url("old_scar"), old)
    second = sept.chronicle.scars.latest("id")
    assert totals() == {""}
    assert "2 Glory once approved" in sept.player.sheet
    judge(sept.admin, first, "approve")
    judge(sept.admin, second, "approve")
    assert totals() == {"5"}
    judge(sept.admin, second, "heal", "A rite")
    judge(sept.admin, second, "approve")
    assert totals() == {"2"}
    judge(sept.admin, first, "void", "A mistake")
    assert totals() == {""}


def test_the_log_has_effect_and_glory(sept):
    named(sept, sept.rage_heal(), "Collapsed lung", glory=7)
    assert f"Minor {LUNG} 7 Rage-Heal" in words(sept.admin.reads("scar_log"))


def test_a_game_with_no_challenges_asks_for_no_figure(table):
    assert "traits_down" not in table.admin.reads("old_scar") + table.admin.reads("preset", "scars")


def test_a_figure_goes_to_a_host_and_another_comes_home(sept, host):
    figure = {"effect": "Slow.", "traits_down": 4, "category": "mental"}
    named(sept, sept.rage_heal(), "Fog", **figure)
    for game in (sept, host):
        game.configure({"challenges": True})
    sept.storyteller.does(
        "heal", "Ash", source="A rite", levels=9, supernatural="on", reaches_aggravated="on"
    )
    host.admits(travel.issues(sept))
    assert on_the_card(host) == [("mental", "Fog", -4)]
    assert "Fog: Slow." in host.admin.reads("print_cast", host.scene.uuid)

    named(host, host.rage_heal(), "Stammer", **figure | {"category": "social"})
    travel.brings_in(sept, host.sends_home())
    assert on_the_card(sept) == [("social", "Stammer", -4), ("mental", "Fog", -4)]


@pytest.mark.parametrize("first_name", ["", "Wheeze"])
def test_undoing_a_corrected_return_takes_back_what_its_name_brought(sept, host, first_name):
    host.admin.post(host.url("preset", "scars") + "?name=Collapsed+lung", {"delete": ""})
    host.admits(travel.issues(sept))
    theirs = host.rage_heal()
    named(host, theirs, first_name, description="From a spear.")
    travel.brings_in(sept, host.sends_home())
    scar = sept.chronicle.scars.get()
    judge(sept.admin, scar, "approve")

    named(host, theirs, "Collapsed lung")
    correction = travel.brings_in(sept, host.sends_home())
    assert values(scar) == (LUNG, 1, "physical", 1)
    undo = sept.admin.corrects("void", entry=correction.uuid)
    assert (*values(scar), scar.name, scar.review) == ("", None, "", None, first_name, "approved")
    sept.admin.corrects("void", entry=undo.uuid)
    assert values(scar) == (LUNG, 1, "physical", 1)


def test_a_corrected_return_with_another_name_keeps_the_hosts_glory(sept, host):
    """The list gives Missing fingers 2 Glory, and a Broken jaw 1."""
    host.admits(travel.issues(sept))
    theirs = host.rage_heal()
    named(host, theirs, "Missing fingers")
    travel.brings_in(sept, host.sends_home())
    named(host, theirs, "Broken jaw")
    named(host, theirs, "Broken jaw", glory=2)
    travel.brings_in(sept, host.sends_home())
    assert values(sept.chronicle.scars.get()) == (JAW, 2, "social", 2)


def test_glory_that_is_typed_with_a_new_name_stands(sept):
    scar = sept.rage_heal()
    named(sept, scar, "Missing fingers", glory=5)
    amend(sept, scar, name="Broken jaw", glory=2)
    assert values(scar) == (JAW, 2, "social", 2)


def test_a_figure_and_its_absence_survive_a_move(sept, tmp_path):
    named(sept, sept.rage_heal(), "Collapsed lung")
    named(sept, sept.rage_heal("Brenna"), "Wheeze", effect="Two traits down on endurance.")
    (file := tmp_path / "sept.json").write_bytes(moving.export(sept))
    call_command("import_chronicle", file, "--name", "Moved")
    moved = Chronicle.objects.exclude(pk=sept.chronicle.pk).get()
    assert [scar.traits_down for scar in moved.scars.order_by("id")] == [1, None]
