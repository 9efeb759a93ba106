"""What format version 2 added is still in play. See version_2/README.md."""

import re
from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from larp.history import verify
from larp.models import Chronicle
from larp.play.scenes import lineup
from rules import SYSTEMS
from tests.formats import released
from tests.formats.released import SECOND
from tests.sept import text, words
from tests.travel import Host, brings_in

# Ivo's papers were issued before he was hurt.
UNHURT = {"minds_eye": "", "tabletop": "", "classic": "", "hit_points": 10}


@pytest.fixture
def release():
    return SECOND


def turns_to_come(game):
    """Done is pressed until the round is over."""
    cast, names = Chronicle.objects.get(pk=game.id).characters.exclude(scene=None), []
    while up := lineup.order_of(cast.all()).up:
        names.append(cast.get(seat=up.first.id).name)
        game.does("end_turn", slot=up.id)
    return names


def uploads(game, route, name):
    file = SimpleUploadedFile(name, SECOND.content(name))
    return text(game.staff.post(game.url(route), {"file": file}, follow=True))


def test_the_round_the_gifts_the_ambush_and_the_visits_go_on(opened):
    game = opened("minds_eye")
    chronicle = Chronicle.objects.get(pk=game.id)

    def state(name):
        return chronicle.characters.get(name=name).state

    # Gwen was given the turn. Kit has acted, and his extra action comes after everyone's first.
    first, *others, last = turns_to_come(game)
    assert (first, last, "Kit" in others) == ("Gwen", "Kit", False)
    assert [gift.name for gift in state("Kit").running] == ["Razor Claws", "Luna’s Armor"]
    assert (state("Vesna").torpor, state("Vesna").sheet.generation) == (True, 9)

    phone = game.phone("Ash")
    assert "Ghoul" not in text(phone.get(game.url("sheet", game.uuids["Ash"])))
    game.does("reveal_ambush", ambush="The cellar")
    assert "Ghoul" in text(phone.get(game.url("sheet", game.uuids["Ash"])))

    came = set(chronicle.characters.exclude(arrived_at=None).values_list("name", flat=True))
    assert ("Ivo" in came, "Hale" in came) == (True, False)
    middle = [entry["uuid"] for entry in game.old["entries"] if entry["kind"] == "night"][1]
    recap = words(text(game.staff.get(game.url("night", middle))))
    assert ("14 March 2026" in recap, "The cellar" in recap) == (True, True)
    assert re.search("Who came.*Juno.*Scenes", recap)

    assert game.scars("Ivo") == ["major"]
    assert "brought in already" in uploads(game, "visitors", "minds_eye-return.json")
    game.does("end_scene")
    assert state("Kit").running == ()
    game.staff.post(game.url("send_home", game.uuids["Kit"]))
    stay = chronicle.stays.latest("id")
    returned = game.staff.get(game.url("return_file", stay.uuid))
    assert b'"marks": "A"' in b"".join(returned)
    assert list(verify.faults()) == []


def test_a_sign_in_outlasts_the_upgrade(transactional_db, settings, tmp_path, wall):
    """It restores for itself, since upgrading a sign-in needs the key that signed it."""
    settings.DATA_DIR = tmp_path
    wall.now = datetime.fromisoformat(
        SECOND.chronicle_file("classic")["entries"][-1]["received_at"]
    )
    settings.SECRET_KEY, session = (SECOND.folder / "sign-in.txt").read_text().split()
    call_command("restore", SECOND.unpack("backup.sqlite3", tmp_path / "old"))
    browser, chronicle = Client(), Chronicle.objects.get(name="classic")
    browser.cookies[settings.SESSION_COOKIE_NAME] = session
    assert browser.get(reverse("roster", args=[chronicle.pk])).status_code == 200


@pytest.mark.parametrize("key", released.SYSTEM_KEYS)
def test_its_papers_and_its_file_of_foes_come_into_a_new_chronicle(db, key):
    host = Host(SYSTEMS[key])
    brings_in(host, SECOND.content(f"{key}-papers.json"))
    ivo = host.find("Ivo")
    assert (ivo.home, ivo.state.hp if key == "hit_points" else ivo.state.marks) == (
        key,
        UNHURT[key],
    )

    file = SimpleUploadedFile("foes.json", SECOND.content(f"{key}-foes.json"))
    host.admin.post(host.url("foes"), {"file": file})
    host.admin.does("prepared", encounter=host.chronicle.encounters.get(name="The cellar").uuid)
    host.admin.does("reveal_ambush", ambush="The cellar")
    ghoul = host.find("Ghoul 2")
    assert (ghoul.note, [each["source"] for each in ghoul.attacks]) == ("Fears fire.", ["Hook"])
    assert host.find("The Landlord").npc
