"""Signing a phone in by a code on the laptop, and joining on a phone with no password."""

import logging
from copy import deepcopy

import pytest
from django.test import Client

from larp.models import Link, User
from larp.play.admin import chronicles
from larp.security.log_filters import without_secrets
from larp.server import addresses
from larp.templatetags.scarbook import qr
from tests.sept import Person, form_of, text

PASSWORD, GONE = "howl-at-9-moons", "Show a new one on the laptop"
ON_THE_LAPTOP = {"HTTP_HOST": "localhost:8000", "SERVER_NAME": "127.0.0.1"}


@pytest.fixture
def teller(sept):
    return sept.chronicle.members.get(name="The Storyteller")


def shows(laptop, member=None):
    sept = laptop.sept
    page = sept.url("members_phone_code", member.uuid) if member else sept.url("phone_code")
    assert laptop.post(page).status_code == 302
    return Link.objects.latest("id").get_absolute_url()


def opens(link):
    """A phone that checks CSRF tokens, and what its button would send."""
    phone = Client(enforce_csrf_checks=True)
    return phone, form_of(text(phone.get(link)))


def signed_in_as(phone):
    return text(phone.get("/")).partition("Signed in as ")[2].partition(".")[0]


def is_dead(link):
    phone = Client()
    return GONE in text(phone.post(link)) and not signed_in_as(phone)


def invites(sept):
    sept.admin.post(sept.url("members"), {"role": "storyteller"})
    return Link.objects.latest("id").get_absolute_url()


def test_a_code_is_spent_by_its_button_and_signs_in_one_phone(sept):
    link = shows(sept.storyteller)
    preview, _ = opens(link)
    phone, press = opens(link)
    assert (signed_in_as(preview), signed_in_as(phone)) == ("", "")
    assert phone.post(link).status_code == 403
    assert phone.post(link, press).url == sept.url("chronicle")
    assert signed_in_as(phone) == signed_in_as(sept.storyteller) == "The Storyteller"
    assert is_dead(link)
    assert GONE in text(preview.post(link, press))
    watching = sept.storyteller.get(sept.url("phone_code"), headers={"HX-Request": "true"})
    assert "A phone is now signed in" in text(watching)
    assert "Show the code" in sept.storyteller.reads("phone_code")


@pytest.mark.parametrize("reply_arrives", [True, False])
@pytest.mark.parametrize("by", ["storyteller", "admin", "invitation"])
def test_a_second_press_leads_where_the_first_did(sept, teller, by, reply_arrives):
    link = (
        invites(sept) if by == "invitation" else shows(getattr(sept, by), by == "admin" and teller)
    )
    phone, press = opens(link)
    press["name"] = "Odile"
    cookies, first = deepcopy(phone.cookies), phone.post(link, press)
    accounts = User.objects.count()
    if not reply_arrives:
        phone.cookies = cookies
    assert phone.post(link, press).url == first.url
    assert signed_in_as(phone) == ("Odile" if by == "invitation" else "The Storyteller")
    assert User.objects.count() == accounts


@pytest.mark.parametrize("by", ["code", "invitation"])
def test_a_repeat_signs_nobody_in_once_five_minutes_have_passed(sept, wall, by):
    link = invites(sept) if by == "invitation" else shows(sept.storyteller)
    phone, press = opens(link)
    cookies = deepcopy(phone.cookies)
    phone.post(link, press | {"name": "Odile"})
    wall.jumps(minutes=6)
    phone.cookies = cookies
    assert phone.post(link, press | {"name": "Odile"}).status_code == 404
    assert not signed_in_as(phone)


def test_a_code_lasts_five_minutes_and_a_second_press_does_not_replace_it(sept, wall):
    link = shows(sept.storyteller)
    wall.jumps(minutes=4, seconds=50)
    assert shows(sept.storyteller) == link
    assert Client().get(link).status_code == 200
    wall.jumps(seconds=20)
    assert is_dead(link)
    assert shows(sept.storyteller) != link


@pytest.mark.parametrize("end", ["cancel", "password", "sign out", "removal", "switched off"])
def test_a_code_does_not_outlive_the_access_that_made_it(sept, teller, end):
    link = shows(sept.storyteller)
    if end == "cancel":
        sept.storyteller.post(sept.url("phone_code"), {"cancel": 1})
    elif end == "password":
        reset = Link.objects.create(purpose="reset", user=teller.user).get_absolute_url()
        Client().post(reset, dict.fromkeys(["new_password1", "new_password2"], PASSWORD))
    elif end == "sign out":
        Person(sept, teller.user).post("/sign-out/")
    elif end == "removal":
        sept.admin.post(sept.url("set_role", teller.uuid), {"role": ""})
        assert sept.storyteller.post(invites(sept)).url == sept.url("chronicle")
    else:
        User.objects.filter(pk=teller.user_id).update(is_active=False)
    assert is_dead(link)


def test_a_phone_that_a_new_password_signed_out_can_scan_its_way_back(sept, teller):
    phone = Person(sept, teller.user)
    teller.user.set_password(PASSWORD)
    teller.user.save()
    link = shows(Person(sept, teller.user))
    assert phone.get(link).status_code == 200
    phone.post(link)
    assert signed_in_as(phone) == "The Storyteller"


def test_wrong_codes_stop_that_phone_alone(sept, monkeypatch):
    monkeypatch.setattr("django_ratelimit.core._get_window", lambda value, period: 2**31)
    link, phone = shows(sept.storyteller), Client()
    assert [phone.get("/phone/guess/").status_code for _ in range(11)] == [404] * 10 + [429]
    assert "Too many wrong tries" in text(phone.post(link))
    assert Client().post(link).status_code == 302


def test_a_code_is_kept_out_of_the_log_and_of_other_peoples_pages(sept, teller):
    link = shows(sept.storyteller)
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (link,)})
    without_secrets(record)
    assert record.getMessage() == "Internal Server Error: /phone/…/"
    assert "<svg" in sept.storyteller.reads("phone_code")
    assert "<svg" not in sept.admin.reads("members_phone_code", teller.uuid)


@pytest.mark.parametrize("page", ["phone_code", "members"])
def test_a_qr_code_holds_an_address_that_a_phone_can_reach(sept, monkeypatch, page):
    link = invites(sept) if page == "members" else shows(sept.admin)
    monkeypatch.setattr(addresses, "on_networks", lambda: [addresses.Address("192.168.1.20")])
    shown = sept.admin.get(sept.url(page), **ON_THE_LAPTOP).content.decode()
    assert qr(f"http://192.168.1.20:8000{link}") in shown
    monkeypatch.setattr(addresses, "on_networks", list)
    shown = text(sept.admin.get(sept.url(page), **ON_THE_LAPTOP))
    assert "<svg" not in shown
    assert "Phones cannot reach this laptop" in shown


def test_an_admin_is_not_shown_the_qr_code_of_anothers_invitation(sept, teller):
    sept.admin.post(sept.url("set_role", teller.uuid), {"role": "admin"})
    invites(sept)
    assert "<svg" in sept.admin.reads("members")
    assert "<svg" not in sept.storyteller.reads("members")


def test_only_a_page_that_others_could_read_warns_against_a_password(sept):
    link, warning = invites(sept), "could read a password"
    for page in ("/sign-in/", link):
        assert warning in text(Client().get(page))
        assert warning not in text(Client().get(page, secure=True))
        assert warning not in text(Client().get(page, **ON_THE_LAPTOP))
    assert "You need no password" in text(Client().get(link))
    assert Client().post(link, {"name": " "}).context["name_form"].errors["name"]


def test_an_admin_lets_back_in_someone_who_joined_with_no_password(sept):
    old, new = Person(sept), Person(sept)
    old.post(invites(sept), {"name": "Odile"})
    odile = sept.chronicle.members.get(name="Odile")
    assert not odile.user.has_usable_password()
    assert sept.url("members_phone_code", odile.uuid) in sept.admin.reads("members")
    assert sept.storyteller.post(sept.url("members_phone_code", odile.uuid)).status_code == 403
    new.post(shows(sept.admin, odile))
    assert new.does("hit", "Ash", preset="Fist").member == odile
    assert not signed_in_as(old)


@pytest.mark.parametrize("gains", ["a password", "another chronicle", "the installation"])
def test_no_admin_gets_into_an_account_that_is_more_than_a_place_on_her_staff(sept, teller, gains):
    link, account = shows(sept.admin, teller), User.objects.filter(pk=teller.user_id)
    if gains == "a password":
        account.update(password="a hash")
    elif gains == "another chronicle":
        chronicles.found(teller.user, "minds_eye", name="Elsewhere")
    else:
        account.update(is_superuser=True)
    assert is_dead(link)
    refused = sept.admin.post(sept.url("members_phone_code", teller.uuid))
    assert "Only The Storyteller can show this code" in text(refused)
