"""A challenge or a mob from the board, and the dialog that overrules, fixes or inserts one."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar, cast
from uuid import UUID

from django import forms

from larp.live.fragments import Tap, command, pick_of
from larp.models import Character, Chronicle
from larp.play.corrections import amending
from larp.play.transaction.execute import Operation
from larp.play.waiting import submitting
from larp.taps import challenge_options
from larp.taps.challenge_fields import SUFFIXES, ChallengeFields, name_of
from larp.taps.corrections import AmendForm, EntryForm, Fix
from larp.taps.dialog import Dialog
from larp.text.fields import Line
from rules import Refusal
from rules.core import codec
from rules.core.system import State
from rules.parts.challenges import Challenge

# What Fix leaves as it was entered.
UNASKED = ("anyway", "takes_actions", "has_acted", "passes")


class ChallengeForm(ChallengeFields):
    def prepare(self) -> None:
        self.add_challenge_fields(self.attackers(), self.one_target())
        self.fields |= {f"attacker{each}": Line(widget=forms.HiddenInput) for each in self.suffixes}

    def operation(self) -> Operation:
        choice, defender = self.choice(), self.sides["defending"]
        return partial(
            submitting.challenge, defender=defender.uuid, choice=choice, label=label_of(choice)
        )


def label_of(choice: Challenge) -> str:
    if choice.mob:
        return f"Mob of {len(choice.attackers)} ({sum(e.lands for e in choice.pairings)} won)"
    used = choice.attacking.attack or choice.gift
    details = ", ".join(filter(None, [name_of(used) if used else "", choice.result]))
    return f"Challenge ({details})"


def as_entered(chronicle: Chronicle, challenge: Challenge) -> Mapping[str, Any]:
    values, weapons = asdict(challenge), chronicle.weapon_list
    sides = {"defending": values.pop("defending")}
    for suffix, each in zip(SUFFIXES, (values.copy(), *values["mob"]), strict=False):
        values |= {f"{name}{suffix}": each[name] for name in ("attacker", "result", "tied")}
        sides[f"attacking{suffix}"] = each["attacking"]
    for side, own in sides.items():
        own["attack"] = own["attack"] and pick_of(weapons, own["attack"]).value
        own["retests"], own["bonuses"] = list(own["retests"]), list(own["bonuses"])
        values |= {f"{side}_{name}": value or "" for name, value in own.items()}
    gift = values["gift"] or {}
    return values | {"gift": gift.get("source", ""), "x": gift.get("x"), "anyway": False}


class ChangeChallengeForm(AmendForm, ChallengeFields):
    def prepare(self) -> None:
        super().prepare()
        steps = [step for step in self.live if step.command["verb"] == Challenge.verb]
        if not steps:
            raise Refusal("That entry is not a challenge.", code="not_correctable")
        system, people = self.submission.chronicle.system, self.people()
        self.were = {step.character: step.before for step in steps}
        whole = max(steps, key=lambda step: step.command["data"]["receives"])
        self.original = cast(Challenge, codec.load_command(whole.command, system))
        self.initial.update(as_entered(self.submission.chronicle, self.original))
        self.fields["attacker"] = forms.ChoiceField(label="Challenger", choices=people)
        for suffix in SUFFIXES[1 : len(self.original.attackers)]:
            self.fields[f"attacker{suffix}"] = forms.ChoiceField(
                label="With", choices=[("", "Nobody"), *people], required=False
            )
        self.fields["defender"] = forms.ChoiceField(label="Defender", choices=people)
        named = self.given("defender")
        if named not in dict(people):
            raise Refusal("A challenge is between two characters.", code="not_found")
        defender = self.submission.chronicle.characters.get(uuid=named)
        self.add_challenge_fields(self.attackers(), defender)

    def state_of(self, character: Character) -> State:
        stored, system = self.were.get(character), self.submission.chronicle.system
        return codec.load(stored, system.state_type) if stored else character.state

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
        self.defender = self.one_target()
        if self.given("attacker"):
            self.add_challenge_fields({"": self.attackers()[""]}, self.defender)

    def operation(self) -> Operation | None:
        if not self.sides:
            return None
        after, targets = self.earlier.uuid, [self.defender.uuid]
        return partial(amending.insert, after=after, targets=targets, choice=self.choice())


FormT = TypeVar("FormT", bound=ChallengeFields)


class ChallengeDialog(Dialog[FormT]):
    template = "commands/challenge.html"

    def lay_out(self) -> None:
        *attackers, defender = self.form.sides.values()
        who = f"{len(attackers)} attack" if attackers[1:] else f"{attackers[0]} challenges"
        self.title, self.submit_label = f"{who} {defender}", "Enter it"

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The fields of the challenge, and then those of each side under her name."""
        challenge_options.offer(self.form)
        groups: dict[str, list[forms.BoundField]] = {side: [] for side in ("", *self.form.sides)}
        for field in sorted(self.asked_fields(), key=lambda f: f.name not in ("result", "tied")):
            groups[self._side_of(field.name)].append(field)
        return [
            (str(self.form.sides.get(side, "")), groups[side]) for side in groups if groups[side]
        ]

    def _side_of(self, name: str) -> str:
        if name == "strikes_at":
            return "defending"
        for suffix in self.form.suffixes if self.form.suffixes[1:] else ():
            if name in (f"result{suffix}", f"tied{suffix}"):
                return f"attacking{suffix}"
        return max((side for side in self.form.sides if name.startswith(f"{side}_")), default="")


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
        people = [] if self.form.sides else self.form.people()
        others = (each for each in people if each[0] != str(self.form.defender.uuid))
        return [Tap(name, command("insert_challenge", open=1, attacker=id)) for id, name in others]
