import logging
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from larp import demo
from larp.history import verify
from larp.models import Chronicle, Link, Role, StatBlock, User
from larp.play.admin import chronicles
from larp.security import middleware
from larp.views import cards
from tests.sept import Person, text
from tests.views.roster_page import edit

PASSWORD = "howl-at-9-moons"


@pytest.fixture
def operator(sept):
    return Person(sept, User.objects.create_superuser("operator", password=PASSWORD))


def sign_in(username, password):
    return Client().post("/sign-in/", {"username": username, "password": password})


def test_someone_who_joined_with_no_password_can_be_given_one_but_the_demo_cannot(sept, operator):
    joined, shown = (User.objects.create_user(each) for each in ("odile", demo.STORYTELLER))
    page = text(operator.get("/operator/"))
    assert f"/accounts/{joined.pk}/reset/" in page
    assert f"/accounts/{shown.pk}/reset/" not in page


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(sept, operator):
    teller = User.objects.get(username="teller")
    page = text(operator.post(f"/operator/accounts/{teller.pk}/reset/", follow=True))
    link = re.search(r"/reset/[\w-]{20,}/", page)[0]
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    assert Client().post(link, new).url == "/"
    assert sign_in("teller", PASSWORD).status_code == 302
    assert Client().post(link, new).status_code == 404
    assert sept.storyteller.get(sept.url("roster")).status_code == 302

    old = Link.objects.create(
        purpose="reset", user=teller, made_at=timezone.now() - timedelta(days=3)
    )
    assert Client().get(old.get_absolute_url()).status_code == 404


def test_a_sign_in_renews_with_use(sept, monkeypatch):
    session = Session.objects.filter(pk=sept.player.session.session_key)
    session.update(expire_date=timezone.now() + timedelta(days=1))
    monkeypatch.setattr(middleware, "DAY", middleware.DAY // 2)
    assert "scarbook_session" in sept.player.get(sept.find("Ash").sheet_url).cookies
    assert session.get().expire_date > timezone.now() + timedelta(days=364)


def test_a_failing_page_logs_no_card_code(sept, monkeypatch):
    logged = []
    (console,) = (each for each in logging.getLogger().handlers if each.name == "console")
    monkeypatch.setattr(console, "emit", lambda record: logged.append(console.format(record)))
    monkeypatch.setattr(cards, "take_card", lambda request, card: 1 / 0)
    card = sept.find("Ash").card
    assert Client(raise_request_exception=False).post(card.get_absolute_url()).status_code == 500
    assert "Internal Server Error: /card/…" in logged[0]
    assert card.code not in logged[0]


def test_a_chronicle_is_deleted_only_by_typing_its_name(sept, operator):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.rage_heal()
    sept.admin.corrects("void", entry=hit.uuid)
    sept.player.does("heal", preset="Medical care", seat=sept.find("Marta").seat)
    kept = chronicles.found(sept.member.user, "minds_eye", name="Kept").chronicle
    page = f"/operator/chronicles/{sept.chronicle.pk}/"
    assert "not the name" in text(operator.post(page, {"name": "Iron"}))
    operator.post(page, {"name": "Iron Lake"})
    assert list(Chronicle.objects.all()) == [kept]
    left = {
        m.__name__ for m in apps.get_app_config("larp").get_models() if m._base_manager.exists()
    }
    suggested = {"StatBlock", "Encounter", "EncounterLine"}
    assert left == {"User", "Chronicle", "Member"} | suggested
    assert set(StatBlock.objects.values_list("chronicle", flat=True)) == {kept.pk}


def test_anonymising_takes_the_name_out_of_everything_and_keeps_the_history(sept, operator):
    edit(sept, "Marta", player="Forget Me")()
    phone = Person(sept, character="Marta")
    phone.does("hit", preset="Fist")
    sept.rage_heal()
    teller = sept.chronicle.members.get(name="The Storyteller")
    sept.admin.post(sept.url("set_role", teller.uuid), {"role": "admin"})
    assert "The Storyteller is now admin." in sept.admin.reads("journal")

    for name in ("Forget Me", "The Storyteller"):
        member = sept.chronicle.members.get(name=name)
        operator.post(
            f"/operator/chronicles/{sept.chronicle.pk}/members/{member.uuid}/", {"name": name}
        )
    stored = str([list(m._base_manager.values()) for m in apps.get_app_config("larp").get_models()])
    assert not any(name in stored for name in ("Forget Me", "The Storyteller", "'teller'"))
    assert f"Former member {teller.pk} is now admin." in sept.admin.reads("journal")
    assert (sept.marks("Marta"), list(verify.faults())) == ("B", [])
    assert phone.send("hit", preset="Fist").status_code == 403


def test_anonymising_the_only_admin_who_can_sign_in_asks_who_takes_over(sept, operator):
    sept.chronicle.members.create(name="Imported", role=Role.ADMIN)
    sept.admin.post(sept.url("members"), {"role": "admin"})
    invitation = Link.objects.get().get_absolute_url()
    page = f"/operator/chronicles/{sept.chronicle.pk}/members/{sept.member.uuid}/"
    assert "Who takes over" in text(operator.get(page))
    for nobody in ("", sept.member.user_id):
        operator.post(page, {"name": "The Admin", "successor": nobody})
        assert sept.admin.reads("members")

    teller = User.objects.get(username="teller")
    operator.post(page, {"name": "The Admin", "successor": teller.pk})
    assert "The Admin" not in sept.storyteller.reads("members")
    assert "The Storyteller is now admin." in sept.storyteller.reads("journal")
    assert Client().get(invitation).status_code == 404


def test_the_operator_gives_an_admin_only_to_a_chronicle_that_has_none(sept, operator):
    page = f"/operator/chronicles/{sept.chronicle.pk}/"
    herself = {"successor": User.objects.get(username="operator").pk}
    assert "Who takes over" not in text(operator.get(page))
    assert "has an admin" in text(operator.post(page, herself, follow=True))
    assert operator.get(sept.url("members")).status_code == 403

    sept.member.user.delete()
    assert "Who takes over" in text(operator.get(page))
    operator.post(page, herself)
    assert operator.reads("members")


def test_a_second_press_on_anonymise_or_delete_says_that_it_is_done(sept, operator):
    page, player = f"/operator/chronicles/{sept.chronicle.pk}/", sept.find("Ash").player
    for address, name, done in (
        (f"{page}members/{player.uuid}/", player.name, "anonymised already"),
        (page, "Iron Lake", "has been deleted"),
    ):
        operator.post(address, {"name": name})
        assert done in text(operator.post(address, {"name": name}, follow=True))
