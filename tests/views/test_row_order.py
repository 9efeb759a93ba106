"""PostgreSQL returns rows in any order that a query allows, and changes it as they are updated."""

import re
from functools import partial
from io import BytesIO

import openpyxl
import pytest
from django.db import connection

from larp.models import Link, User
from larp.play import cast, roster
from larp.play.disguises import Shown
from larp.taps.acts import actions_for
from larp.taps.dispatch import FORMS
from tests.history.nights import end_night
from tests.security.routes import WHO_MAY, address
from tests.sept import GAROU, Person
from tests.travel import brings_in, issues, named

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="It reverses SQLite’s rows")

# New at each reading: a CSRF token, a form's key, and the server's time.
ONE_OFF = re.compile(r'\b[a-zA-Z0-9]{64}\b|\b[a-f0-9]{32}\b|data-now="\d+"')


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

    twins = [roster.Newcomer("Twin", state, player="Ash’s player", pack=pack) for pack in "AB"]
    rogues = [roster.Newcomer("Rogue", state, npc=True)] * 2
    sept.write(partial(roster.create, newcomers=twins + rogues))
    namesakes = list(sept.chronicle.characters.filter(name__in=("Twin", "Rogue")))
    uuids = [each.uuid for each in namesakes]
    sept.write(partial(roster.change_each, uuids=uuids, column="tribe", value="Uktena", told="Now"))
    sept.write(partial(cast.add, uuids=uuids, shown=Shown(), to=sept.scene.uuid))
    teller.does("hit", target=uuids, lethal=2)
    end_night(sept)

    sept.scene = sept.start_scene("The moot", "Ash", "Brenna", "Marta")
    teller.does("hit", "Brenna", "Marta", aggravated=9)
    for each in namesakes:
        sept.player.post(each.card.get_absolute_url())
    for user in User.objects.all():
        Link.objects.create(purpose=Link.Purpose.RESET, user=user)


def content(response):
    body = response.getvalue()
    if "spreadsheetml" in response.get("Content-Type", ""):
        return [list(sheet.values) for sheet in openpyxl.load_workbook(BytesIO(body))]
    return ONE_OFF.sub("", body.decode())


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
    dialog = f"{sept.url('commands')}?scene={sept.scene.uuid}&entry={ash.last_step.entry.uuid}"
    asked += [
        ("admin", f"{dialog}&target={ash.uuid}&action={action}")
        for action in [*FORMS, *actions_for(ash)]
    ]

    # This also takes the messages that were waiting to be shown.
    shown = [url for role, url in asked if readers[role].get(url).status_code == 200]
    assert len(shown) > len(asked) * 3 / 4

    def read(reverse):
        connection.cursor().execute(f"PRAGMA reverse_unordered_selects={reverse}")
        return {(role, url): content(readers[role].get(url)) for role, url in asked}

    forwards, backwards = read("OFF"), read("ON")
    assert [each for each in asked if forwards[each] != backwards[each]] == []
