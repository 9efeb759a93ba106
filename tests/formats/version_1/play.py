"""How the files beside this one were made. It runs only in the release: see the README."""

import lzma
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from larp.models import Entry, EntryKind, ScarEdit, Step, User, WaitingCommand
from larp.play import chronicles, roster
from rules import SYSTEMS
from tests.web.conftest import Person, Sept, WallClock, fingerprint, form_of, text

HERE = Path(__file__).parent
RULING = {"reason": "A ruling"}
PLAYERS = ("Ash", "Brenna", "Corin", "Edda", "Gwen")


class Game(Sept):
    """What is played alike in every system. `blow` gives a hit that nothing soaks or heals."""

    def __init__(self, key, wall, roster_file, blow):
        self.wall, self.blow, self.scene = wall, blow, None
        founder = User.objects.get(username="admin")
        self.member = chronicles.found(founder, key, name=key, time_zone="Europe/Dublin")
        self.chronicle, self.admin = self.member.chronicle, Person(self, founder)
        self.storyteller = Person(self, User.objects.get(username="teller"))
        for role in ("admin", "storyteller"):
            self.posts(self.url("members"), role=role, note=f"The next {role}")
        self.storyteller.post(self.chronicle.links.get(role="storyteller").get_absolute_url())
        file = SimpleUploadedFile("roster.csv", roster_file.encode())
        preview = text(self.admin.post(self.url("import_characters"), {"file": file}))
        self.posts(self.url("import_characters"), **form_of(preview))
        self.phones = {name: Person(self, character=name) for name in PLAYERS}
        self.open("The quarry", *self.chronicle.characters.values_list("name", flat=True))

    def posts(self, url, by=None, **data):
        response = (by or self.admin).post(url, data)
        if response.status_code == 200:
            response = self.admin.post(url, data | {"previewed": fingerprint(text(response))})
        assert response.status_code == 302, text(response)

    def does(self, action, *names, **values):
        self.wall.jumps(seconds=20)
        return self.storyteller.does(action, *names, **values)

    def each(self, name, actions, /, **values):
        for action in actions.split():
            self.does(action, name, **values)

    def answers(self, name, *labels):
        for label in labels:
            self.storyteller.answers(name, label)

    def hit(self, name, amount):
        return self.does("hit", name, **self.blow(amount))

    def open(self, scene, *names):
        self.scene = self.start_scene(scene, *names)
        self.does("minor_npcs", name=f"Guard of {scene}", count=3, alias="a guard")
        if self.chronicle.system.round_seconds:
            self.does("start_fight")

    def waiting(self):
        return self.chronicle.waiting.latest("id").uuid

    def late_tap(self, amount):
        seen = {"scene": self.first_scene.uuid, "fight": self.moment.fight, "round": 1}
        self.phones["Edda"].does("hit", **self.blow(amount), **seen)
        return self.waiting()

    def corrections(self):
        """Leaves Edda with one level of harm, and Gwen with three."""
        fix = self.storyteller.corrects
        voided = fix("void", entry=self.hit("Edda", 3).uuid)
        fix("void", entry=voided.uuid)
        fix("void", entry=voided.corrects.uuid)
        amended = self.hit("Edda", 3)
        fix("change", entry=amended.uuid, who=self.find("Edda").uuid, **self.blow(1))
        fix("change", entry=self.hit("Edda", 2).uuid, who=self.find("Gwen").uuid, **self.blow(2))
        fix("insert_act", "Gwen", entry=amended.uuid, what="hit", **self.blow(1))
        self.does("undo", entry=self.hit("Gwen", 1).uuid)
        proposed = self.does("kill", "Gwen", **RULING)
        self.does("confirm_death", "Gwen", sure="on")
        fix("void", entry=proposed.uuid)

    def reviews(self):
        brenna, phone = self.find("Brenna"), self.phones["Brenna"]
        grade = next(iter(self.chronicle.system.scar_grades))
        old = {"character": brenna.uuid, "date": "2024-05-01", "grade": grade, "name": "Torn ear"}
        self.posts(self.url("old_scar"), **old)
        scar = brenna.scars.get(name="Torn ear")
        own = self.url("own_scar", brenna.uuid, scar.uuid)
        self.posts(own, phone, name="Notched ear", description="From a bite")
        for verdict in ("accept", "approve", "heal", "restore", "void", "restore", "query"):
            scar.refresh_from_db()
            self.posts(scar.get_absolute_url(), verdict=verdict, scars=scar.token, note="Whose?")
        self.posts(own, phone, remark="A cub’s, at the moot.")

    def first_night_ends(self, paper, sheet):
        self.first_scene = self.scene
        self.corrections()
        self.does("walk_in", name="Émile", kind=self.chronicle.system.kinds[0].key)
        self.does("add_condition", "Émile", name="blinded", **RULING)
        self.does("end:blinded", "Émile")
        self.each("Émile", "kill reject_death kill confirm_death revive", sure="on", **RULING)
        self.each("Marta", "kill confirm_death", sure="on", **RULING)
        self.does("remove", "Marta")
        if self.chronicle.system.round_seconds:
            self.next_round()
            self.does("end_fight")
            self.does("pass_time", seconds="1 minute")
        if not self.moment.running:
            self.does("run_clock")
        self.wall.runs(20)
        self.does("pause_clock")
        self.does("pass_time", seconds="5 minutes")
        self.posts(self.url("end_night"), scene=self.scene.uuid)
        self.scene = None
        self.wall.jumps(days=7)
        chosen = [self.find(name).pk for name in PLAYERS]
        self.posts(self.url("downtime"), seconds="2 hours", chosen=chosen)
        row = {f"{self.find('Gwen').uuid}-{name}": value for name, value in paper.items()}
        self.posts(self.url("paper"), when=f"{self.wall.now:%F} 00:00", reason="The woods", **row)
        edit = partial(roster.edit, uuid=self.find("Gwen").uuid, columns={"pack": "Strays"})
        self.write(partial(edit, sheet=sheet))
        self.write(partial(roster.retire, uuid=self.find("Dag").uuid, retired=True))
        self.reviews()

    def second_night_starts(self, house):
        self.configure(house, player_entries="wait")
        self.open("The mill", *PLAYERS)
        self.does("add", characters=self.find("Vex").uuid, alias="a tall stranger")
        self.does("add", characters=self.find("Lurker").uuid, reveal="hidden")
        self.does("show", "Gwen", reveal="track")
        for decider, action in (self.admin, "approve"), (self.admin, "decline"), (None, "decline"):
            self.phones["Gwen"].does("hit", **self.blow(1))
            (decider or self.phones["Gwen"]).does(action, request=self.waiting())
        if self.chronicle.system.round_seconds:
            self.next_round()
        self.late_tap(2)


def cast(columns, hero, **others):
    rows = [f"{name},{name}’s player,Night Shift,no,{hero}" for name in PLAYERS]
    rows += [f"{name},,,yes,{cells}" for name, cells in ({"Vex": hero} | others).items()]
    return "\n".join([f"name,player,pack,npc,{columns}", *rows, f"Lurker,,,yes,{hero}"])


def minds_eye(wall):
    garou = "shifter,metis,4,3,Robust 3"
    columns = "kind,breed,rage,willpower,physical_traits"
    roster_file = cast(columns, garou, Dag=garou, Marta="human,,,3,", Bane="other,,,3,")
    game = Game("minds_eye", wall, roster_file, lambda amount: {"aggravated": amount})
    does, answers = game.does, game.answers
    game.posts(game.url("preset", "weapons"), source="Klaive", aggravated=2, silver="on")
    game.hit("Ash", 4)
    game.hit("Ash", 4)
    for label in ("Rage-Heal", "Tied", "No frenzy"):
        game.phones["Ash"].answers("Ash", label)

    does("shift", "Dag", into="glabro")
    does("wear_armor", "Dag", name="Vest", layer="barrier", rating=1)
    does("add_levels", "Dag", source="Luna’s Armor", levels=2)
    does("hit", "Dag", preset="Silver", attacker=game.find("Vex").uuid)
    does("heal", "Dag", preset="Mother’s Touch", healer=game.find("Ash").uuid)
    does("end_levels", "Dag", source="Luna’s Armor")
    game.each("Dag", "refill_armor remove_armor", name="Vest")
    game.hit("Dag", 4)
    game.each("Dag", "ignore_pain ignore_penalties spend_rage regain_rage")
    game.each("Dag", "spend_trait:Robust regain_trait:Robust refresh", willpower="on")
    game.hit("Dag", 9)
    game.each("Dag", "fall deathblow confirm_death no_last_act revive", sure="on", **RULING)
    does("set_track", "Dag", marks="AL", **RULING)
    does("hit", "Marta", lethal=1)
    does("test_lost", "Marta")
    does("hit", "Bane", lethal=20)
    does("last_box", "Bane", fate="out")
    game.each("Bane", "kill confirm_death last_act", sure="on", act="A curse", **RULING)
    does("rage_heal", "Vex", anyway="on", **RULING)
    answers("Vex", "Won")
    game.first_night_ends({"marks": "A", "major": 1}, {"rage": 5})

    game.second_night_starts({"rage_heals": 3})
    game.hit("Ash", 1)
    does("hit", "Brenna", "Corin", lethal=8)
    game.phones["Corin"].answers("Corin", "Rage-Heal")


def unsoaked(amount):
    return {"damage": "aggravated", "amount": amount, "soaked": 0}


def tabletop(wall):
    garou = "garou,metis,4,4,5"
    others = {"Dag": "garou,homid,3,4,5", "Marta": "human,,3,,", "Leech": "vampire,,3,,"}
    game = Game("tabletop", wall, cast("kind,breed,stamina,rage,gnosis", garou, **others), unsoaked)
    does = game.does
    game.hit("Ash", 5)
    game.hit("Ash", 2)
    does("roll_rage", "Ash", successes=4)

    does("carry_silver", "Brenna", klaives=3, bullets=10)
    does("hit", "Dag", damage="lethal", amount=1, soaked=0)
    game.each("Dag", "sleep strain spend_rage regain_rage refresh", rage="on")
    does("shift", "Dag", into="crinos")
    game.next_round()
    does("roll_regeneration", "Dag", botch="on")
    does("rest", "Dag", anyway="on", **RULING)
    does("heal", "Dag", levels=1)
    does("wear_armor", "Dag", dice=2)
    does("fire", "Dag", heat="torch", size="inferno")
    does("set_track", "Dag", marks="AAAA", **RULING)
    game.next_round()
    does("roll_soak", "Dag", successes=0)
    does("roll_rage", "Dag", successes=3)
    game.each("Dag", "burns_last end:fire")
    does("touch_silver", "Dag")
    does("end:touching silver", "Dag")
    does("hit", "Vex", damage="lethal", amount=7, soaked=0)
    game.each("Vex", "go_down wake", **RULING)
    does("fall", "Marta", distance=20, unit="feet")
    does("roll_owed", "Marta")
    does("disease", "Marta", levels=1, days=2, severity="minor")
    does("poison", "Marta", strength="weak")
    does("drug", "Marta", drug="alcohol")
    does("cold", "Marta", degrees=-40, unit="F")
    game.each("Marta", "care submerge hold_breath", care="treated")
    does("set_blood", "Leech", blood=4)
    does("torpor", "Leech", **RULING)
    game.first_night_ends({"marks": "A", "scars": 1}, {"stamina": 5})

    game.second_night_starts({"aggravated_fills": True})
    does("hit", "Ash", preset="Claws", amount=3)
    does("hit", "Brenna", damage="aggravated", amount=3, ask="on")
    does("hit", "Corin", damage="lethal", amount=7, soaked=0)
    question = game.find("Corin").describe().prompts[0].id
    game.phones["Corin"].does("roll_rage", successes=2, question=question)


def classic(wall):
    roster_file = cast("kind,breed,stamina", "garou,metis,4", Dag="garou,homid,3", Marta="human,,2")
    game = Game("classic", wall, roster_file, unsoaked)
    does = game.does
    game.hit("Ash", 5)
    game.hit("Ash", 3)
    game.answers("Ash", "Take the scar")
    does("heal", "Ash", levels=2)

    does("shift", "Dag", into="crinos")
    does("hit", "Dag", preset="Gun", amount=3, ask="on")
    does("roll_soak", "Dag", successes=1)
    game.next_round()
    game.each("Dag", "roll_owed strain")
    does("set_track", "Dag", marks="ANN", **RULING)
    game.hit("Marta", 7)
    does("lose_point", "Marta", attribute="dexterity")
    game.each("Marta", "care bleed_out reject_death")
    game.first_night_ends({"marks": "A", "scars": 1}, {"stamina": 5})

    game.second_night_starts({})
    does("hit", "Brenna", damage="aggravated", amount=3, ask="on")
    game.hit("Corin", 8)
    game.phones["Corin"].answers("Corin", "Take the scar")


def hit_points(wall):
    roster_file = cast("max_hp,level,type", "10,2,physical", Dag="10,1,composite", Marta="3,1,")
    game = Game("hit_points", wall, roster_file, lambda hp: {"kind": "non_lethal", "amount": hp})
    does = game.does
    game.hit("Ash", 6)
    game.hit("Ash", 4)

    does("hit", "Dag", kind="vital", amount=3)
    does("treat", "Dag", skill="first_aid", healer=game.find("Edda").uuid)
    game.answers("Dag", "")
    does("knockout", "Dag", result="out", minutes=5)
    does("wake", "Dag", **RULING)
    does("magic", "Dag", hp=1, closes_wounds="on", **RULING)
    does("hit", "Dag", kind="lethal", amount=1)
    does("rate", "Dag", minutes=10)
    does("set_hp", "Dag", hp=8, **RULING)
    game.first_night_ends({"hp": 8}, {"max_hp": 12})

    game.second_night_starts({"first_aid_heals": 2})
    does("hit", "Brenna", kind="vital", amount=4)
    does("treat", "Brenna", skill="first_aid")
    does("hit", "Corin", kind="lethal", amount=3)
    game.phones["Edda"].does("treat", skill="first_aid", seat=game.find("Corin").seat)
    does("hit", "Vex", kind="lethal", amount=2)


def stored(model, column, **where):
    return set(model.objects.filter(**where).values_list(column, flat=True))


def test_play(transactional_db, monkeypatch, settings, tmp_path):
    wall = WallClock()
    wall.now = datetime(2025, 3, 1, 19, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: wall.now)
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    User.objects.create_superuser("admin", password="kept since version 1", first_name="Noor")
    User.objects.create_user("teller", first_name="Zoë")
    for play in (minds_eye, tabletop, classic, hit_points):
        play(wall)
        key = play.__name__
        of = {"entry__chronicle__name": key}
        verbs = {step.command["verb"] for step in Step.objects.filter(**of) if step.command}
        assert verbs == set(SYSTEMS[key].commands)
        assert stored(Step, "edit", **of) == {"", *Step.Edit.values}
        assert stored(ScarEdit, "kind", **of) == set(ScarEdit.Kind.values)
        assert stored(Entry, "kind", chronicle__name=key) == set(EntryKind.values)
        statuses = stored(WaitingCommand, "status", chronicle__name=key)
        assert statuses == set(WaitingCommand.Status.values)
        call_command("export_chronicle", tmp_path / f"{key}.json", chronicle=key)
    call_command("verify")
    call_command("backup", tmp_path / "backup.sqlite3")
    for file in tmp_path.iterdir():
        (HERE / f"{file.name}.xz").write_bytes(lzma.compress(file.read_bytes()))
