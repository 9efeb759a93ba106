"""How the files beside this one were made. It runs only in the release: see the README."""

import lzma
import sys
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

from django.core.management import call_command

from larp.models import Entry, EntryKind, ScarEdit, Step, User, WaitingCommand
from larp.play import erasing
from rules import SYSTEMS
from tests import sept
from tests.play.outbox import Outbox
from tests.play.scar_pages import judge
from tests.play.test_encounters import prepare_block, prepare_encounter
from tests.travel import Host, brings_in, issues, named

# Version 1's two nights are played again, by helpers that have since moved.
sys.modules["tests.web.conftest"] = sept
first = import_module("tests.formats.version_1.play")

HERE = Path(__file__).parent
RULING = first.RULING
FILES = {}


class Game(first.Game):
    """Between those two nights comes another, with all that this format added."""

    @property
    def key(self):
        return self.chronicle.system.key

    @property
    def has_turns(self):
        return bool(self.chronicle.system.round_seconds)

    @property
    def rules(self):
        return ADDED[self.key]

    def does(self, action, *names, **values):
        return super().does(action.replace("spend_trait:", "lose_trait:"), *names, **values)

    def second_night_starts(self, house):
        self.middle_night()
        self.wall.jumps(days=7)
        super().second_night_starts(house)
        self.last_night_goes_on()

    def middle_night(self):
        self.create("Hale", self.rules.sheet, player="Hale’s player")
        self.create("Ivo", self.rules.sheet, player="Ivo’s player")
        self.away = Host(self.chronicle.system, f"Host of {self.key}")
        self.open("The cellar", "Hale")
        self.does("here", "Ivo", "Gwen")
        self.does("here", "Gwen", absent="on")
        attack = {"attack-0-source": "Hook"} | {f"attack-0-{k}": v for k, v in self.rules.hook}
        ghoul = prepare_block(self, note="Fears fire.", **self.rules.foe, **attack)
        self.create("The Landlord", self.rules.sheet, npc=True)
        self.cellar = prepare_encounter(self, {ghoul: 2}, "The Landlord", hidden=True)
        self.does("prepared", encounter=self.cellar.uuid)
        self.does("reveal_ambush", ambush="The cellar")
        self.does("side", "Ghoul 2", side="neutral")
        if self.has_turns:
            self.turns()
        self.rules.play(self)
        self.visits()
        self.posts(self.url("end_night"), scene=self.scene.uuid)
        self.scene = None

    def turns(self):
        self.does("turns_on")
        self.does("places", **{f"place_{self.find('Hale').seat}": 40})
        self.next_round()
        self.does("buy_action", "Hale")
        self.does("hit", "Ghoul 1", credit=self.find("Hale").seat, **self.blow(1))
        self.done()
        self.does("turn_back", slot=self.order.up.id)
        self.does("move_turn", slot=self.slot("Hale"), after=self.order.slots[1].id)
        self.does("move_turn", slot=self.slot("Hale"))
        phone = Outbox(self)
        for amount in (1, 1):
            phone.tap("hit", "Ghoul 2", **self.blow(amount))
        self.next_round()
        phone.arrives()
        phone.settle()

    def visits(self):
        """Ivo comes home with a scar and a corrected return. Juno and Kit visit."""
        away, keep = self.away, self.keep
        away.admits(keep("papers", issues(self, "Ivo")))
        self.rules.scars(away, "Ivo")
        scar = away.chronicle.scars.get()
        named(away, scar, "White eye", effect="No depth", glory=2)
        brings_in(self, away.sends_home("Ivo"))
        named(away, scar, "Blind eye")
        brings_in(self, keep("return", away.sends_home("Ivo")))

        for name in ("Juno", "Kit"):
            away.create(name, self.rules.sheet, player=f"{name}’s player")
        Host.admits(self, issues(away, "Juno"))
        self.rules.scars(self, "Juno")
        assert "slip" in self.tries_to_send_home("Juno")
        Host.admits(self, issues(away, "Kit"))
        brings_in(away, Host.sends_home(self, "Kit"))

    tries_to_send_home = Host.tries_to_send_home

    def keep(self, kind, content):
        FILES[f"{self.key}-{kind}.json"] = content
        return content

    def last_night_goes_on(self):
        """Kit is a guest again, Hale has papers, and an ambush waits in the middle of a round."""
        Host.admits(self, issues(self.away, "Kit"))
        self.hit("Kit", 1)
        issues(self, "Hale")
        self.does("prepared", encounter=self.cellar.uuid)
        self.does("here", "Ivo")
        self.rules.last(self)
        if self.has_turns:
            self.does("buy_action", "Kit")
            self.done()
            if self.up != "Gwen":
                self.does("move_turn", slot=self.slot("Gwen"))
        erasing.delete_chronicle(self.away.chronicle.pk)


def voids_her_scar(game, name):
    """While it is owed, so that its question is set aside."""
    judge(game.admin, game.find(name).scars.get(), "void", "Never happened")


class MindsEye:
    sheet = {"breed": "metis", "rage": 6, "gnosis": 5, "willpower": 4, "trait_count": 7}
    sheet |= {"physical_traits": ("Robust", "Robust", "Quick"), "known_gifts": ("Razor Claws",)}
    foe = {"kind": "other", "track": "Healthy 3, Wounded, Incapacitated", "trait_count": 6}
    hook = (("lethal", 3),)

    @staticmethod
    def scars(game, name):
        game.rage_heal(name, chop="Lost")

    @staticmethod
    def play(game):
        does, each = game.does, game.each
        game.configure(player_entries="wait")
        felling = game.hit("Hale", 8)
        sept.Person(game, character="Hale").answers("Hale", "Rage-Heal")
        game.storyteller.corrects("void", entry=felling.uuid)
        gift = {"source": "Moon’s Veil", "on": "self", "lasts": "night", "gnosis": 1, "traits": 1}
        game.posts(game.url("preset", "gifts"), **gift)
        for power in ("Moon’s Veil", "Resist Pain", "Luna’s Armor", "Spirit of the Fray"):
            does("power", "Hale", power=power)
        does("power", "Hale", power="Mother’s Touch", seat=game.find("Ghoul 1").seat)
        does("power", "Hale", power="Sense Wyrm", gnosis=1)
        does("wield", "Hale", preset="Sword")
        does("shift", "Hale", into="glabro", with_rage="on")
        does("end_gift:Spirit of the Fray", "Hale")
        each("Hale", "lose_trait:Quick regain_gnosis fox")

        game.create("Vesna", {"kind": "vampire", "generation": 9, "known_gifts": ("Alacrity",)})
        does("add", characters=game.find("Vesna").uuid, alias="a jogger")
        does("hit", "Vesna", lethal=2, aggravated=1)
        each("Vesna", "heal_with_blood celerity rotschreck sunlight")
        game.next_round()
        does("end:in sunlight", "Vesna")
        does("stake", "Vesna")
        does("hit", "Vesna", lethal=9)

        game.hit("The Landlord", 8)
        game.answers("The Landlord", "Rage-Heal")
        voids_her_scar(game, "The Landlord")
        game.create("Oda", {"kind": "human", "willpower": 3}, npc=True)
        does("add", characters=game.find("Oda").uuid)
        does("hit", "Oda", lethal=1)
        does("settle_leftovers", "Oda")

    @staticmethod
    def last(game):
        game.does("power", "Kit", power="Razor Claws")
        game.does("power", "Kit", power="Luna’s Armor")


class Tabletop:
    sheet = {"breed": "metis", "stamina": 4, "rage": 6, "gnosis": 5, "initiative": 6}
    foe = {"kind": "other", "stamina": 3, "forms": "War form 6 aggravated"}
    hook = (("damage", "lethal"),)

    @staticmethod
    def scars(game, name):
        game.storyteller.does("hit", name, **first.unsoaked(7))
        game.storyteller.does("roll_rage", name, successes=4)

    @staticmethod
    def play(game):
        game.does("take_shape", "Ghoul 1", name="War form")
        game.each("Hale", "spend_rage regain_rage")

    @staticmethod
    def last(game):
        game.does("spend_rage", "Kit")


class Classic:
    sheet = {"breed": "metis", "stamina": 4, "initiative": 6}
    foe = {"kind": "human", "stamina": 3}
    hook = (("damage", "normal"),)

    @staticmethod
    def scars(game, name):
        game.storyteller.does("hit", name, **first.unsoaked(8))
        game.storyteller.answers(name, "Take the scar")

    @staticmethod
    def play(game):
        game.hit("The Landlord", 8)
        voids_her_scar(game, "The Landlord")

    @staticmethod
    def last(game):
        game.does("shift", "Kit", into="lupus")


class HitPoints:
    sheet = {"max_hp": 10, "level": 2, "type": "physical"}
    foe = {"max_hp": 6, "level": 1}
    hook = (("least", 1), ("most", 2))

    @staticmethod
    def scars(game, name):
        game.storyteller.does("hit", name, kind="non_lethal", amount=2)
        grade = next(iter(game.chronicle.system.scar_grades))
        old = {"date": f"{sept.timezone.now():%F}", "grade": grade, "name": "Cut"}
        game.admin.post(game.url("old_scar"), old | {"character": game.find(name).uuid})

    @staticmethod
    def play(game):
        game.hit("Hale", 1)

    @staticmethod
    def last(game):
        game.does("treat", "Kit", skill="first_aid", **RULING)


ADDED = {"minds_eye": MindsEye, "tabletop": Tabletop, "classic": Classic, "hit_points": HitPoints}


def test_play(transactional_db, monkeypatch, settings, tmp_path):
    wall = sept.WallClock()
    wall.now = datetime(2026, 3, 7, 19, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: wall.now)
    monkeypatch.setattr(first, "Game", Game)
    settings.SECRET_KEY = "only-for-the-files-of-version-2"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    User.objects.create_superuser("admin", password="kept since version 1", first_name="Noor")
    User.objects.create_user("teller", first_name="Zoë")
    operator = sept.Person(None, User.objects.get(username="admin"))
    for key in ADDED:
        getattr(first, key)(wall)
        of, stored = {"entry__chronicle__name": key}, first.stored
        verbs = {step.command["verb"] for step in Step.objects.filter(**of) if step.command}
        # No button of this release sends that one.
        assert verbs == set(SYSTEMS[key].commands) - {"spend_trait"}
        assert stored(Step, "edit", **of) == {"", *Step.Edit.values}
        assert stored(ScarEdit, "kind", **of) == set(ScarEdit.Kind.values)
        no_turns = set() if SYSTEMS[key].round_seconds else {EntryKind.TURN}
        assert stored(Entry, "kind", chronicle__name=key) | no_turns == set(EntryKind.values)
        call_command("export_chronicle", tmp_path / f"{key}.json", chronicle=key)
        (id,) = stored(Entry, "chronicle", chronicle__name=key)
        FILES[f"{key}-foes.json"] = b"".join(operator.get(f"/chronicles/{id}/export/foes.json"))
    assert first.stored(WaitingCommand, "status") == set(WaitingCommand.Status.values)
    call_command("verify")
    call_command("backup", tmp_path / "backup.sqlite3")
    FILES.update({file.name: file.read_bytes() for file in tmp_path.iterdir()})
    for name, content in FILES.items():
        (HERE / f"{name}.xz").write_bytes(lzma.compress(content))
    (HERE / "sign-in.txt").write_text(f"{settings.SECRET_KEY}\n{operator.session.session_key}\n")
