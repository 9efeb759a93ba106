"""A guest is never taken for one of the host's own, and leaves only by being sent home."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from larp.exchange import foes_file
from larp.history import verify, visits
from larp.models import Character, EncounterLine
from tests.exchange.importing import heading, imports, undo, upload
from tests.sept import text
from tests.travel import brings_in, issues, named
from tests.views.roster_page import edit

OWN = {
    "spreadsheet": "name,breed,rage\nAsh,lupus,7",
    "grapevine": '<grapevine><werewolf name="Ash" breed="Lupus" rage="7"/></grapevine>',
}


@pytest.fixture
def guest(sept, host):
    brings_in(host, issues(sept))
    return host.find("Ash")


def stored(character):
    return Character.objects.values().get(pk=character.pk)


def retires(host, guest):
    return text(host.storyteller.post(host.url("retire_character", guest.uuid), follow=True))


@pytest.mark.parametrize("gone", [True, False])
@pytest.mark.parametrize("file", OWN)
def test_the_hosts_own_character_of_a_guests_name_comes_in_as_new(host, guest, file, gone):
    if gone:
        host.sends_home()
    before = stored(guest)
    assert heading(upload(host, OWN[file])) == "1 new"
    imports(host, OWN[file])
    own = host.chronicle.characters.get(guest=False)
    assert (own.name, own.state.sheet.rage, own.retired) == ("Ash", 7, False)
    assert stored(guest) == before
    assert heading(upload(host, OWN[file])) == "1 the same"


def test_the_shell_takes_no_guest_for_a_match(host, guest, tmp_path):
    (file := tmp_path / "own.csv").write_text("name,rage\nAshe,7")
    before, flags = stored(guest), ("--accept-matches", "--chronicle=Stone Owl")
    call_command("import_characters", file, *flags, stdout=StringIO())
    assert (stored(guest), host.find("Ashe").guest) == (before, False)


def test_an_old_scar_log_gives_a_guest_no_scar(host, guest):
    log = "character,scar,grade\nAsh,Limp,major"
    assert "Nobody on the roster has that name." in upload(host, log)
    imports(host, OWN["spreadsheet"])
    imports(host, log)
    assert host.chronicle.scars.get().character.guest is False


def test_the_exports_tell_a_guest_from_her_namesake(host, guest):
    host.storyteller.does("add", characters=guest.uuid)
    named(host, host.rage_heal(), "Torn ear")
    host.create("Ash", {"rage": 9})
    for route, found in (("export_sheet", "roster", "csv"), "2"), (("scar_csv",), "1"):
        saved = host.admin.get(host.url(*route)).getvalue()
        assert heading(upload(host, saved)) == f"{found} the same"


def test_a_walk_in_who_came_from_a_file_follows_it_until_she_is_sent_home(host):
    imports(host, OWN["grapevine"])
    edit(host, "Ash", guest="on")()
    assert heading(upload(host, OWN["grapevine"])) == "1 the same"
    assert "slip" in host.tries_to_send_home()
    assert heading(upload(host, OWN["grapevine"])) == "1 new"


def test_a_file_of_foes_puts_no_guest_in_an_encounter(host):
    host.create("Rogue", npc=True, guest=True)
    ambush = {"name": "Ambush", "npcs": [{"name": "Rogue", "sheet": {}}]}
    file = {"format": foes_file.FORMAT, "system": "minds_eye", "encounters": [ambush]}
    sent = SimpleUploadedFile("foes.json", json.dumps(file).encode())
    host.storyteller.post(host.url("foes"), {"file": sent})
    line = EncounterLine.objects.get(encounter__name="Ambush")
    assert (line.character, str(line.block)) == (None, "Rogue")


def test_a_guest_is_not_retired_alone_or_among_others(host, guest):
    host.create("Dov")
    assert "Ash is a guest here. Send them home instead." in retires(host, guest)
    both = {"change": "retire", "characters": [guest.uuid, host.find("Dov").uuid]}
    assert "Send them home instead." in text(host.storyteller.post(host.url("roster"), both))
    assert not host.chronicle.characters.filter(retired=True)


def test_her_page_offers_to_send_her_home_in_place_of_retiring_her(host, guest):
    page = host.storyteller.reads("edit_character", guest.uuid)
    assert host.url("send_home", guest.uuid) in page
    assert host.url("retire_character", guest.uuid) not in page


def test_a_guest_on_papers_stays_a_guest_until_she_is_sent_home(host, guest):
    assert "Send them home first." in text(edit(host, "Ash", guest="")())
    assert host.find("Ash").guest
    host.sends_home()
    edit(host, "Ash", guest="")()
    assert not host.find("Ash").guest


def test_one_who_has_moved_in_for_good_is_owed_no_corrected_return(host, guest):
    host.sends_home()
    edit(host, "Ash", guest="")()
    host.storyteller.post(host.url("retire_character", guest.uuid), {"return": ""})
    host.storyteller.does("hit", "Ash", scene="", lethal=2)
    assert "Ash has retired." in retires(host, guest)
    assert visits.outdated(host.chronicle) == []


def test_a_walk_in_who_was_ticked_by_mistake_can_be_unticked_and_retired(host):
    host.create("Dov", guest=True)
    edit(host, "Dov", guest="")()
    assert "Dov has retired." in retires(host, host.find("Dov"))


def test_no_undo_takes_away_a_guest_who_has_played_since(host, guest):
    back = undo(host, undo(host, host.chronicle.stays.get().entry))
    host.storyteller.does("hit", "Ash", scene="", lethal=2)
    assert "Send them home instead." in text(host.storyteller.send("undo", entry=back.uuid))
    assert json.loads(host.sends_home())["wounds"]["marks"] == "LL"
    assert list(verify.faults()) == []


def test_one_whom_an_earlier_release_retired_is_brought_back_and_sent_home(host, guest):
    host.storyteller.does("hit", "Ash", scene="", lethal=2)
    Character.objects.filter(pk=guest.pk).update(retired=True)
    host.storyteller.post(host.url("retire_character", guest.uuid), {"return": ""})
    assert json.loads(host.sends_home())["wounds"]["marks"] == "LL"
