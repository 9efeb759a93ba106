"""When Scarbook backs up by itself, and who may take a backup away."""

import logging

import pytest
from django.urls import reverse

from larp.backups import copies
from larp.backups.schedule import Schedule
from larp.models import Chronicle, User
from tests.history.nights import end_night
from tests.process.stored import rows
from tests.sept import Person, Sept, text

ON_THE_MACHINE = {"SERVER_NAME": "127.0.0.1"}
ON_THE_NETWORK = {"REMOTE_ADDR": "192.0.2.7"}


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def committed(transactional_db, wall):
    """A sept that a backup can see."""
    return Sept()


@pytest.fixture
def operator():
    return Person(None, User.objects.create_superuser("operator"))


def reasons():
    return [each.reason for each in reversed(copies.kept())]


def test_at_start_when_a_scene_ends_and_each_day_that_something_changed(committed, wall):
    end_night(committed)
    schedule = Schedule()

    def after(**length):
        wall.jumps(**length)
        schedule.tick()
        return reasons()

    assert after(seconds=1) == after(days=5) == ["start"]
    committed.edit_sheet("Ash", rage=5)
    assert after(seconds=5) == ["start", "daily"]
    committed.edit_sheet("Ash", rage=6)
    assert after(hours=23) == ["start", "daily"]
    assert after(hours=1) == after(days=2) == ["start", "daily", "daily"]
    committed.scene = committed.start_scene("The moot")
    committed.storyteller.does("end_scene")
    assert after(seconds=5)[-1] == "scene-ended"
    assert len(rows(copies.kept()[0].file)["larp_entry"]) == committed.entries


def test_a_failed_one_is_reported_once_and_made_later(committed, wall, caplog):
    schedule = Schedule()
    copies.folder().touch()
    with caplog.at_level(logging.ERROR):
        schedule.tick()
        schedule.tick()
    (said,) = caplog.messages
    assert str(copies.folder()) in said
    copies.folder().unlink()
    wall.jumps(minutes=10)
    schedule.tick()
    assert reasons() == ["start"]


def test_the_next_one_clears_away_drafts_and_old_backups_and_nobodys_own_file(db, wall):
    (copies.folder() / ".scarbook-x1y2").mkdir(parents=True)
    drafts = ".scarbook-x1y2/backup", "a.sqlite3.partial", "a.sqlite3.partial-journal"
    old = [f"{year}-01-01-120000-000000-scene-ended.sqlite3" for year in range(2001, 2021)]
    for name in (*drafts, *old, "my-own.sqlite3"):
        (copies.folder() / name).touch()
    new = copies.keep("start")
    assert {each.name for each in copies.folder().iterdir()} == {
        new.name,
        *old[-11:],
        "my-own.sqlite3",
    }


def removals(sept):
    chronicle, player = sept.chronicle, sept.find("Ash").player
    teller = User.objects.get(username="teller")
    return {
        reverse("anonymise", args=[chronicle.pk, player.uuid]): {"name": player.name},
        reverse("admin:larp_user_delete", args=[teller.pk]): {"post": "yes"},
        reverse("manage_chronicle", args=[chronicle.pk]): {"name": chronicle.name},
    }


def test_whatever_is_removed_for_good_is_backed_up_first(committed, operator, wall):
    removed = "Ash’s player", "'teller'", "Iron Lake"
    for (address, data), name in zip(removals(committed).items(), removed, strict=True):
        wall.jumps(seconds=1)
        assert operator.post(address, data).status_code == 302
        assert name in str(rows(copies.kept()[0].file))
        wall.jumps(seconds=1)
        assert name not in str(rows(copies.keep("daily")))
    assert reasons() == ["before-deletion", "daily"] * 3


def test_nothing_is_removed_if_that_backup_fails(sept, operator):
    copies.folder().touch()
    for address, data in removals(sept).items():
        assert "Nothing was removed" in text(operator.post(address, data))
    assert sept.find("Ash").player.name == "Ash’s player"
    assert (Chronicle.objects.count(), User.objects.filter(username="teller").count()) == (1, 1)


def test_over_plain_http_a_backup_downloads_only_on_the_machine_itself(db, operator):
    for address in reverse("new_backup"), reverse("backup", args=[copies.keep("start").name]):
        refused = operator.get(address, **ON_THE_NETWORK)
        assert (refused.status_code, "on the machine" in text(refused)) == (403, True)
        assert address not in text(operator.get("/operator/", **ON_THE_NETWORK))
        for how in ON_THE_MACHINE, {"secure": True, **ON_THE_NETWORK}:
            assert address in text(operator.get("/operator/", **how))
            assert b"".join(operator.get(address, **how)).startswith(b"SQLite format 3")


def test_ending_a_night_offers_the_operator_the_download(sept):
    User.objects.filter(pk=sept.member.user_id).update(is_superuser=True)
    end_night(sept)
    recap, download = sept.url("night", sept.chronicle.nights.get().uuid), "/backups/"
    assert download in text(sept.admin.get(recap, **ON_THE_MACHINE))
    assert "backup" not in text(sept.storyteller.get(recap))
    elsewhere = text(sept.admin.get(recap, **ON_THE_NETWORK))
    assert (download in elsewhere, "on the machine" in elsewhere) == (False, True)
