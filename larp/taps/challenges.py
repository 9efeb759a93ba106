"""A challenge, from the board's card; and the dialog that overrules, fixes or inserts one."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar, cast
from uuid import UUID

from django import forms

from larp.live.fragments import Tap, command, pick_of
from larp.models import Character
from larp.play.corrections import amending
from larp.play.transaction.execute import Operation
from larp.play.waiting import submitting
from larp.taps.challenge_fields import SIDES, ChallengeFields, name_of
from larp.taps.corrections import AmendForm, EntryForm, Fix
from larp.taps.dialog import Dialog
from larp.text.fields import Line
from rules import Refusal
from rules.core import codec
from rules.core.system import State
from rules.parts.challenges import Challenge

# What Fix leaves as it was entered.
UNASKED = ("anyway", "takes_actions", "passes")


class ChallengeForm(ChallengeFields):
    attacker = Line(widget=forms.HiddenInput)

    def prepare(self) -> None:
        if (challenger := self.named("attacker")) is None:
            raise Refusal("The challenger is not in this chronicle.", code="not_found")
        self.add_challenge_fields(challenger, self.one_target())

    def operation(self) -> Operation:
        choice, defender = self.choice(), self.sides["defending"]
        used = choice.attacking.attack or choice.gift
        details = ", ".join(filter(None, [name_of(used) if used else "", choice.result]))
        label = f"Challenge ({details})"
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
