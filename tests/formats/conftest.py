"""A chronicle of an earlier release, opened in today's Scarbook and used through its pages."""

import html
import json
import re
from datetime import datetime
from functools import cached_property
from urllib.parse import parse_qsl
from uuid import uuid4

import pytest
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client
from django.urls import resolve, reverse

from rules import SYSTEMS
from rules.core import codec
from tests import snapshots
from tests.formats import released
from tests.sept import fingerprint, form_of, text

BUTTON = re.compile(r'name="do" value="([^"]+)"[^>]*>\s*<span>([^<]+)')
# The rows that each file gave when it was first opened.
ALREADY_OPENED = {}


class Game:
    def __init__(self, release, key):
        self.key, self.old = key, release.chronicle_file(key)
        self.uuids = {each["name"]: each["uuid"] for each in self.old["characters"]}
        self.scene = self.old["scenes"][-1]["uuid"]
        self.staff = Client()
        self.staff.force_login(get_user_model().objects.get(username="admin"))
        home = text(self.staff.get("/"))
        address = re.search(rf'href="([^"]+)"[^>]*>(?:\s|<[^a/>][^>]*>)*{key}\b', home)[1]
        self.id = resolve(address).kwargs["chronicle_id"]

    def url(self, route, *args):
        return reverse(route, args=[self.id, *args])

    def phone(self, *names):
        """It has checked in with the codes on their printed cards."""
        phone = Client()
        for name in names:
            card = text(self.staff.get(self.url("card", self.uuids[name])))
            code = re.search(r">\s*(\w{4}-\w{4}-\w{4})\s*<", card)[1]
            assert phone.post("/check-in/", {"code": code}).status_code == 302
        return phone

    @cached_property
    def exported(self):
        return json.loads(b"".join(self.staff.get(self.url("export_chronicle"))))

    def rows(self, table, column, name):
        return [row for row in self.exported[table] if row[column] == self.uuids[name]]

    def harm(self, name):
        """Her marks, or her hit points."""
        (her,) = self.rows("characters", "uuid", name)
        state = codec.load(her["state"], SYSTEMS[self.key].state_type)
        return state.hp if self.key == "hit_points" else state.marks

    def scars(self, name):
        return [s["grade"] for s in self.rows("scars", "character", name) if not s["vanished"]]

    @property
    def moment(self):
        return self.exported["scenes"][-1]["moment"]["data"]

    @cached_property
    def board(self):
        """Without what the page only holds ready for a lost signal."""
        page = self.staff.get(self.url("board", self.scene)).content.decode()
        return re.sub(r"<template.*?</template>", "", page, flags=re.DOTALL)

    def look_again(self):
        for seen in ("exported", "board"):
            vars(self).pop(seen, None)

    def send(self, **values):
        """With whatever the board's buttons send beside their own command."""
        board = self.board
        form = re.search(r'<form id="tap".*?</form>', board, re.DOTALL)[0]
        carried = form_of(form + "".join(re.findall(r'<input [^>]*form="tap"[^>]*>', board)))
        data = carried | {"target": [], "key": uuid4().hex} | values
        return self.staff.post(self.url("commands"), data, headers={"HX-Request": "true"})

    def does(self, action, **values):
        response = self.send(action=action, **values)
        assert "Scarbook-Saved" in response, text(response)
        self.look_again()

    def corrects(self, action, **values):
        previewed = fingerprint(text(self.send(action=action, **values)))
        self.does(action, previewed=previewed, reason="A mistake", **values)

    def answers(self, name, label, **typed):
        """Presses a button of her open question."""
        for command, said in BUTTON.findall(self.board):
            values = dict(parse_qsl(html.unescape(command)))
            if said.startswith(label) and values.get("target") == self.uuids[name]:
                return self.does(**(values | typed | {"open": ""}))
        raise AssertionError(f"{name} has no question with a button “{label}”")

    def approves(self, name):
        (request,) = (each for each in self.old["waiting"] if each["target"] == self.uuids[name])
        self.does("approve", request=request["uuid"])


@pytest.fixture(params=released.ALL, ids=str)
def release(request):
    return request.param


@pytest.fixture(params=["restored", "imported"])
def opened(request, release, transactional_db, tmp_path, settings, wall):
    """Opens a system's chronicle, at the moment when the release stopped playing it."""
    settings.DATA_DIR = tmp_path

    def open_chronicle(key):
        last = release.chronicle_file(key)["entries"][-1]
        wall.now = datetime.fromisoformat(last["received_at"])
        name = "backup.sqlite3" if request.param == "restored" else f"{key}.json"
        if (release, name) in ALREADY_OPENED:
            snapshots.load(ALREADY_OPENED[release, name])
            return Game(release, key)
        file = release.unpack(name, tmp_path / "old")
        if request.param == "restored":
            call_command("restore", file)
        else:
            get_user_model().objects.create_superuser("admin")
            call_command("import_chronicle", file, "--admin", "admin")
        ALREADY_OPENED[release, name] = snapshots.dump()
        return Game(release, key)

    return open_chronicle
