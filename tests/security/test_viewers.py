"""The name by which a service worker knows whose pages it holds."""

from django.urls import reverse


def viewer(person):
    return person.get("/", secure=True)["Scarbook-Viewer"]


def test_each_sign_in_has_its_own_name_until_it_ends(sept):
    people = (sept.admin, sept.storyteller, sept.player, sept.rival, sept.stranger)
    assert len({*map(viewer, people)}) == len(people)
    sept.player.post(reverse("sign_out"))
    assert viewer(sept.player) == viewer(sept.stranger)


def test_a_second_card_is_the_same_viewer(sept):
    for person in (sept.player, sept.storyteller):
        before = viewer(person)
        assert person.post(sept.find("Brenna").card.get_absolute_url()).status_code == 302
        assert viewer(person) == before
