"""What each release stored comes in whole, verifies, and can be read on every page."""

import re
from itertools import product
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from larp.models import Night
from tests.dialog import Dialog
from tests.formats import released
from tests.security.routes import routes
from tests.sept import text

PARAMETER = re.compile(r"(?:([\w-]+)/)?(<(\w+):(\w+)>)")
PLAYERS = ("Ash", "Brenna")
SINCE_VERSION_2 = ("papers", "stays", "blocks", "encounters")


def subjects(game):
    """What can fill a parameter, by its name or by the word before it."""
    old = game.old
    found = {table: [row["uuid"] for row in old[table]] for table in ("scenes", "scars")}
    passed = {s["entry"] for s in old["steps"] if (s["command"] or {}).get("verb") == "downtime"}
    return found | {
        "characters": [game.uuids[name] for name in ("Brenna", "Gwen", "Dag", "Marta")],
        "sheets": [game.uuids[name] for name in PLAYERS],
        "members": [old["members"][1]["uuid"]],
        "nights": [entry["uuid"] for entry in old["entries"] if entry["kind"] == "night"],
        "downtime": list(passed),
        "chronicle_id": [game.id],
        "lists": ["weapons"],
        "guests": [each["uuid"] for each in old["characters"] if each.get("guest")],
        **{table: [row["uuid"] for row in old.get(table, ())] for table in SINCE_VERSION_2},
        "sheet": ["roster"],
        "format": ["csv", "xlsx"],
    }


def addresses(route, known):
    """And whether they name something real. A parameter that is not known gets one of each kind."""
    choices, real = [], True
    for before, _, converter, name in PARAMETER.findall(route):
        values = known.get(name) or known.get(before)
        guesses = [each[0] for each in known.values() if each] if converter == "uuid" else [1]
        choices.append(values or guesses)
        real = real and bool(values)
    return [re.sub("<.*?>", "{}", route).format(*each) for each in product(*choices)], real


def undrawn_pages(game):
    """The test client raises whatever a view does."""
    phone, known = game.phone(*PLAYERS), subjects(game)
    menu = {"action": "menu", "target": game.uuids["Brenna"]}
    # A backup is no page.
    for route in sorted(each for each in routes(prefix="/") if "/backups/" not in each):
        found, real = addresses(route, known)
        visitor, statuses = phone if "/sheets/" in route else game.staff, set()
        for address in found:
            response = visitor.get(
                address, menu if re.search("commands|dialogs", route) else {}, follow=True
            )
            b"".join(response)
            statuses.add(response.status_code)
            if response.status_code == 405:
                break
        if max(statuses) >= 500 or (real and not statuses & {200, 405}):
            yield route, statuses


def undrawn_dialogs(game):
    """The Fix dialog, for an entry of each verb. It refuses those that it cannot change."""
    entries = {s["command"]["verb"]: s["source"] for s in game.old["steps"] if s["command"]}
    for verb, entry in entries.items():
        query = {"action": "change", "entry": entry}
        response = game.staff.get(game.url("commands"), query, headers={"HX-Request": "true"})
        if response.status_code not in ({200} if verb == "hit" else {200, 422}):
            yield verb, response.status_code


def test_its_nights_are_found_and_its_recaps_keep_their_addresses(opened, release):
    game = opened("minds_eye")
    played = {
        1: [("2025-03-01", ["The quarry"]), ("2025-03-08", [])],
        2: [("2026-03-07", ["The quarry"]), ("2026-03-14", ["The cellar"]), ("2026-03-21", [])],
    }
    nights = Night.objects.filter(chronicle=game.id).order_by("id")
    found = [(str(each.day), [*map(str, each.scenes.all())]) for each in nights]
    assert found == played[release.version]
    *ended, last = nights
    assert [str(each.uuid) for each in ended] == subjects(game)["nights"]
    assert {*PLAYERS, "Émile"} <= {*map(str, ended[0].came.all())}
    assert last.ended_at is None


@pytest.mark.parametrize("key", released.SYSTEM_KEYS)
def test_it_is_whole_verifies_and_draws_every_page(opened, key):
    game = opened(key)
    assert list(released.losses(game.old, game.exported)) == []
    call_command("verify")
    assert [*undrawn_pages(game), *undrawn_dialogs(game)] == []

    brenna, phone = game.uuids["Brenna"], game.phone("Brenna")
    sheet = text(phone.get(game.url("sheet", brenna)))
    assert "a tall stranger" in sheet
    assert not re.search(r"\b(Vex|Lurker|Guard of)\b", sheet)
    (queried,) = (scar["uuid"] for scar in game.old["scars"] if scar["review"] == "queried")
    assert "A cub’s, at the moot." in text(phone.get(game.url("own_scar", brenna, queried)))


@pytest.mark.parametrize("opened", ["imported"], indirect=True)
def test_fixing_an_old_hit_without_changing_it_changes_nothing(opened):
    game = opened("minds_eye")
    staff = SimpleNamespace(sept=game, post=game.staff.post)
    staff.send = lambda action, **values: staff.post(
        game.url("commands"), {"action": action, **values}, headers={"HX-Request": "true"}
    )
    hits = (s for s in game.old["steps"] if s["command"] and s["command"]["verb"] == "hit")
    assert Dialog(staff, "change", entry=next(hits)["source"]).press().refusal == "no_change"
