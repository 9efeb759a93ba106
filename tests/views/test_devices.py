"""End the night says whose phone may hold taps, and says nothing of any other."""

from datetime import timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from larp.models import Device
from larp.play.admin import erasing
from tests.history.nights import end_night
from tests.sept import Person, words

OUT = "The Storyteller’s phone has been out of touch"


@pytest.fixture
def teller(sept):
    return sept.chronicle.members.get(name="The Storyteller")


@pytest.fixture
def phone(sept, teller, wall):
    wall.now = sept.chronicle.nights.get().opened_at + timedelta(hours=1)
    return Person(sept, teller.user)


def reports(device, page="open", unsent=0, kind="phone", at=1000):
    report = {"kind": kind, "page": page, "unsent": unsent, "reported_at": at}
    return device.post(device.sept.url("devices"), report).status_code


def told(person):
    said = words(person.reads("devices")).strip()
    assert said in words(person.reads("end_night"))
    return said


def test_a_phone_that_falls_silent_is_named_until_it_is_heard_again(sept, phone, wall):
    sept.configure(time_zone="Asia/Kolkata")
    assert reports(phone) == 204
    since = timezone.localtime(wall.now, ZoneInfo("Asia/Kolkata"))
    wall.jumps(seconds=44)
    assert told(sept.admin) == ""
    wall.jumps(minutes=10)
    assert told(sept.admin).startswith(f"{OUT} since {since:%H:%M}.")
    reports(phone)
    assert told(sept.admin) == ""


def test_her_laptop_does_not_vouch_for_her_phone(sept, phone, wall):
    reports(phone)
    wall.jumps(minutes=1)
    reports(sept.storyteller, kind="laptop")
    assert told(sept.storyteller).startswith("Your phone has been out of touch")
    assert OUT in told(sept.admin)
    assert told(phone) == ""


def test_a_new_sign_in_hides_nothing_since_taps_stay_at_their_old_address(
    sept, phone, teller, wall
):
    reports(phone)
    wall.jumps(minutes=5)
    reports(sept.storyteller, kind="laptop")
    assert "old tab" not in told(sept.admin)
    reports(again := Person(sept, teller.user))
    assert OUT in told(sept.admin)
    assert "old tab" in told(sept.admin)
    assert "old tab" in told(again)


@pytest.mark.parametrize(
    ("kind", "page", "unsent", "said"),
    [
        ("phone", "closed", 0, None),
        ("laptop", "hidden", 0, None),
        ("phone", "hidden", 0, "with every tap sent"),
        ("phone", "hidden", 1, "It had 1 tap still to send"),
        ("laptop", "closed", 3, "It had 3 taps still to send"),
    ],
)
def test_a_page_that_she_left_is_an_alarm_only_if_it_held_taps(
    sept, phone, wall, kind, page, unsent, said
):
    reports(phone, page, unsent, kind)
    wall.jumps(hours=1)
    shown = told(sept.admin)
    assert said in shown if said else not shown
    assert ("out of touch" in shown) == bool(unsent)


def test_a_report_that_was_overtaken_is_dropped_but_a_clock_may_be_put_back(sept, phone, wall):
    reports(phone, "closed", at=1001)
    reports(phone, "hidden", at=1000)
    assert Device.objects.get().page == "closed"
    wall.jumps(seconds=20)
    reports(phone, "open", at=5)
    assert Device.objects.get().page == "open"


def test_it_never_holds_up_the_ending_and_is_not_raised_on_the_next_night(sept, phone, wall):
    reports(phone, unsent=2)
    wall.jumps(minutes=5)
    assert OUT in told(sept.admin)
    assert end_night(sept).ended_at
    assert told(sept.admin) == ""
    wall.jumps(days=1)
    sept.start_scene("The moot", "Ash")
    assert told(sept.admin) == ""


def test_someone_who_has_been_removed_is_not_waited_for(sept, phone, teller):
    reports(phone, "closed", unsent=2)
    sept.admin.post(sept.url("set_role", teller.uuid), {"role": ""})
    assert told(sept.admin) == ""


def test_anonymising_forgets_her_devices(sept, phone, teller):
    reports(phone)
    sept.write(partial(erasing.anonymise, uuid=teller.uuid))
    assert not Device.objects.exists()


def test_a_report_changes_nothing_in_the_chronicle_and_a_bad_one_is_refused(sept, phone):
    def revision():
        sept.chronicle.refresh_from_db()
        return sept.chronicle.revision

    before = revision()
    assert [reports(phone, unsent=n) for n in (-1, 10**20, "x")] == [400] * 3
    assert reports(phone, kind="<b>") == 400
    assert not Device.objects.exists()
    assert (reports(phone), revision()) == (204, before)
    assert "data-devices" in sept.storyteller.board
    assert "data-devices" not in sept.player.sheet
