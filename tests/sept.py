"""A standing sept: an admin, a storyteller, a player, a rival player and a stranger."""

import html
import re
from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from larp.models import Entry, Role, User
from larp.play.admin import chronicles
from larp.play.roster import character_edits
from larp.play.scenes import cast, lifecycle, lineup, ticker
from larp.play.scenes.disguises import Shown
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from rules.classic import CLASSIC
from rules.hit_points import HIT_POINTS
from rules.minds_eye import MINDS_EYE
from rules.parts.pools import left
from rules.tabletop import TABLETOP
from tests.snapshots import remembered

GAROU = {"rage": 4, "willpower": 3, "physical_traits": ("Robust", "Robust", "Tireless")}
KINFOLK = {"kind": "human", "willpower": 3}
ACCOUNT = {"username": "Newcomer", "password1": "howl-at-9-moons", "password2": "howl-at-9-moons"}


def words(page):
    return " ".join(re.sub(r"<[^>]+>", " ", page.partition("<main")[2] or page).split())


def gnosis(sept, name="Ash"):
    return left(sept.find(name).state, "gnosis")


def text(response):
    return html.unescape(response.content.decode())


def fingerprint(page):
    found = re.search(r'name="previewed" value="(\w+)"', page)
    assert found, page
    return found[1]


def form_of(page):
    """What the hidden fields and the ticked boxes of a page would send."""
    data = {}
    for tag in re.findall(r"<input [^>]+>", page):
        found = re.search(r'name="([\w-]+)" value="([^"]*)"', tag)
        if found and ('type="hidden"' in tag or " checked" in tag):
            data.setdefault(found[1], []).append(found[2])
    return data


def as_shown(page, *names):
    """What those fields of a form would send if nobody touched them."""
    data = {name: values for name, values in form_of(page).items() if name == "opened"}
    for name in names:
        if select := re.search(rf'<select name="{name}".*?</select>', page, re.S):
            chosen = re.search(r'<option value="([^"]*)" selected', select[0])
        else:
            chosen = re.search(rf'<input type="text" name="{name}" value="([^"]*)"', page)
        data[name] = chosen[1] if chosen else ""
    return data


class Person(Client):
    def __init__(self, sept, user=None, character=None):
        super().__init__()
        self.sept, self.character = sept, character
        if user:
            self.force_login(user)
        if character:
            self.post(sept.find(character).card.get_absolute_url())

    def send(self, action, *targets, htmx=True, **values):
        """A command as a page would send it. A player's goes to her own character."""
        targets = targets or filter(None, [self.character])
        data = {
            "action": action,
            "key": uuid4().hex,
            "scene": self.sept.scene.uuid,
            "target": [self.sept.find(name).uuid for name in targets],
            **values,
        }
        headers = {"HX-Request": "true"} if htmx else {}
        return self.post(self.sept.url("commands"), data, headers=headers)

    def does(self, action, *targets, **values):
        response = self.send(action, *targets, **values)
        assert "Scarbook-Saved" in response, text(response)
        return self.sept.chronicle.entries.latest("number")

    def is_refused(self, action, *targets, **values):
        """The refusal's code."""
        response = self.send(action, *targets, **values)
        assert "Scarbook-Refusal" in response, text(response)
        return response["Scarbook-Refusal"]

    def corrects(self, action, *targets, **values):
        """Preview, then accept what was shown."""
        shown = text(self.send(action, *targets, **values))
        accepted = {"reason": "A mistake", "previewed": fingerprint(shown)}
        return self.does(action, *targets, **(accepted | values))

    def answers(self, name, label):
        """Press the button of an open question."""
        for prompt in self.sept.find(name).describe(staff=not self.character).prompts:
            for button in prompt.buttons:
                if button.label.startswith(label):
                    return self.does(button.action, name, question=prompt.id, **dict(button.values))
        raise AssertionError(f"No open question has a button “{label}”")

    def reads(self, route, *args, **query):
        response = self.get(self.sept.url(route, *args), query)
        assert response.status_code == 200, response
        return text(response)

    @property
    def sheet(self):
        return self.reads("sheet", self.sept.find(self.character).uuid)

    @property
    def board(self):
        return self.reads("board", self.sept.scene.uuid)


class Sept:
    def __init__(self, system=MINDS_EYE, sheet=GAROU, mortal=KINFOLK):
        founder = User.objects.create_user("founder", first_name="The Admin")
        teller = User.objects.create_user("teller", first_name="The Storyteller")
        self.member = chronicles.found(founder, system.key, name="Iron Lake")
        self.chronicle = self.member.chronicle
        self.chronicle.members.create(user=teller, name=teller.name, role=Role.STORYTELLER)
        self.scene = None
        self.create("Ash", sheet, player="Ash’s player")
        self.create("Brenna", sheet, player="Brenna’s player")
        self.create("Marta", mortal)
        self.scene = self.start_scene("The quarry", "Ash", "Brenna", "Marta")
        if system.time.round_seconds:
            self.write(lifecycle.start_fight)

        self.admin = Person(self, founder)
        self.storyteller = Person(self, teller)
        self.player = Person(self, character="Ash")
        self.rival = Person(self, character="Brenna")
        self.stranger = Person(self)

    def write(self, operation, **envelope):
        scene = self.scene and self.scene.uuid
        return execute(
            Envelope(self.chronicle.pk, self.member.pk, scene=scene, **envelope), operation
        ).entry

    def create(self, name, sheet=GAROU, **columns):
        newcomer = character_edits.Newcomer(name, self.chronicle.system.new_state(sheet), **columns)
        self.write(partial(character_edits.create, newcomers=[newcomer]))

    def start_scene(self, name, *names):
        scene = self.write(partial(lifecycle.start_scene, name=name)).scene
        if uuids := [self.find(each).uuid for each in names]:
            self.write(partial(cast.add, uuids=uuids, shown=Shown(), to=scene.uuid))
        return scene

    def configure(self, house=None, **columns):
        self.write(partial(chronicles.configure, columns=columns, house=house or {}))

    def find(self, name):
        return self.chronicle.characters.model.objects.get(chronicle=self.chronicle, name=name)

    def marks(self, name):
        return self.find(name).state.marks

    def url(self, route, *args):
        return reverse(route, args=[self.chronicle.pk, *args])

    @property
    def moment(self):
        return self.chronicle.scenes.get(pk=self.scene.pk).moment

    def next_round(self):
        return self.storyteller.does("next_round", round=self.moment.round)

    @property
    def order(self):
        return lineup.order_of(self.chronicle.characters.model.objects.filter(scene=self.scene))

    @property
    def up(self):
        """Whose turn it is. Nobody's, once all have acted."""
        up, names = self.order.up, self.chronicle.characters.values_list("name", flat=True)
        return ", ".join(names.get(seat=each.id) for each in up.acting) if up else ""

    def slot(self, name, extra=0):
        return f"{self.find(name).uuid}.{extra}"

    def done(self):
        return self.storyteller.does("end_turn", slot=self.order.up.id)

    def edit_sheet(self, name, **sheet):
        return self.write(
            partial(character_edits.edit, uuid=self.find(name).uuid, columns={}, sheet=sheet)
        )

    def rage_heal(self, name="Ash", chop="Tied", by=None):
        """Fells her, and returns the scar of her Rage-Heal."""
        self.storyteller.does("hit", name, aggravated=8 - len(self.marks(name)))
        for answer in ("Rage-Heal", chop, "No frenzy"):
            (by or self.storyteller).answers(name, answer)
        return self.find(name).scars.latest("id")

    @property
    def entries(self):
        return Entry.objects.count()


class WallClock:
    """It stands still unless a test moves it."""

    def __init__(self):
        self.now = timezone.now()

    def jumps(self, **length):
        """As if the server had been off."""
        self.now += timedelta(**length)

    def runs(self, minutes):
        for _ in range(minutes):
            self.jumps(minutes=1)
            ticker.tick()


@pytest.fixture
def wall(monkeypatch):
    clock = WallClock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture(autouse=True)
def _empty_cache():
    """It holds sessions and counts of wrong guesses, and is not rolled back with the database."""
    cache.clear()


@pytest.fixture
@remembered
def sept(db):
    return Sept()


@remembered
def _turns_and_gifts(sept):
    gifts = ("Mother's Touch", "Razor Claws", "Luna's Armor", "Song of Heroes")
    sept.edit_sheet("Ash", gnosis=1, trait_count=7, known_gifts=gifts)
    sept.storyteller.does("turns_on")


@pytest.fixture
def fight(sept):
    """With turns on, in the order Ash, Brenna, Marta. Ash has 1 Gnosis, and knows some Gifts."""
    _turns_and_gifts(sept)
    return sept


@pytest.fixture
@remembered
def table(db):
    """The same people, in a 20th Anniversary game."""
    return Sept(TABLETOP, {"breed": "metis", "stamina": 4, "gnosis": 5}, {"kind": "human"})


@pytest.fixture
@remembered
def classic(db):
    """The same people, in a Classic Werewolf game."""
    return Sept(CLASSIC, {"breed": "metis", "stamina": 4}, {"kind": "human"})


@pytest.fixture
def docks(db, wall):
    """The same people, in a hit-point game."""
    return Sept(HIT_POINTS, {"max_hp": 10, "level": 2, "type": "physical"}, {"max_hp": 1})
