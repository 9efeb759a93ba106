import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from larp.models import Card, Chronicle, Link
from tests.web.conftest import form_of, text

ADDRESS = "/chronicles/import/"


def export(sept):
    return b"".join(sept.admin.get(sept.url("export_chronicle")))


def upload(sept, content):
    return text(sept.storyteller.post(ADDRESS, {"file": SimpleUploadedFile("a.json", content)}))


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
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_refused_whole_with_its_cause(sept, cause):
    sept.storyteller.does("hit", "Ash", lethal=2)
    assert cause in upload(sept, DAMAGE[cause](export(sept)))
    assert Chronicle.objects.count() == 1
