"""One choice gives the same steps by every route, wherever the states are the same."""

from dataclasses import dataclass, field
from random import Random

import pytest
from django.db import transaction

from larp.history import verify
from larp.models import Step
from rules.core.outcome import OBJECTION
from tests import challenges
from tests.conftest import everything
from tests.dialog import Dialog
from tests.play.order import HELD_UP

ROUND_ONE = {"fight": 1, "round": 1}


@dataclass
class Choice:
    """Ash does it."""

    action: str
    values: dict
    # Another of its kind, which Fix turns into this one.
    mistake: dict
    on: tuple = ("Brenna",)
    doer: str = "healer"
    # Whether a player can ask for it.
    asked: bool = field(default=False, kw_only=True)
    # Its weapon is on her sheet, so it goes into her hand.
    arms: bool = field(default=False, kw_only=True)


def hits(*weapons, **values):
    return [
        Choice("hit", {"preset": one, **values}, {"preset": other, **values}, doer="attacker")
        for one, other in zip(weapons, [*weapons[1:], weapons[0]], strict=True)
    ]


def challenge(kind):
    mistake = challenges.KINDS["lost" if kind == "won" else "won"]
    return Choice("challenge", challenges.KINDS[kind], mistake, doer="attacker")


TOUCH, CARE = {"preset": "Mother’s Touch"}, {"preset": "Medical care"}
CHOICES = {
    "fight": [
        *hits("Gun", "Silver", "Claws", "Fist", "Wolf bite"),
        Choice("hit", {"preset": "Klaive"}, {"preset": "Gun"}, doer="attacker", arms=True),
        Choice("heal", TOUCH, CARE, asked=True),
        Choice("heal", CARE, TOUCH, asked=True),
        Choice("heal", TOUCH, CARE, ("Brenna", "Marta")),
        Choice("heal", TOUCH, CARE, ("Ash",), asked=True),
        *map(challenge, challenges.KINDS if everything() else ("struck back", "retests", "gift")),
    ],
    "table": [
        *hits("Silver", "Claws", amount=3, ask="on"),
        Choice("heal", {"levels": 1, "reaches_aggravated": "on"}, {"levels": 2}, asked=True),
    ],
    "classic": [
        *hits("Silver", "Claws", amount=3, ask="on"),
        Choice("heal", {"levels": 1}, {"levels": 2}, asked=True),
    ],
    "docks": [
        *hits("Club", "Handgun", "Dagger"),
        Choice("treat", {"skill": "first_aid"}, {"skill": "surgery"}, asked=True),
    ],
}
SCRATCH = {
    "fight": {"bashing": 2},
    "table": {"amount": 2, "damage": "lethal", "soaked": 0},
    "classic": {"amount": 2, "damage": "aggravated", "soaked": 0},
    "docks": {"amount": 1, "kind": "vital"},
}
KILL = [("kill", {"reason": "Fate"})]
# What may befall Ash, before the choice takes effect or after.
FORTUNES = {
    "fight": [
        [("power", {"power": "Razor Claws"})],
        [("end_gift:Razor Claws", {})],
        [("spend_gnosis", {})],
        [("regain_gnosis", {"anyway": 1, "reason": "The moon"})],
        KILL,
    ],
    "table": [KILL],
    "classic": [KILL],
    "docks": [KILL, [("hold", {})], [("end:grappled", {})]],
}


class Trial:
    """Each route makes the choice take effect between `before` and `after`."""

    def __init__(self, sept, wall, choice, before, after):
        self.sept, self.choice, self.teller = sept, choice, sept.storyteller
        self.wall, self.before, self.after = wall, before, after
        self.uuids = [sept.find(name).uuid for name in choice.on]
        self.values = {choice.doer: sept.find("Ash").uuid, **choice.values}

    @property
    def ignored(self):
        """A player's hit never says what its weapon is in the attacker's hand."""
        return {} if self.choice.arms else {"traits": 0, "retest": ""}

    def befall(self, fortunes):
        for action, values in (tap for fortune in fortunes for tap in fortune):
            self.teller.send(action, "Ash", **values)

    def play_on(self):
        self.wall.jumps(seconds=2)
        if self.sept.chronicle.words.round:
            self.sept.next_round()
        self.befall(self.after)

    def outcome(self, refusal):
        if refusal:
            return refusal
        given = Step.objects.filter(command__verb=self.choice.action, pk__gt=self.first_step)
        hers = Step.objects.filter(source__in=given.values("source"))
        newest = {s.character.name: s for s in hers.order_by("id")}
        return {
            name: (step.command["data"] | {"origin": "", "luck": ""} | self.ignored, step.notes)
            for name, step in newest.items()
            if not step.void and step.command["verb"] == self.choice.action
        }

    def by(self, route):
        self.first_step, began = Step.objects.latest("id").pk, self.wall.now
        with transaction.atomic():
            outcome = self.outcome(getattr(self, route)())
            assert list(verify.faults()) == []
            transaction.set_rollback(True)
        self.wall.now = began
        return outcome

    def send(self, person, action, *targets, **values):
        return person.send(action, *targets, **values).get("Scarbook-Refusal")

    def decide(self, how):
        request = self.sept.chronicle.waiting.latest("id").uuid
        return self.send(self.teller, how, request=request)

    def from_phone(self, **more):
        if self.choice.asked:
            seat = self.sept.find(self.choice.on[0]).seat
            values = {"seat": seat, **self.choice.values, **more}
            return self.send(self.sept.player, self.choice.action, **values)
        dialog = Dialog(self.sept.rival, "hit")
        return dialog.press(credit=self.sept.find("Ash").seat, **self.choice.values, **more).refusal

    def arrives_late(self):
        self.befall(self.before)
        self.play_on()
        # With no rounds, a tap is late only once its scene has ended.
        if not (fight := self.sept.moment.fight):
            self.teller.does("end_scene")
        late = {"fight": fight, "round": 1, "age": 1000}
        self.teller.does(self.choice.action, *self.choice.on, **self.values, **late)

    def live(self):
        self.befall(self.before)
        return self.send(self.teller, self.choice.action, *self.choice.on, **self.values)

    def dialog(self):
        self.befall(self.before)
        return Dialog(self.teller, self.choice.action, *self.choice.on).press(**self.values).refusal

    def phone(self):
        self.befall(self.before)
        return self.from_phone() or (self.choice.asked and self.decide("approve"))

    def approved(self):
        self.sept.configure(player_entries="wait")
        refusal = self.from_phone()
        self.befall(self.before)
        return refusal or self.decide("approve")

    def late_from_phone(self):
        self.befall(self.before)
        self.play_on()
        return self.from_phone(**ROUND_ONE) or self.decide("insert_late")

    def late_alone(self):
        self.arrives_late()
        return self.decide("insert_late")

    def late_applied_now(self):
        self.sept.next_round()
        self.teller.does(self.choice.action, *self.choice.on, **self.values, **ROUND_ONE)
        self.befall(self.before)
        return self.decide("approve")

    def settled(self):
        self.arrives_late()
        request = self.sept.chronicle.waiting.latest("id").uuid
        dialog = Dialog(self.teller, "settle_late", request=request)
        return "cannot apply" if "Cannot apply" in dialog.page else dialog.apply().refusal

    def inserted(self):
        self.befall(self.before)
        anchor = self.sept.chronicle.entries.latest("number").uuid
        self.play_on()
        dialog = Dialog(self.teller, "insert", entry=anchor)
        dialog.press(f"action=insert_act&open=1&what={self.choice.action}", target=self.uuids)
        return dialog.press(**self.values).apply().refusal

    def fixed(self):
        self.befall(self.before)
        entry = self.teller.does(self.choice.action, "Marta", **self.choice.mistake).uuid
        self.play_on()
        dialog = Dialog(self.teller, "change", entry=entry)
        return dialog.press(who=self.uuids, **self.values).apply().refusal


class ChallengeTrial(Trial):
    """Only a prompt tap is refused. By any other route it stands, and says what that one did."""

    # Whose turn it was, and in which round, differs by route.
    ignored = {"passes": {}, "takes_actions": True}

    def live(self):
        if refusal := super().live():
            self.teller.does("challenge", *self.choice.on, **self.values, age=HELD_UP, **ROUND_ONE)
        objections = (n for step in Step.objects.all() for n in step.notes if n.rule == OBJECTION)
        codes = {note.values["code"] for note in objections}
        assert refusal in codes if refusal else not codes

    def decide(self, how):
        """It is previewed if it spends what a later entry did."""
        refusal = super().decide(how)
        if waiting := self.sept.chronicle.waiting.undecided().first():
            self.teller.corrects(how, request=waiting.uuid)
        return refusal

    def dialog(self):
        self.befall(self.before)
        dialog = Dialog(self.teller, "challenge", *self.choice.on, **self.values)
        return dialog.press(**self.values).refusal and dialog.press(age=HELD_UP).refusal

    def inserted(self):
        self.befall(self.before)
        anchor = self.sept.chronicle.entries.latest("number").uuid
        self.play_on()
        return challenges.inserting(self.sept, anchor).press(**self.values).apply().refusal

    def fixed(self):
        self.befall(self.before)
        mistake = {"attacker": self.sept.find("Brenna").uuid, **self.choice.mistake}
        entry = self.teller.does("challenge", "Marta", **mistake).uuid
        self.play_on()
        dialog = Dialog(self.teller, "change_challenge", entry=entry)
        blank = dict.fromkeys(mistake.keys() - self.values.keys(), "")
        return dialog.press(defender=self.uuids, **blank, **self.values).apply().refusal


def stories(game, choice, random):
    """What befalls Ash before and after."""

    def some():
        return random.sample(FORTUNES[game], random.randint(0, min(2, len(FORTUNES[game]))))

    if choice.asked or choice.values is challenges.KINDS["struck back"]:
        yield [KILL], []
    yield [each for each in FORTUNES[game][:1] if each != KILL], [KILL]
    for _ in range(3 * everything()):
        yield some(), some()


def routes(sept, choice):
    has_rounds = bool(sept.chronicle.words.round)
    found = ["dialog", "late_alone", "settled", "inserted", "fixed"]
    if choice.asked or (choice.action == "hit" and not choice.arms):
        found += ["phone", "approved", *["late_from_phone"] * has_rounds]
    return found + ["late_applied_now"] * has_rounds


@pytest.mark.parametrize(
    ("game", "number"), [(game, n) for game in CHOICES for n in range(len(CHOICES[game]))]
)
@pytest.mark.django_db
def test_one_choice_gives_the_same_steps_by_every_route(request, wall, game, number):
    sept, choice = request.getfixturevalue(game), CHOICES[game][number]
    sept.storyteller.does("hit", "Ash", "Brenna", "Marta", **SCRATCH[game])
    if choice.arms:
        sept.edit_sheet("Ash", weapons=[choice.values["preset"]])
    if is_challenge := choice.action == "challenge":
        challenges.equip(sept, "Ash", "Brenna")
    for before, after in stories(game, choice, Random(f"{game} {number}")):
        trial = (ChallengeTrial if is_challenge else Trial)(sept, wall, choice, before, after)
        live = trial.by("live")
        assert live
        for route in routes(sept, choice):
            outcome = trial.by(route)
            # Settle shows no code, and a request may be refused sooner, for another of its faults.
            if route in ("settled", "approved") and isinstance(live, str):
                assert isinstance(outcome, str), (route, before, after)
            else:
                assert outcome == live, (route, before, after)
