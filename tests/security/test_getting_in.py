from django.test import Client

from larp.models import Chronicle, Link, User
from tests.sept import ACCOUNT, text


def invite(sept, role="storyteller"):
    sept.admin.post(sept.url("members"), {"role": role})
    return Link.objects.get().get_absolute_url()


def test_the_set_up_link_makes_the_operator_once(db, client):
    link = Link.objects.create(purpose="set_up").get_absolute_url()
    assert client.get(link).status_code == 200
    assert "New chronicle" in text(client.post(link, ACCOUNT, follow=True))
    assert User.objects.get().is_superuser
    assert Client().post(link, ACCOUNT | {"username": "late"}).status_code == 404


def test_anyone_with_a_password_starts_a_chronicle_as_its_admin(sept):
    values = {"name": "Second", "system": "minds_eye", "time_zone": "Europe/Oslo"}
    assert "/sign-in/" in sept.player.post("/chronicles/new/", values).url
    sept.storyteller.post("/chronicles/new/", values)
    assert Chronicle.objects.get(name="Second").members.get().is_admin


def test_an_invitation_is_spent_by_the_button_and_works_once(sept):
    link = invite(sept)
    assert "Join Iron Lake" in text(sept.stranger.get(link))
    sept.stranger.post(link, ACCOUNT)
    assert "Next round" in sept.stranger.board
    assert "has been used" in text(Client().post(link, ACCOUNT | {"username": "late"}))
    signed_in = Client().post("/sign-in/", {"username": "newcomer", "password": "howl-at-9-moons"})
    assert signed_in.url == "/"


def test_an_invitation_can_be_revoked(sept):
    link = invite(sept)
    sept.admin.post(sept.url("revoke_invitation", Link.objects.get().pk))
    assert sept.stranger.get(link).status_code == 404


def test_a_removed_storyteller_is_out_but_the_last_admin_stays(sept):
    teller = sept.chronicle.members.get(name="The Storyteller")
    sept.admin.post(sept.url("set_role", teller.uuid), {"role": ""})
    assert sept.storyteller.send("hit", "Ash", preset="Gun").status_code == 403
    last = sept.admin.post(sept.url("set_role", sept.member.uuid), {"role": ""}, follow=True)
    assert "needs an admin" in text(last)


def test_a_card_is_used_by_a_button_not_by_opening_its_link(sept):
    ash = sept.find("Ash")
    sept.stranger.get(ash.card.get_absolute_url())
    assert sept.stranger.get(ash.sheet_url).status_code == 403


def test_a_code_works_however_it_is_typed(sept):
    marta = sept.find("Marta")
    typed = f" {marta.card.printed_code.lower().replace('-', ' ')} "
    assert sept.stranger.post("/check-in/", {"code": typed}).url == marta.sheet_url
    wrong = text(sept.stranger.post("/check-in/", {"code": "AAAA-BBBB"}))
    assert "No card has that code" in wrong
    assert 'value="AAAA-BBBB"' in wrong


def test_a_second_card_adds_to_the_switcher(sept):
    sept.player.post(sept.find("Marta").card.get_absolute_url())
    assert "Switch to Marta" in sept.player.sheet


def test_a_card_never_signs_a_storyteller_out(sept):
    ash = sept.find("Ash")
    sept.storyteller.post(ash.card.get_absolute_url())
    assert str(sept.storyteller.does("hit", "Ash", preset="Fist").member) == "The Storyteller"
    as_player = sept.storyteller.does("hit", "Ash", preset="Fist", member=ash.player.uuid)
    assert as_player.member == ash.player


def test_replacing_a_card_signs_the_lost_phone_out(sept):
    old = sept.find("Ash").card
    sept.storyteller.post(sept.url("replace_card", old.character.uuid))
    assert sept.player.send("hit", preset="Gun").status_code == 403
    assert sept.stranger.post(old.get_absolute_url()).status_code == 404
    assert sept.find("Ash").card.printed_code in sept.storyteller.reads("cards")
