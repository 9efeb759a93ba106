"""A challenge, from the board's card; and the dialog that overrules, fixes or inserts one."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar, cast
from uuid import UUID

from django import forms

from larp.forms import declared
from larp.forms.widgets import LongSelect, Toggles
from larp.live.challenges import contestant
from larp.live.fragments import Tap, command, pick_of, read_pick
from larp.models import Character
from larp.models.chronicle import A_UUID
from larp.play.commands import powers
from larp.play.corrections import amending
from larp.play.transaction.execute import Operation
from larp.play.waiting import submitting
from larp.taps.corrections import AmendForm, EntryForm, Fix
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from larp.text.fields import Line
from rules import Refusal
from rules.core import codec
from rules.core.challenges import ABILITY, OVERBID, Contestant
from rules.core.presets import Item
from rules.core.system import State
from rules.parts.challenges import MOST_BIDS, RESULTS, Challenge

SIDES = ("attacking", "defending")
MOST_RETESTS = 20
LONGEST_RETEST = 300
# What Fix leaves as it was entered.
UNASKED = ("anyway", "takes_actions", "passes")
Options = dict[str, str]


class _Retests(forms.Field):
    def to_python(self, value: Any) -> list[str]:
        if len(value or ()) > MOST_RETESTS:
            raise forms.ValidationError(f"A side has {MOST_RETESTS} retests at most.")
        one = forms.CharField(max_length=LONGEST_RETEST)
        return [one.clean(each) for each in value or () if each]


class ChallengeFields(TapForm):
    """Any value will do that the rules accept, since a tap may be older than the lists here."""

    label = "Challenge"
    # The command that it opens on, if it changes one.
    original: Challenge | None = None

    def add_challenge_fields(self, challenger: Character, defender: Character) -> None:
        self.chronicle = chronicle = self.submission.chronicle
        if chronicle.system.challenges is None:
            raise Refusal("This rule system has no challenges.", code="unsupported")
        self.rules = chronicle.system.challenges
        self.sides = dict(zip(SIDES, (challenger, defender), strict=True))
        offers = {side: self._offer(character) for side, character in self.sides.items()}
        categories = [(each, each.title()) for each in self.rules.categories]
        gifts = (g for each in offers["attacking"].categories.values() for g in each.gifts)
        self.fields |= {
            "result": forms.ChoiceField(label="Result", choices=list(RESULTS.items())),
            "tied": forms.BooleanField(label="It was a tie", required=False),
            "category": forms.ChoiceField(label="Category", choices=categories, required=False),
        }
        if names := self._options("gift", {gift.name: gift.name for gift in gifts})[1:]:
            self.fields["gift"] = _select("Gift", [("", "None"), *names])
            self.fields["x"] = forms.IntegerField(label="Its X", min_value=0, required=False)
        for side, offer in offers.items():
            self.fields |= self._side_fields(side, offer)

    def state_of(self, character: Character) -> State:
        return character.state

    def _offer(self, character: Character) -> Contestant:
        names, state = character.describe().powers, self.state_of(character)
        return cast(Contestant, contestant(self.chronicle, state, character.attacks, names))

    def _side_fields(self, side: str, offer: Contestant) -> dict[str, forms.Field]:
        weapons = self.chronicle.weapon_list
        listed = filter(weapons.summary, self.chronicle.presets(weapons).values())
        picks = (pick_of(weapons, each) for each in (*(a.figures for a in offer.attacks), *listed))
        attacks = self._options(f"{side}_attack", {each.value: "" for each in picks})
        standings = offer.categories.values()
        retests = [each.retest for each in offer.abilities.values()]
        retests += [each for standing in standings for each in standing.retests]
        if side == "defending":
            retests += [each for standing in standings for each in standing.defending_retests]
        ticks = {each.id: each.name for each in retests} | {OVERBID: "Overbid"}
        traits = {name: name for standing in standings for name in standing.traits}
        fields = {
            "attack": _select(
                "Attack" if side == "attacking" else "Strikes back with",
                [(value, self._in_words(value)) for value, _ in attacks],
            ),
            "damage": forms.IntegerField(label="Damage, if not its own", min_value=1),
            "retests": _Retests(label="Retests used", widget=Toggles(ticks.items(), several=True)),
            "extra_bids": forms.IntegerField(
                label="Extra traits bid", min_value=0, max_value=MOST_BIDS
            ),
            "trait": _select("Trait named", self._options(f"{side}_trait", traits)),
        }
        for field in fields.values():
            field.required = False
        return {f"{side}_{name}": field for name, field in fields.items()}

    def _options(self, field: str, options: Options) -> list[tuple[str, str]]:
        """With none first, and with whatever it has been given."""
        given = self.given(field)
        return [("", "None"), *(({given: given} if given else {}) | options).items()]

    def _in_words(self, pick: str) -> str:
        name, figures = read_pick(pick)
        summary = self.chronicle.weapon_list.summary(figures)
        return f"{name} ({summary})" if summary else name or "None"

    def choice(self) -> Challenge:
        given = self.cleaned_data
        values = {side: self._side(side) for side in SIDES} | {
            "attacker": str(self.sides["attacking"].uuid),
            "category": given["category"] or self.rules.categories[0],
            "result": given["result"],
            "tied": given["tied"],
            "gift": self._gift(given["gift"]) if given.get("gift") else None,
        }
        return cast(Challenge, codec.build(self.rules.command, values))

    def _side(self, side: str) -> dict[str, Any]:
        given = self.cleaned_data
        retests = given[f"{side}_retests"]
        return {
            "attack": self._attack(given[f"{side}_attack"], given[f"{side}_damage"]),
            "retests": sorted(retests, key=lambda each: not each.startswith(ABILITY)),
            "extra_bids": given[f"{side}_extra_bids"] or 0,
            "trait": given[f"{side}_trait"],
        }

    def _attack(self, pick: str, damage: int | None) -> Item | None:
        """With the figures that its button showed. `damage` stands for that of its worst type."""
        name, shown = read_pick(pick)
        if not name:
            return None
        weapons = self.chronicle.weapon_list
        form = forms.Form(shown or self.chronicle.presets(weapons).get(name, {}))
        form.fields = declared.form_fields(weapons.fields)
        if not form.is_valid():
            raise Refusal(f"“{name}” has figures that will not do.", code="invalid")
        figures = declared.values(weapons.fields, form.cleaned_data)
        marks = [mark for mark, _ in self.chronicle.system.controls.damage if figures[mark]]
        return figures | ({marks[-1]: damage} if damage and marks else {})

    def _gift(self, name: str) -> dict[str, Any]:
        """What it does is read from the chronicle's list, never from the page."""
        x, offered = {"x": self.cleaned_data["x"] or 0}, self.chronicle.system.powers
        if self.original and self.original.gift and _name_of(self.original.gift) == name:
            return asdict(self.original.gift) | x
        item = powers.finder(self.chronicle)(self.sides["attacking"].state, name)
        if not (offered and item and self.rules.category_of(item)):
            raise Refusal(f"“{name}” is not played as a challenge.", code="not_applicable")
        return powers.values(offered, item) | x

    def named(self, field: str) -> Character | None:
        uuid, characters = self.given(field), self.submission.chronicle.characters
        return characters.filter(uuid=uuid).first() if A_UUID.fullmatch(uuid) else None

    def one_target(self) -> Character:
        defender, *others = self.submission.need_targets()
        if others:
            raise Refusal("A challenge has one defender.", code="invalid")
        return defender


def _select(label: str, options: Iterable[tuple[str, str]]) -> forms.Field:
    widget = LongSelect(choices=list(options))
    return forms.CharField(label=label, required=False, max_length=1000, widget=widget)


def _name_of(used: object) -> str:
    return str(vars(used)["source"])


class ChallengeForm(ChallengeFields):
    attacker = Line(widget=forms.HiddenInput)

    def prepare(self) -> None:
        if (challenger := self.named("attacker")) is None:
            raise Refusal("The challenger is not in this chronicle.", code="not_found")
        self.add_challenge_fields(challenger, self.one_target())

    def operation(self) -> Operation:
        choice, (challenger, defender) = self.choice(), self.sides.values()
        used = choice.attacking.attack or choice.gift
        details = ", ".join(filter(None, [_name_of(used) if used else "", choice.result]))
        label = f"Challenge by {challenger} ({details})"
        return partial(submitting.challenge, defender=defender.uuid, choice=choice, label=label)


class ChangeChallengeForm(AmendForm, ChallengeFields):
    def prepare(self) -> None:
        super().prepare()
        steps = [step for step in self.live if step.command["verb"] == Challenge.verb]
        if not steps:
            raise Refusal("That entry is no challenge.", code="not_correctable")
        system, people = self.submission.chronicle.system, self.people()
        self.were = {step.character: step.before for step in steps}
        self.original = cast(Challenge, codec.load_command(steps[0].command, system))
        self.initial.update(self._as_entered(self.original))
        self.fields["attacker"] = forms.ChoiceField(label="Challenger", choices=people)
        self.fields["defender"] = forms.ChoiceField(label="Defender", choices=people)
        challenger, defender = self.named("attacker"), self.named("defender")
        if not (challenger and defender):
            raise Refusal("A challenge is between two characters.", code="not_found")
        self.add_challenge_fields(challenger, defender)

    def state_of(self, character: Character) -> State:
        stored, system = self.were.get(character), self.chronicle.system
        return codec.load(stored, system.state_type) if stored else character.state

    def _as_entered(self, challenge: Challenge) -> Mapping[str, Any]:
        values, weapons = asdict(challenge), self.submission.chronicle.weapon_list
        for side in SIDES:
            own = values.pop(side)
            own["attack"] = own["attack"] and pick_of(weapons, own["attack"]).value
            own["retests"] = list(own["retests"])
            values |= {f"{side}_{name}": value or "" for name, value in own.items()}
        gift = values["gift"] or {}
        return values | {"gift": gift.get("source", ""), "x": gift.get("x"), "anyway": False}

    def operation(self) -> Operation:
        assert self.original
        kept = {name: getattr(self.original, name) for name in UNASKED}
        return partial(
            amending.change,
            uuid=self.earlier.uuid,
            choice=replace(self.choice(), **kept),
            was_on=[each.uuid for each in self.were],
            now_on=[UUID(self.cleaned_data["defender"])],
        )


class InsertChallengeForm(EntryForm, ChallengeFields):
    attacker = Line(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        self.defender, self.challenger = self.one_target(), self.named("attacker")
        if self.challenger:
            self.add_challenge_fields(self.challenger, self.defender)

    def operation(self) -> Operation | None:
        if self.challenger is None:
            return None
        after, targets = self.earlier.uuid, [self.defender.uuid]
        return partial(amending.insert, after=after, targets=targets, choice=self.choice())


FormT = TypeVar("FormT", bound=ChallengeFields)


class ChallengeDialog(Dialog[FormT]):
    template = "commands/challenge.html"

    def lay_out(self) -> None:
        challenger, defender = self.form.sides.values()
        self.title, self.submit_label = f"{challenger} challenges {defender}", "Enter it"

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The fields of the challenge, and then those of each side under her name."""
        asked = sorted(self.asked_fields(), key=lambda field: field.name not in ("result", "tied"))
        own = [
            (character.name, [field for field in asked if field.name.startswith(f"{side}_")])
            for side, character in self.form.sides.items()
        ]
        return [("", [field for field in asked if not field.name.startswith(SIDES)]), *own]


class ChangeChallenge(Fix[ChangeChallengeForm], ChallengeDialog[ChangeChallengeForm]):
    template = "commands/fix_challenge.html"


class InsertChallenge(Fix[InsertChallengeForm], ChallengeDialog[InsertChallengeForm]):
    template = "commands/fix_challenge.html"

    def lay_out(self) -> None:
        super().lay_out()
        self.title = f"Insert: a challenge against {self.form.defender}"

    def ways(self) -> list[tuple[str, Tap]]:
        return []

    def challengers(self) -> list[Tap]:
        """Until one is chosen."""
        people = [] if self.form.challenger else self.form.people()
        others = (each for each in people if each[0] != str(self.form.defender.uuid))
        return [Tap(name, command("insert_challenge", open=1, attacker=id)) for id, name in others]
