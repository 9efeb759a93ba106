import gzip
import json
import tracemalloc
from contextlib import nullcontext
from functools import partial
from io import StringIO
from itertools import pairwise

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from larp.exchange.chronicle_file import inserting, loading
from larp.exchange.chronicle_file.tables import CHRONICLE, TABLES
from larp.history import journal, verify
from larp.models import Card, Chronicle, Link, Step
from larp.play.scenes import turns
from tests import challenges, duels
from tests.dialog import Dialog
from tests.exchange.moving import ADDRESS, export, upload
from tests.sept import Person, form_of, text


def test_it_holds_no_password_or_code(sept):
    link = sept.chronicle.links.create(purpose=Link.Purpose.INVITATION, role="admin")
    user = sept.member.user
    user.set_password("a long password")
    user.save()
    sept.admin.force_login(user)
    saved = export(sept).decode()
    assert "Ash’s player" in saved
    for secret in (link.token, user.password, *Card.objects.values_list("code", flat=True)):
        assert secret not in saved


def test_it_is_previewed_and_comes_in_as_a_new_chronicle_that_plays_on(sept):
    sept.rage_heal()
    preview = upload(sept, export(sept))
    assert "3 characters, 1 scene" in preview
    assert Chronicle.objects.count() == 1

    sept.storyteller.post(ADDRESS, form_of(preview) | {"name": "Weekend"})
    original, marks = sept.chronicle, sept.marks("Ash")
    sept.chronicle = Chronicle.objects.get(name="Weekend")
    assert (sept.marks("Ash"), sept.chronicle.scars.count()) == (marks, 1)
    sept.storyteller.does("hit", "Brenna", lethal=1)
    assert len(sept.marks("Brenna")) == 1
    assert not original.characters.get(name="Brenna").state.marks
    assert sept.admin.get(reverse("chronicle", args=[sept.chronicle.pk])).status_code == 403


def test_a_fight_keeps_its_turns_sides_and_gifts_and_plays_on(sept):
    def ends_turn(name):
        sept.write(partial(turns.end, slot_id=sept.slot(name)))

    sept.storyteller.does("turns_on")
    sept.storyteller.does("side", "Brenna", side="foes")
    sept.storyteller.does("power", "Ash", power="Resist Pain")
    ends_turn("Ash")
    saved = export(sept)
    passed = [each["summary"] for each in json.loads(saved)["entries"] if each["kind"] == "turn"]
    assert passed == ["Acted: Ash."]

    sept.storyteller.post(ADDRESS, form_of(upload(sept, saved)) | {"name": "Weekend"})
    sept.chronicle = Chronicle.objects.get(name="Weekend")
    sept.member = sept.chronicle.members.exclude(user=None).get()
    ash = sept.find("Ash").state
    assert (ash.willpower_spent, [gift.name for gift in ash.running]) == (1, ["Resist Pain"])
    assert sept.find("Brenna").side == "foes"
    ends_turn("Brenna")
    assert list(verify.faults()) == []


def test_a_declaration_travels_in_the_file_and_a_damaged_one_is_refused(fight):
    fight.player.does("declare", at=fight.find("Marta").seat, attack="Claws")
    saved = export(fight)
    damage = changed(lambda file: file["characters"][0]["declaration"]["data"].update(aim=5))
    assert "in characters, row 1, declaration" in upload(fight, damage(saved))

    fight.storyteller.post(ADDRESS, form_of(upload(fight, saved)) | {"name": "Weekend"})
    fight.chronicle = Chronicle.objects.get(name="Weekend")
    ash, marta = fight.find("Ash"), fight.find("Marta")
    made = ash.last_declared(ash.scene)
    assert (made.round, made.attack, made.aim.uuid) == (1, "Claws", marta.uuid)
    assert made.aim.holds(marta, for_player=False)


def test_a_players_challenge_still_waits_in_the_copy_and_is_answered_there(fight):
    challenges.equip(fight, "Ash", "Brenna")
    duel = duels.enters(fight, attacking_retests=challenges.BRAWL)
    fight.storyteller.post(ADDRESS, form_of(upload(fight, export(fight))) | {"name": "Weekend"})
    fight.chronicle = Chronicle.objects.get(name="Weekend")
    defender = Person(fight, character="Brenna")
    assert "<b>Ash</b> challenged you" in defender.sheet
    duels.agrees(fight, duel, defender)
    assert (fight.marks("Brenna"), fight.find("Ash").state.spent("abilities")) == ("AA", ("Brawl",))
    assert list(verify.faults()) == []


def test_challenges_read_the_same_in_the_copy_and_can_be_fixed_and_settled_there(fight):
    def read():
        entries = list(journal.listed(fight.chronicle.entries.filter(kind="act")))
        states = [fight.find(name).state for name in ("Ash", "Brenna", "Marta")]
        return states, [line.tellings for line in journal.Reader(fight.chronicle).lines(entries)]

    challenges.equip(fight, "Ash", "Brenna")
    challenges.mob(fight, ("Marta", "Ash"))
    *_, gift = [challenges.insists(fight, kind) for kind in challenges.KINDS]
    fight.next_round()
    challenges.plays(fight, "relented", on="Marta", attacking_attack="Fist", fight=1, round=1)
    fight.storyteller.does("challenges_off")
    before, preview = read(), upload(fight, export(fight))

    fight.storyteller.post(ADDRESS, form_of(preview) | {"name": "Weekend"})
    fight.chronicle = Chronicle.objects.get(name="Weekend")
    assert (read(), fight.chronicle.plays_challenges) == (before, False)
    assert (
        Dialog(fight.storyteller, "change_challenge", entry=gift.uuid)
        .press(result="lost")
        .apply()
        .saved
    )
    fight.storyteller.does("insert_late", request=fight.chronicle.waiting.get().uuid)
    assert (fight.find("Brenna").state.running, fight.marks("Marta")) == ((), "BBB")
    assert list(verify.faults()) == []


def changed(change):
    def damage(saved):
        change(document := json.loads(saved))
        return json.dumps(document).encode()

    return damage


DAMAGE = {
    "damaged or cut short": lambda saved: saved[:-50],
    "not a chronicle exported from Scarbook": lambda _: b"name,rage",
    "limit of 20 deep": lambda saved: saved.replace(b"{", b'{"a":%b,' % (b"[" * 30 + b"]" * 30), 1),
    "from a newer Scarbook": changed(lambda document: document.update(version=2)),
    "in scenes, row 1": changed(lambda document: document["scenes"][0].pop("name")),
    "in steps, row 1": changed(lambda document: document["steps"][0].update(character="x")),
    "does not hang together": changed(lambda document: document["characters"][0].update(places=9)),
    "in characters, row 1, places": changed(
        lambda document: document["characters"][0].update(places=2_000_000_000)
    ),
    "of 999999999 is missing": changed(
        lambda document: document["characters"][0].update(places=999_999_999)
    ),
    "in entries, row 5, moment_before": changed(
        lambda document: document["entries"][4].update(moment_before={"v": 1, "data": 5})
    ),
    "in entries: Two of its rows clash": changed(
        lambda document: document["entries"][1].update(key=document["entries"][0]["key"])
    ),
    "row 1, corrects: It must refer to an earlier row": changed(
        lambda document: document["entries"][0].update(corrects=document["entries"][0]["uuid"])
    ),
    "row 1, house: It holds over 100,000 values": changed(
        lambda document: document["entries"][0]["house"].update(more=[[]] * 100_000)
    ),
    "cut short: Compressed file ended": lambda saved: gzip.compress(saved)[:-50],
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_refused_whole_with_its_cause(sept, cause):
    sept.storyteller.does("hit", "Ash", lethal=2)
    assert cause in upload(sept, DAMAGE[cause](export(sept)))
    assert Chronicle.objects.count() == 1


def test_a_flood_of_empty_rows_is_refused_without_being_built(sept):
    flood = export(sept).replace(b'"steps":[', b'"steps":[' + b"[]," * 1_000_000)
    upload(sept, b"so that the page's templates are loaded")
    tracemalloc.start()
    page = upload(sept, flood)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "in steps, row 1" in page
    # As lists they would take over 20 times the file's size. The test client copies it too.
    assert peak < 10 * len(flood)


def test_a_small_file_cannot_unpack_past_the_limit(sept, monkeypatch):
    monkeypatch.setattr("larp.forms.chronicle_import.LARGEST_UNPACKED", 1024 * 1024)
    page = upload(sept, gzip.compress(export(sept) + b" " * 2_000_000))
    assert "over the limit of 1 MB unpacked" in page
    assert "scarbook import_chronicle" in page


def test_a_preview_takes_no_lock_and_writes_nothing(sept):
    saved = export(sept)
    sept.storyteller.get(ADDRESS)
    with CaptureQueriesContext(connection) as queries:
        assert "3 characters" in upload(sept, saved)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_second_press_leads_to_the_chronicle_that_the_first_made(sept):
    chosen = form_of(upload(sept, export(sept))) | {"name": "Weekend"}
    first, second = (sept.storyteller.post(ADDRESS, chosen) for _ in range(2))
    weekend = Chronicle.objects.get(name="Weekend").get_absolute_url()
    assert first.get("Location") == second.get("Location") == weekend


def test_of_two_processes_with_one_press_the_slower_leaves_nothing(sept, monkeypatch):
    sept.rage_heal()
    chosen = form_of(upload(sept, export(sept))) | {"name": "Weekend"}
    fill = inserting.Inserter.fill

    def overtaken(*arguments):
        fill(*arguments)
        monkeypatch.setattr(inserting.Inserter, "fill", fill)
        monkeypatch.setattr("larp.views.chronicle_import._reading", nullcontext())
        sept.storyteller.post(ADDRESS, chosen)

    monkeypatch.setattr(inserting.Inserter, "fill", overtaken)
    slower = sept.storyteller.post(ADDRESS, chosen)
    assert (
        slower["Location"] == Chronicle.objects.exclude(name="Iron Lake").get().get_absolute_url()
    )


def test_a_name_that_she_has_already_is_asked_for_again(sept):
    chosen = form_of(upload(sept, export(sept)))
    again = text(sept.storyteller.post(ADDRESS, chosen | {"name": "Iron Lake"}))
    assert "already have a chronicle of that name" in again
    sept.storyteller.post(ADDRESS, form_of(again) | {"name": "Weekend"})
    assert Chronicle.objects.get(name="Weekend").characters.count() == 3


def test_a_preview_cannot_bring_in_another_file_than_it_checked(sept):
    first = form_of(upload(sept, export(sept)))
    sept.create("Latecomer")
    swapped = form_of(upload(sept, export(sept))) | {"checked": first["checked"], "name": "New"}
    assert "preview is damaged" in text(sept.storyteller.post(ADDRESS, swapped, follow=True))
    assert Chronicle.objects.count() == 1


def test_rows_go_in_by_short_turns_and_nobody_sees_them_meanwhile(sept, monkeypatch):
    sept.rage_heal()
    chosen = form_of(upload(sept, export(sept))) | {"name": "Weekend"}
    outside, steps = len(connection.atomic_blocks), []

    def between_turns(seconds):
        assert len(connection.atomic_blocks) == outside
        steps.append(Step.objects.count())
        assert "Weekend" not in text(sept.storyteller.get("/"))
        assert list(verify.faults()) == []

    monkeypatch.setattr(inserting, "BATCH", 5)
    monkeypatch.setattr(loading, "_rest", between_turns)
    sept.storyteller.post(ADDRESS, chosen)
    assert max(later - earlier for earlier, later in pairwise(steps)) == 5


def test_a_download_too_large_to_upload_is_compressed_and_comes_in(sept, monkeypatch):
    plain = export(sept)
    monkeypatch.setattr("larp.views.exports.LARGEST_FILE", len(plain) - 1)
    download = sept.admin.get(sept.url("export_chronicle"))
    packed = b"".join(download)
    assert download["Content-Disposition"].endswith('.json.gz"')
    assert gzip.decompress(packed) == plain
    sept.storyteller.post(ADDRESS, form_of(upload(sept, packed)) | {"name": "Weekend"})
    assert Chronicle.objects.get(name="Weekend").characters.count() == 3


def test_the_shell_compresses_by_the_name_and_a_dry_run_keeps_nothing(sept, tmp_path):
    file, said = tmp_path / "sept.json.gz", StringIO()
    call_command("export_chronicle", file, stdout=said)
    assert gzip.decompress(file.read_bytes()) == export(sept)
    call_command("import_chronicle", file, name="Copy", dry_run=True, stdout=said, stderr=said)
    assert "Would import “Copy”" in said.getvalue()
    assert Chronicle.objects.count() == 1


def test_a_file_without_the_later_columns_and_tables_takes_their_defaults(sept):
    document = json.loads(export(sept))
    del document["imported_files"]
    for character in document["characters"]:
        del character["ran"]
    preview = upload(sept, json.dumps(document).encode())
    sept.storyteller.post(ADDRESS, form_of(preview) | {"name": "Older"})
    assert [each.ran for each in Chronicle.objects.get(name="Older").characters.all()] == [0] * 3


def test_every_column_is_in_the_file_or_left_out_on_purpose():
    left_out = {
        "chronicle": {"is_demo", "revision", "epoch"},
        "members": {"user"},
        "scenes": {"anchored_at", "due_at", "watched_at"},
        "characters": {"revision", "last_hit", "seat", "blows"},
        "papers": {"code"},
    }
    for table in (CHRONICLE, *TABLES):
        unlisted = {field.name for field in set(table.model._meta.fields) - set(table.fields)}
        assert unlisted - {"id", "chronicle"} == left_out.get(table.key, set()), table.key


def test_an_export_has_the_time_that_has_run_off_a_timer(docks, wall):
    docks.storyteller.does("hit", "Ash", amount=1, kind="vital")
    wall.jumps(minutes=4)
    (ash,) = (each for each in json.loads(export(docks))["characters"] if each["name"] == "Ash")
    # A vital wound bleeds a hit point every 15 minutes.
    assert ash["state"]["data"]["bleeding"]["left"] == 11 * 60


def test_exports_of_an_idle_chronicle_are_the_same_though_its_clock_runs(docks, wall):
    assert docks.moment.running
    first = export(docks)
    wall.jumps(minutes=4)
    assert export(docks) == first
