"""Changing a password, and the limits on wrong guesses. Everyone here is at one address."""

from copy import deepcopy

import pytest
from django.test import Client

from larp.models import Link, User
from tests.sept import Person, text

OLD, NEW = "howl-at-9-moons", "run-with-7-packs"
CHANGE = {"old_password": OLD, "new_password1": NEW, "new_password2": NEW}
STOPPED = "Too many wrong tries"


@pytest.fixture(autouse=True)
def keeper(sept, monkeypatch):
    # Frozen, so that the count's window cannot roll over halfway.
    monkeypatch.setattr("django_ratelimit.core._get_window", lambda value, period: 2**31)
    return User.objects.create_user("keeper", password=OLD)


def sign_in(device, password=OLD, **more):
    return device.post("/sign-in/", {"username": "keeper", "password": password}, **more)


def is_signed_in(device):
    return "Signed in as" in text(device.get("/"))


def test_a_new_password_ends_her_other_sign_ins_and_her_reset_link(sept, keeper):
    here, elsewhere = Person(sept, keeper), Person(sept, keeper)
    reset = Link.objects.create(purpose="reset", user=keeper).get_absolute_url()
    assert 'href="/password/"' in text(here.get("/"))
    assert "Your password is changed" in text(here.post("/password/", CHANGE, follow=True))
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert Client().get(reset).status_code == 404
    assert (sign_in(Client()).status_code, sign_in(Client(), NEW).status_code) == (200, 302)
    assert here.post("/password/", CHANGE).url == "/", "a second press"


def test_changing_a_password_needs_the_old_one_and_limits_guesses_at_it(sept, keeper):
    here = Person(sept, keeper)
    for _ in range(10):
        assert "incorrectly" in text(here.post("/password/", CHANGE | {"old_password": "guess"}))
    assert STOPPED in text(here.post("/password/", CHANGE))
    assert is_signed_in(here)
    assert sign_in(Client()).status_code == 302


def test_an_account_with_no_password_is_not_offered_a_change(sept):
    assert "/password/" not in text(sept.admin.get("/"))
    assert "has no password" in text(sept.admin.get("/password/"))


@pytest.fixture(params=["password", "typed code", "scanned code"])
def guess(request, sept):
    code = sept.find("Marta").card.code

    def guess(device, right, **more):
        if request.param == "password":
            return sign_in(device, OLD if right else "guess", **more)
        if request.param == "typed code":
            return device.post("/check-in/", {"code": code if right else "AAAA"}, **more)
        return device.post(f"/card/{code if right else 'AAAA'}/", **more)

    return guess


def test_one_phones_wrong_guesses_stop_that_phone_alone(guess):
    phone = Client()
    stopped = [STOPPED in text(guess(phone, False)) for _ in range(101)]
    assert stopped == [False] * 10 + [True] * 91
    assert "from this device" in text(guess(phone, True))
    assert guess(Client(), True).status_code == 302


def test_a_hundred_wrong_guesses_stop_an_address_but_nobody_who_is_signed_in(sept, guess):
    assert not any(STOPPED in text(guess(Client(), False)) for _ in range(100))
    assert "from this network" in text(guess(Client(), True))
    assert guess(Client(), True, REMOTE_ADDR="10.0.0.2").status_code == 302
    for person in (sept.player, sept.storyteller):
        assert guess(person, True).status_code == 302


def test_wrong_codes_never_stop_a_phone_that_holds_a_card(sept):
    for _ in range(11):
        sept.player.post("/check-in/", {"code": "AAAA"})
    assert sept.player.post(sept.find("Marta").card.get_absolute_url()).status_code == 302


def test_a_card_is_no_licence_to_guess_passwords(sept):
    for _ in range(100):
        sept.player.cookies.pop("csrftoken", None)
        assert STOPPED not in text(sign_in(sept.player, "guess"))
    assert STOPPED in text(sign_in(Person(sept, character="Ash")))
    assert sign_in(sept.rival).status_code == 302
    sept.player.does("hit", preset="Fist")


def test_wrong_card_codes_do_not_stop_a_password(sept):
    for _ in range(11):
        sept.stranger.post("/check-in/", {"code": "AAAA"})
    assert sign_in(sept.stranger).status_code == 302


def test_a_request_that_crosses_the_change_does_not_take_her_new_cookie_away(sept, keeper):
    here, other_tab = Person(sept, keeper), Client()
    other_tab.cookies = deepcopy(here.cookies)
    here.post("/password/", CHANGE)
    assert "scarbook_session" not in other_tab.get("/").cookies
    assert here.post("/sign-out/").cookies["scarbook_session"].value == ""
