"""PostgreSQL returns rows in any order that a query allows, and changes it as they are updated."""

import re
from functools import partial
from io import BytesIO

import openpyxl
import pytest
from django.db import connection

from larp.models import Link, User
from larp.play.roster import character_edits
from larp.play.scenes import cast
from larp.play.scenes.disguises import Shown
from larp.taps.acts import actions_for
from larp.taps.registry import TAPS
from tests import challenges, duels
from tests.dialog import Dialog
from tests.history.nights import end_night
from tests.security.routes import WHO_MAY, address
from tests.sept import GAROU, Person
from tests.travel import brings_in, issues, named

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="It reverses SQLite’s rows")

CSRF_TOKEN, FORM_KEY = r"\b[a-zA-Z0-9]{64}\b", r"\b[a-f0-9]{32}\b"
# A template's `now` reads the real clock, which the `wall` fixture does not stop.
TIME_NOW = r'data-now="\d+"|\d+ \w{3} \d{4}, \d\d:\d\d'
NEW_AT_EACH_READING = re.compile(f"{CSRF_TOKEN}|{FORM_KEY}|{TIME_NOW}")


def fill_each_list(sept, host):
    """With two rows or more, and with ties in what it is sorted by."""
    teller, state = sept.storyteller, sept.chronicle.system.new_state(GAROU)
    for name in ("Dara", "Eli"):
        host.create(name)
        brings_in(sept, issues(host, name))
        teller.does("add", characters=sept.find(name).uuid)
        scar = sept.rage_heal(name)
        teller.post(sept.url("send_home", sept.find(name).uuid))
        named(sept, scar, "Named once she had gone")
    issues(sept, "Brenna")
    sept.rage_heal("Ash")
    sept.rage_heal("Ash")

    twins = [
        character_edits.Newcomer("Twin", state, player="Ash’s player", pack=pack) for pack in "AB"
    ]
    rogues = [character_edits.Newcomer("Rogue", state, npc=True)] * 2
    sept.write(partial(character_edits.create, newcomers=twins + rogues))
    namesakes = list(sept.chronicle.characters.filter(name__in=("Twin", "Rogue")))
    uuids = [each.uuid for each in namesakes]
    sept.write(
        partial(
            character_edits.change_each, uuids=uuids, column="tribe", value="Uktena", told="Now"
        )
    )
    sept.write(partial(cast.add, uuids=uuids, shown=Shown(), to=sept.scene.uuid))
    teller.does("hit", target=uuids, lethal=2)
    challenges.equip(sept, "Ash", "Brenna")
    challenges.insists(sept, "retests", target=uuids[:1])
    end_night(sept)

    sept.scene = sept.start_scene("The moot", "Ash", "Brenna", "Marta")
    teller.does("hit", "Brenna", "Marta", aggravated=9)
    sept.last = sept.find("Ash").last_step.entry
    sept.challenge = challenges.insists(sept, "struck back", "Brenna", "Ash", result="draw")
    Dialog(teller, "change_challenge", entry=sept.challenge.uuid).press(tied="on").apply()
    sept.duel, _ = (duels.enters(sept, name, age=5000) for name in ("Brenna", "Marta"))
    for each in namesakes:
        sept.player.post(each.card.get_absolute_url())
    for user in User.objects.all():
        Link.objects.create(purpose=Link.Purpose.RESET, user=user)


def content(response):
    body = response.getvalue()
    if "spreadsheetml" in response.get("Content-Type", ""):
        return [list(sheet.values) for sheet in openpyxl.load_workbook(BytesIO(body))]
    return NEW_AT_EACH_READING.sub("", body.decode())


def answer(response):
    return response.status_code, response.get("Location"), content(response)


def test_no_page_dialog_or_file_leaves_its_order_to_the_database(sept, host, wall):
    fill_each_list(sept, host)
    operator = Person(sept, User.objects.create_superuser("operator"))
    readers = {"admin": sept.admin, "player": sept.player, "operator": operator}
    ash, scar = sept.find("Ash"), sept.chronicle.scars.latest("id")
    asked = [
        (role, address(sept, route, scar))
        for route, allowed in WHO_MAY.items()
        for role in readers.keys() & allowed
        if not re.search("token|stream|backups", route)
    ]
    dialog = f"{sept.url('commands')}?scene={sept.scene.uuid}&target={ash.uuid}"
    asked += [
        ("admin", f"{dialog}&entry={sept.last.uuid}&action={action}")
        for action in [*TAPS, *actions_for(ash)]
    ]
    asked += [
        ("admin", f"{dialog}&entry={sept.challenge.uuid}&action={action}")
        for action in ("change_challenge", f"challenge&attacker={sept.find('Brenna').uuid}")
    ]
    asked += [("admin", f"{dialog}&request={sept.duel.uuid}&action=change_duel")]

    def read(reverse):
        connection.cursor().execute(f"PRAGMA reverse_unordered_selects={reverse}")
        return {(role, url): answer(readers[role].get(url)) for role, url in asked}

    read("OFF")  # Takes the messages that were waiting to be shown.
    forwards, backwards = read("OFF"), read("ON")
    # The rest redirect, take only a POST, or are dialogs for another moment.
    assert sum(status == 200 for status, *_ in forwards.values()) > len(asked) * 3 / 4
    assert [each for each in asked if forwards[each] != backwards[each]] == []
