"""A second chronicle for the sept's characters to visit, and the way there and back."""

import json
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from larp.models import User
from larp.play.admin import chronicles
from larp.play.scars import scar_edits
from larp.play.scenes import lifecycle
from tests.sept import Person, Sept, fingerprint, text
from tests.snapshots import remembered


class Host(Sept):
    """An empty chronicle with a running fight, and staff of its own."""

    def __init__(self, system, name="Stone Owl"):
        user = User.objects.create_user(name, first_name="The Host")
        self.member = chronicles.found(user, system.key, name=name)
        self.chronicle, self.scene = self.member.chronicle, None
        self.admin = self.storyteller = Person(self, user)
        self.scene = self.start_scene("The bridge")
        if system.time.round_seconds:
            self.write(lifecycle.start_fight)

    def admits(self, papers):
        brings_in(self, papers)
        guest = self.chronicle.stays.latest("id").character
        self.storyteller.does("add", characters=guest.uuid)
        return guest

    def tries_to_send_home(self, name="Ash"):
        page = self.storyteller.post(self.url("send_home", self.find(name).uuid), follow=True)
        return text(page)

    def sends_home(self, name="Ash"):
        assert "slip" in self.tries_to_send_home(name)
        return b"".join(self.storyteller.get(self.url("return_file", self.find(name).stay)))


@pytest.fixture
@remembered
def host(sept):
    return Host(sept.chronicle.system)


def issues(home, name="Ash"):
    home.storyteller.post(home.url("visitors"), {"character": home.find(name).uuid})
    papers = home.chronicle.papers.latest("id")
    return b"".join(home.storyteller.get(home.url("papers_file", papers.uuid)))


def previews(game, file, **more):
    upload = SimpleUploadedFile("file.json", file)
    return text(game.storyteller.post(game.url("visitors"), {"file": upload, **more}, follow=True))


def brings_in(game, file, **more):
    before = game.chronicle.entries.count()
    page = previews(game, file, previewed=fingerprint(previews(game, file)), **more)
    assert game.chronicle.entries.count() > before, page
    return game.chronicle.entries.exclude(member=None).latest("number")


def altered(file, **changes):
    return json.dumps(json.loads(file) | changes).encode()


def named(game, scar, name, **words):
    game.write(partial(scar_edits.amend, uuid=scar.uuid, columns={"name": name, **words}))
