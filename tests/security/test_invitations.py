"""Who an invitation lets in, as whom, and until when. Then, pressing any link's button twice."""

from copy import deepcopy
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from larp.models import Link, Role, User
from tests.sept import ACCOUNT, Person, form_of, text

NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], ACCOUNT["password1"])


@pytest.fixture
def deputy(sept):
    """The storyteller, made a second admin."""
    member = sept.chronicle.members.get(name="The Storyteller")
    set_role(sept, member, "admin")
    return member


def set_role(sept, member, role):
    sept.admin.post(sept.url("set_role", member.uuid), {"role": role})


def invite(by, **values):
    by.post(by.sept.url("members"), {"role": "admin"} | values)
    return Link.objects.latest("id").get_absolute_url()


def with_no_maker(sept):
    return sept.chronicle.links.create(purpose="invitation", role="admin").get_absolute_url()


def works(link):
    return Client().get(link).status_code == 200


@pytest.mark.parametrize("role", ["", "storyteller"])
def test_an_invitation_dies_for_good_with_its_makers_right_to_make_it(sept, deputy, role):
    hers, anothers, anyones = invite(sept.storyteller), invite(sept.admin), with_no_maker(sept)
    set_role(sept, deputy, role)
    assert sept.storyteller.post(hers).status_code == 404
    assert sept.storyteller.get(sept.url("members")).status_code == 403
    set_role(sept, deputy, "admin")
    assert (works(hers), works(anyones), works(anothers)) == (False, False, True)


def test_an_invitation_dies_when_its_makers_account_is_switched_off(sept, deputy):
    hers = invite(sept.storyteller)
    User.objects.filter(pk=deputy.user_id).update(is_active=False)
    assert not works(hers)


def test_an_admin_sees_that_another_has_invited_someone_but_not_the_link(sept, deputy):
    link = invite(sept.admin, note="Odile")
    assert link in sept.admin.reads("members")
    assert "Odile" in sept.storyteller.reads("members")
    assert link not in sept.storyteller.reads("members")


def test_an_invitation_lasts_two_weeks(sept, wall):
    link = invite(sept.admin)
    wall.jumps(days=13, hours=23)
    assert works(link)
    wall.jumps(hours=2)
    assert sept.stranger.post(link, ACCOUNT).status_code == 404
    assert link not in sept.admin.reads("members")


def test_upgrading_revokes_the_invitations_that_a_former_admin_may_have_made(sept, deputy):
    set_role(sept, deputy, "storyteller")
    demoted_at = sept.chronicle.entries.latest("number").received_at
    older, newer = with_no_maker(sept), with_no_maker(sept)
    Link.objects.filter(pk=Link.objects.earliest("id").pk).update(made_at=demoted_at)
    set_role(sept, deputy, "admin")
    migration = import_module("larp.migrations.0002_link_makers_and_sign_outs")
    migration.revoke_doubtful_invitations(apps, SimpleNamespace(connection=connection))
    assert (works(older), works(newer)) == (False, True)


@pytest.fixture
def imported(sept):
    """The storyteller as an import leaves her: with a history, and no account."""
    sept.storyteller.does("hit", "Ash", preset="Fist")
    sept.chronicle.members.filter(name="The Storyteller").update(user=None)
    return sept.chronicle.members.get(name="The Storyteller")


def test_an_invitation_joins_an_imported_member_to_an_account(sept, imported):
    members = sept.chronicle.members.count()
    assert f'name="member" value="{imported.uuid}"' in sept.admin.reads("members")
    link = invite(sept.admin, member=imported.uuid)
    assert invite(sept.admin, member=imported.uuid) == link
    assert "The Storyteller" in text(sept.stranger.get(link))
    sept.stranger.post(link, ACCOUNT)
    assert sept.chronicle.members.count() == members
    hit = sept.stranger.does("hit", "Ash", preset="Fist")
    assert (hit.member, hit.member.role) == (imported, Role.STORYTELLER)


def test_someone_on_the_staff_cannot_become_a_second_member_until_she_is_removed(sept, imported):
    sept.stranger.post(invite(sept.admin), ACCOUNT)
    link = invite(sept.admin, member=imported.uuid)
    assert "already on the staff, as Newcomer" in text(sept.stranger.post(link))
    set_role(sept, sept.chronicle.members.get(name="Newcomer"), "")
    sept.stranger.post(link)
    assert sept.stranger.does("hit", "Ash", preset="Fist").member == imported


def test_only_a_member_with_no_account_can_be_invited_as_herself(sept, imported):
    link = invite(sept.admin, member=imported.uuid)
    set_role(sept, imported, "")
    assert not works(link)
    for member in (imported, sept.member, sept.find("Ash").player):
        page = sept.admin.post(sept.url("members"), {"member": member.uuid}, follow=True)
        assert "no longer waiting for an account" in text(page)
    assert not Link.objects.usable(Link.Purpose.INVITATION)


def open_link(sept, purpose):
    """A browser that checks CSRF tokens, and what its form would send."""
    about = {
        "invitation": {"chronicle": sept.chronicle, "role": "storyteller"},
        "reset": {"user": sept.member.user},
    }
    link = Link.objects.create(purpose=purpose, **about.get(purpose, {})).get_absolute_url()
    browser = Client(enforce_csrf_checks=True)
    token = form_of(text(browser.get(link)))["csrfmiddlewaretoken"][0]
    return browser, link, ACCOUNT | NEW_PASSWORD | {"csrfmiddlewaretoken": token}


@pytest.mark.parametrize("reply_arrives", [True, False])
@pytest.mark.parametrize("purpose", ["set_up", "invitation", "reset"])
def test_a_second_press_leads_where_the_first_did(sept, purpose, reply_arrives):
    browser, link, form = open_link(sept, purpose)
    cookies, first = deepcopy(browser.cookies), browser.post(link, form)
    counts = User.objects.count(), sept.entries
    if not reply_arrives:
        browser.cookies = cookies
    second = browser.post(link, form)
    assert (second.status_code, second.get("Location")) == (302, first.url)
    assert "Signed in as" in text(browser.get("/"))
    assert (User.objects.count(), sept.entries) == counts


@pytest.mark.parametrize("purpose", ["set_up", "invitation", "reset"])
def test_a_spent_link_lets_in_nobody_else_at_that_browser(sept, purpose):
    browser, link, form = open_link(sept, purpose)
    assert browser.post(link, form | {"csrfmiddlewaretoken": ""}).status_code == 403
    cookies = deepcopy(browser.cookies)
    browser.post(link, form)
    browser.cookies = cookies
    other = dict.fromkeys([*ACCOUNT, *NEW_PASSWORD], "another-password")
    assert browser.post(link, form | other).status_code == 404
    assert "Signed in as" not in text(browser.get("/"))


def test_someone_signed_in_who_presses_join_twice_joins_once(sept):
    guest, link = Person(sept, User.objects.create_user("guest")), invite(sept.admin)
    entries = sept.entries
    assert guest.post(link).url == guest.post(link).url == sept.url("chronicle")
    assert sept.entries == entries + 1


def test_a_second_press_makes_no_second_invitation_or_change_of_role(sept, deputy):
    entries, form = sept.entries, form_of(sept.admin.reads("members"))
    assert invite(sept.admin, **form) == invite(sept.admin, **form)
    assert invite(sept.admin, **form) != invite(sept.admin, **form_of(sept.admin.reads("members")))
    set_role(sept, deputy, "admin")
    assert (Link.objects.count(), sept.entries) == (2, entries)


@pytest.mark.parametrize("role", ["storyteller", ""])
def test_an_admin_who_steps_down_by_a_double_press_is_not_then_refused(sept, deputy, role):
    press = sept.url("set_role", sept.member.uuid), {"role": role, "key": "one-press"}
    entries = sept.entries
    assert [sept.admin.post(*press).get("Location") for _ in range(2)] == ["/", "/"]
    assert sept.entries == entries + 1
    assert sept.admin.post(press[0], {"role": "admin", "key": "another"}).status_code == 403


@pytest.mark.parametrize(
    ("who", "role"),
    [("admin", "admin"), ("admin", "storyteller"), ("storyteller", "storyteller")],
)
def test_staff_to_whom_an_invitation_gives_nothing_cannot_use_it_up(sept, who, role):
    link, entries, staff = invite(sept.admin, role=role), sept.entries, getattr(sept, who)
    for page in (text(staff.get(link)), text(staff.post(link, follow=True))):
        assert page.count("You are already on the staff") == 1
        assert "Join as" not in page
    assert sept.entries == entries
    assert sept.stranger.post(link, ACCOUNT).url == sept.url("chronicle")
    assert sept.chronicle.members.get(name="Newcomer").role == role


def test_an_invitation_makes_a_storyteller_an_admin(sept):
    link = invite(sept.admin)
    assert "Join as The Storyteller" in text(sept.storyteller.get(link))
    sept.storyteller.post(link)
    assert sept.chronicle.members.get(name="The Storyteller").is_admin
    assert not works(link)
