"""Whatever is done to a field of a file, it is refused by name, or it imports and works."""

import json
import re
from collections import defaultdict
from io import BytesIO
from itertools import product
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from larp.exchange.chronicle_file import checking, loading, parsing, writing
from larp.exchange.found import FileError
from larp.history import verify
from larp.models import PlayerEntries
from larp.play.admin import chronicles, presets
from larp.play.scenes import lifecycle, nights
from tests import challenges, duels
from tests.conftest import everything
from tests.history.nights import tick
from tests.security.routes import C, routes

HITS = {
    "sept": {"lethal": 2},
    "table": {"preset": "Gun", "amount": 2},
    "classic": {"preset": "Gun", "amount": 2},
    "docks": {"amount": 1, "kind": "vital"},
}
LEFT_OUT = object()
ANY_TYPE = [LEFT_OUT, None, [], {}, [[]], 1.5, "\0", {"v": 1, "data": 5}]
SAME_TYPE = {
    bool: [True, False],
    int: [0, 1, -1, 77, 999_999_999, -999_999_999, 2**70],
    str: ["", "x", "<b>{0}%s", "x" * 5000, "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59Z"],
}
NAMED = re.compile(
    r"The file is damaged, in \w+|The file does not hang together\. .+: |.*newer Scarbook"
    r"|That is not a chronicle"
)


def play(game, hit):
    """A short history with a row in every table."""
    teller, system = game.storyteller, game.chronicle.system
    mistake = teller.does("hit", "Brenna", **hit)
    game.player.does("hit", **hit)
    teller.corrects("void", entry=mistake.uuid)
    old = {"character": game.find("Ash").uuid, "grade": next(iter(system.scars.grades))}
    teller.post(game.url("old_scar"), old | {"name": "Torn ear", "date": "2020-01-01"})
    if system.challenges:
        challenges.insists(game, "struck back", "Brenna", "Marta", attacking_retests="overbid:")
        challenges.insists(game, "gift")
        challenges.mob(game)
    if system.scars.by_chop:
        game.rage_heal()
    for label in ("Tick all as copied", "Take back: Ash"):
        tick(game, label)
    game.write(lifecycle.end_scene)
    game.write(nights.end_night)
    game.scene = game.start_scene("The mill", "Ash", "Brenna")
    teller.does("hit", "Ash", **hit)
    weapons = system.presets[0]
    game.write(lambda draft: presets.edit(draft, weapons, weapons.defaults[0]["source"], {}))
    game.configure(player_entries=PlayerEntries.WAIT)
    game.rival.send("hit", **hit)
    if system.challenges:
        duels.enters(game, result="relented", age=5000)
    writing.write(game.chronicle.pk, saved := BytesIO())
    return saved.getvalue()


def fields_of(value, name="", found=None):
    """Each field's places, as (holder, key). A state's fields are one wherever the state is."""
    found = defaultdict(list) if found is None else found
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            part = key if isinstance(key, str) and len(key) < 36 else "*"
            found[f"{name}.{part}"].append((value, key))
            is_state = name in (".characters.*", ".steps.*") and key in ("state", "before", "after")
            fields_of(value[key], "state" if is_state else f"{name}.{part}", found)
    return found


def mutated(saved, field, chance, value=None):
    document = json.loads(saved)
    places = fields_of(document)[field]
    holder, key = chance.choice(places)
    if value is None:
        others = [other[its] for other, its in places if other[its] != holder[key]]
        alike = SAME_TYPE.get(type(holder[key]), [*SAME_TYPE[int], *SAME_TYPE[str]])
        value = [chance.choice(chance.choice([ANY_TYPE, alike, alike, others or alike]))]
    # A state that is changed in just one place only breaks the chain of steps.
    for each, its in reversed(places) if field.startswith("state") else [(holder, key)]:
        if value[0] is LEFT_OUT:
            del each[its]
        else:
            each[its] = value[0]
    return json.dumps(document).encode(), value[0]


def addresses(chronicle):
    subjects = {
        "characters": chronicle.characters.all(),
        "sheets": chronicle.characters.all(),
        "scenes": chronicle.scenes.all(),
        "scars": chronicle.scars.all(),
        "nights": chronicle.nights.all(),
    }
    fillings = {kind: [str(row.uuid) for row in rows] for kind, rows in subjects.items()}
    fillings |= {"chronicles": [str(chronicle.pk)], "export": ["roster.csv"]}
    fillings["lists"] = [each.key for each in chronicle.system.presets]
    yield "/"
    for route in routes():
        if route.startswith(C) and not route.endswith("stream/"):
            parts = route.split("/")
            choices = (
                fillings.get(parts[index - 1], []) if "<" in part else [part]
                for index, part in enumerate(parts)
            )
            yield from ("/" + "/".join(each) for each in product(*choices))


def is_refused_or_works(game, content):
    """Returns whether it came in."""
    try:
        checking.check(parsed := parsing.parse(content))
    except FileError as error:
        refusal = str(error)
    else:
        with transaction.atomic():
            with loading.taking_in(parsed, "Copy") as copy:
                chronicles.take_over(copy, game.member.user)
            assert list(verify.faults()) == []
            for character in copy.characters.filter(card__isnull=False):
                game.admin.post(character.card.get_absolute_url())
            for address in addresses(copy):
                response = game.admin.get(address)
                b"".join(response)
                assert response.status_code < 500, address
            for entry in copy.entries.filter(steps__command__verb="challenge").distinct():
                fix = {"action": "change_challenge", "entry": entry.uuid}
                assert game.admin.get(reverse("commands", args=[copy.pk]), fix).status_code < 500
            transaction.set_rollback(True)
        return True
    assert NAMED.match(refusal), refusal
    return False


@pytest.fixture(autouse=True)
def _sessions_roll_back(settings):
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.db"


@pytest.mark.parametrize("name", HITS)
def test_each_field_in_turn(request, db, name):
    game = request.getfixturevalue(name)
    saved, chance = play(game, HITS[name]), Random(1)
    assert is_refused_or_works(game, saved)
    fields = sorted(fields_of(json.loads(saved)))
    # The systems share out the fields between them.
    for field in fields[list(HITS).index(name) :: len(HITS) * (1 if everything() else 10)]:
        content, value = mutated(saved, field, chance)
        print(field, repr(value)[:80])
        is_refused_or_works(game, content)


def test_each_field_of_a_challenge(fight):
    """Fix reads its command, where other pages read only its notes."""
    challenges.insists(fight, "struck back", on="Marta", attacking_retests="overbid:")
    challenges.insists(fight, "gift", "Brenna", "Ash")
    writing.write(fight.chronicle.pk, file := BytesIO())
    saved, chance = file.getvalue(), Random(1)
    document = json.loads(saved)
    document["steps"] = [
        {"command": step["command"], "notes": step["notes"]}
        for step in document["steps"]
        if step["command"] and step["command"]["verb"] == "challenge"
    ]
    fields = [f for f in fields_of(document) if re.match(r"\.steps\.\*\.\w+\.data\.", f)]
    fields = sorted(field for field in fields if ".gift." not in field)
    for field in fields[:: 1 if everything() else 12]:
        content, value = mutated(saved, field, chance)
        print(field, repr(value)[:80])
        is_refused_or_works(fight, content)


def test_a_challenge_whose_note_has_lost_its_values_is_refused(fight):
    challenges.insists(fight, "gift", "Brenna", "Ash")
    writing.write(fight.chronicle.pk, file := BytesIO())
    document = json.loads(file.getvalue())
    notes = [note for step in document["steps"] if step["notes"] for note in step["notes"]["data"]]
    next(note for note in notes if note["rule"] == "challenge")["values"] = {}
    assert not is_refused_or_works(fight, json.dumps(document).encode())


@pytest.fixture
def with_lists(sept):
    """Its file, with lists that its house rules carry."""
    gifts, armor = map(sept.chronicle.preset_list, ("gifts", "armor"))
    hide = {"source": "Thick Hide", "lasts": "always", "healthy": 1}
    sept.write(lambda draft: presets.add(draft, gifts, hide))
    sept.write(lambda draft: presets.add_other_name(draft, gifts, "Hide", "Thick Hide"))
    sept.write(lambda draft: presets.add(draft, armor, {"name": "Bark", "rating": 2}))
    sept.edit_sheet("Ash", known_gifts=("Hide",), armor=("Bark",))
    sept.storyteller.does("hit", "Ash", lethal=3)
    writing.write(sept.chronicle.pk, saved := BytesIO())
    return saved.getvalue()


def test_each_field_of_a_list(sept, with_lists):
    assert is_refused_or_works(sept, with_lists)
    fields = [f for f in fields_of(json.loads(with_lists)) if f.startswith(".chronicle.presets.")]
    for field in fields[:: 1 if everything() else 20]:
        print(field)
        is_refused_or_works(sept, mutated(with_lists, field, Random(1), [LEFT_OUT])[0])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("lists", "{"),
        ("lists", "[]"),
        ("lists", '{"armor": [{"name": "Bark"}]}'),
        ("lists", '{"armor": [{"name": "Bark", "layer": "skin", "rating": 2}]}'),
        ("lists", '{"gifts": [{"source": "Hide", "lasts": "always", "healthy": "many"}]}'),
        ("lists", '{"gifts": [{"source": "Hide", "same_as": 5}]}'),
        ("lists", '{"gifts": [{"lasts": "always"}]}'),
        ("crinos_traits", 999_999_999),
    ],
)
def test_damaged_house_rules_in_the_history_are_refused(with_lists, name, value):
    document = json.loads(with_lists)
    document["entries"][-1]["house"]["data"][name] = value
    with pytest.raises(FileError, match=r"in entries, row \d+, house"):
        checking.check(parsing.parse(json.dumps(document).encode()))


def test_any_value_in_any_field(sept):
    saved = play(sept, HITS["sept"])
    plain = st.none() | st.booleans() | st.integers() | st.text() | st.uuids().map(str)
    values = st.recursive(
        plain, lambda v: st.lists(v) | st.dictionaries(st.text(), v), max_leaves=4
    )

    @settings(max_examples=60 if everything() else 10)
    @given(st.sampled_from(sorted(fields_of(json.loads(saved)))), values, st.randoms())
    def holds(field, value, chance):
        is_refused_or_works(sept, mutated(saved, field, chance, [value])[0])

    holds()
