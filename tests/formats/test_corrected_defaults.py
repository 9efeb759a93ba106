"""An older Mind's Eye chronicle takes the corrections, and its history keeps its own rules."""

import json
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command

from larp.history import verify, visits
from larp.models import BattleScar, Chronicle, Step
from larp.play.visits import leaving
from rules.core import codec
from rules.minds_eye import MINDS_EYE, House
from tests.formats.released import SECOND


def test_it_takes_those_that_it_never_changed(opened):
    chronicle = Chronicle.objects.get(pk=opened("minds_eye").id)
    house, weapons = chronicle.house, chronicle.presets(chronicle.weapon_list)
    sizes = [len(house.traits_of(form)) for form in ("glabro", "crinos", "hispo", "lupus")]
    assert (sizes, house.frenzy_lifts_penalties, house.rage_heals) == ([4, 8, 8, 5], True, 3)
    assert (weapons["Club"]["bashing"], weapons["Sword"]["traits"]) == (1, 3)
    assert (weapons["Klaive"]["aggravated"], weapons["Klaive"]["silver"]) == (2, True)
    gifts = chronicle.presets(chronicle.preset_list("gifts"))
    assert (gifts["Luna’s Armor"]["healthy"], gifts["Spirit of the Fray"]["lasts"]) == (1, "always")


def test_and_keeps_what_it_changed(db, tmp_path):
    old = SECOND.chronicle_file("minds_eye")
    old["chronicle"]["house"]["data"]["hispo_traits"] = 7
    old["chronicle"]["presets"]["in_hand"] = [{"name": "Whip", "traits": 1}]
    (club,) = (w for w in old["chronicle"]["presets"]["weapons"] if w["source"] == "Club")
    club["bashing"] = 3
    (file := tmp_path / "old.json").write_text(json.dumps(old))
    call_command("import_chronicle", file)
    chronicle = Chronicle.objects.get()
    weapons = chronicle.presets(chronicle.weapon_list)
    assert (chronicle.house.hispo_traits, len(chronicle.house.lupus_traits)) == (7, 5)
    assert (weapons["Club"]["bashing"], weapons["Whip"]["traits"]) == (3, 1)
    assert chronicle.presets(chronicle.preset_list("gifts"))["Moon’s Veil"]["traits"] == 1


@pytest.mark.parametrize("opened", ["imported"], indirect=True)
def test_its_history_plays_again_as_it_did(opened, release):
    game = opened("minds_eye")
    assert list(verify.faults()) == []
    verbs = ("hit", "rage_heal", "shift", "lose_trait", "wield")
    steps = Step.objects.filter(character__chronicle=game.id, command__verb__in=verbs, void=False)
    assert steps.filter(command__verb="rage_heal").exists()
    for step in steps.select_related("source"):
        house = codec.load(step.source.house, House)
        assert (house.hispo_traits, house.frenzy_lifts_penalties) == (6, False)
        before, after = (codec.load(s, MINDS_EYE.state_type) for s in (step.before, step.after))
        again = MINDS_EYE.apply(before, codec.load_command(step.command, MINDS_EYE), house).state
        for name in ("marks", "rage", "form", "traits_spent", "form_traits_spent", "in_hand"):
            assert getattr(again, name) == getattr(after, name), step.command


@pytest.mark.parametrize("release", [SECOND])
def test_a_guest_who_went_home_before_is_owed_no_corrected_return(opened):
    chronicle = Chronicle.objects.get(pk=opened("minds_eye").id)
    stay = chronicle.stays.get(character__name="Juno")
    assert not leaving.is_outdated(stay, visits.story_of)


def test_it_gains_the_books_scars_beside_its_own_and_keeps_them_once_saved(opened):
    chronicle = Chronicle.objects.get(pk=opened("minds_eye").id)
    chronicle.store_rules()
    listed = Chronicle.objects.get(pk=chronicle.pk).listed_scars()
    assert (listed["Crushed lung"]["traits_down"], listed["Broken jaw"]["traits_down"]) == (2, 2)


@pytest.mark.parametrize("route", ["restored", "imported"])
def test_a_scar_from_its_list_gets_the_figure_that_its_words_give(
    transactional_db, tmp_path, settings, route
):
    settings.DATA_DIR, words = tmp_path, "Two traits down on endurance."
    if route == "restored":
        file = SECOND.unpack("backup.sqlite3", tmp_path / "old")
        with closing(sqlite3.connect(file)) as backup, backup:
            for table, column in ("battlescar", "effect"), ("scaredit", "changes"):
                reword = f"UPDATE larp_{table} SET {column} = replace({column}, 'No depth', ?)"
                backup.execute(reword, [words])
        call_command("restore", file)
    else:
        old = json.dumps(SECOND.chronicle_file("minds_eye"))
        (file := tmp_path / "old.json").write_text(old.replace("No depth", words))
        call_command("import_chronicle", file)
    figured = BattleScar.objects.exclude(traits_down=None)
    found = figured.values_list("chronicle__system_key", "effect", "traits_down", "category")
    assert set(found) == {("minds_eye", words, 2, "physical")}
