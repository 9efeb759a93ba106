"""Using a Gift, or whatever else a system lets a character know by name."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django import forms
from django.utils.html import format_html

from larp.forms import declared
from larp.forms.widgets import QuickChoice
from larp.live.fragments import Tap, command, power_taps
from larp.models import Character
from larp.play.commands import powers, reach
from larp.play.transaction.execute import Operation
from larp.play.waiting import submitting
from larp.security import rights
from larp.security.rights import Forbidden, Right
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from larp.text.fields import Line
from rules import Refusal
from rules.core import codec
from rules.core.actions import Action, Who, plain
from rules.parts.doers import HEALER


class PowersForm(TapForm):
    """Only a step on the way to PowerForm."""

    def prepare(self) -> None:
        system = self.submission.chronicle.system
        if system.powers is None:
            raise Refusal("This rule system has nothing of the kind.", code="unsupported")
        self.powers, self.users = system.powers, self.submission.need_targets()
        self.runs = rights.holds(self.submission.member, Right.RUN)


class PowerForm(PowersForm):
    """Its targets use it. What it does is read from the chronicle's list, never from the page."""

    power = Line(max_length=120, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        name = self.given("power")
        if not (self.runs or self.knows(name)):
            raise Forbidden(f"“{name}” is not on your sheet.")
        self.item = powers.listed(self.submission.chronicle).get(plain(name))
        self.cost = () if self.item else self.powers.cost(self.submission.states_in_mind)
        if self.item is None:
            self.fields |= declared.form_fields(self.cost)
        elif self.item["on"] != "self":
            self._ask_whom(self.item)

    def knows(self, name: str) -> bool:
        return plain(name) in map(plain, self.users[0].describe().powers)

    def within_reach(self, item: Mapping[str, Any]) -> list[tuple[str, str]]:
        if len(self.users) > 1:
            raise Refusal(
                "Choose only whoever uses it. You are then asked on whom.", code="invalid"
            )
        named = powers.reach(self.users[0], item, self.runs)
        if not (named or self.is_bound):
            raise Refusal(
                "That is used on someone else, and nobody else is here.", code="nobody_in_reach"
            )
        return [(str(each.seat), name) for each, name in named.items()]

    def receiver(self) -> Character:
        """The operation checks that she is still here, unless the tap is late."""
        user, seat = self.users[0], self.cleaned_data["seat"]
        found = reach.in_seat(user.chronicle, seat, hidden_too=self.runs or seat == str(user.seat))
        if found is None:
            raise Refusal("They are not in your scene.", code="not_in_scene")
        return found

    def _ask_whom(self, item: Mapping[str, Any]) -> None:
        self.fields["seat"] = forms.CharField(
            label="On whom",
            widget=QuickChoice(self.within_reach(item)),
            error_messages={"required": "Say who."},
        )

    def operation(self) -> Operation:
        naming, given = self.powers.listed.fields[0].name, self.cleaned_data
        item = self.item or {naming: given["power"], **declared.values(self.cost, given)}
        summary = self.powers.listed.summary(item)
        label = f"{item[naming]} ({summary})" if summary else item[naming]
        values = powers.values(self.powers, item)
        user = self.users[0]
        on = [self.receiver()] if "seat" in given else self.users
        asks = not self.runs and (on[0] != user or self.powers.needs_approval(item))
        if on[0] != user:
            values[HEALER.name] = str(user.uuid)
        choice = codec.build(self.powers.command, values)
        if asks:
            return partial(
                submitting.ask, asker=user.uuid, seat=on[0].seat, choice=choice, label=label
            )
        targets = [each.uuid for each in on]
        action = Action("power", label, self.powers.command, who=Who.OWNER)
        return partial(submitting.act, targets=targets, action=action, choice=choice, label=label)


class Powers(Dialog[PowersForm]):
    template = "commands/powers.html"
    UNKNOWN = "Not on the sheet"

    def lay_out(self) -> None:
        word = self.form.powers.word(self.submission.states_in_mind)
        self.title = format_html("{}s: {}", word, self.submission.names)

    def groups(self) -> list[tuple[str, list[Tap]]]:
        """What she knows comes first."""
        first, *others = (user.describe().powers for user in self.form.users)
        known = [name for name in first if all(name in each for each in others)]
        groups = [*self.known_groups(known), (self.UNKNOWN, self.unknown(known))]
        return [(heading, taps) for heading, taps in groups if taps]

    def known_groups(self, known: Sequence[str]) -> list[tuple[str, list[Tap]]]:
        """One that goes to another has a button for each of them."""
        listed = powers.listed(self.chronicle)
        ready, unlisted = power_taps(self.chronicle, known)
        items = {tap: listed[plain(tap.label)] for tap in ready}
        outward = {tap: item for tap, item in items.items() if item["on"] != "self"}
        return [
            ("Known", [tap for tap in ready if tap not in outward]),
            *(
                (f"{tap.label} ({tap.hint}), on", self.on_whom(tap.label, item))
                for tap, item in outward.items()
            ),
            ("Known, and not on the chronicle’s list", list(unlisted)),
        ]

    def unknown(self, known: Sequence[str]) -> list[Tap]:
        hers = set(map(plain, known))
        listed = self.chronicle.presets(self.form.powers.listed) if self.form.runs else ()
        rest = (name for name in listed if plain(name) not in hers)
        return list(power_taps(self.chronicle, rest)[0])

    def on_whom(self, name: str, item: powers.Item) -> list[Tap]:
        user, *others = self.form.users
        reach = {} if others else powers.reach(user, item, self.form.runs)
        return [
            Tap(shown, command("power", power=name, seat=each.seat), listed_as=name)
            for each, shown in reach.items()
        ]


class Power(Dialog[PowerForm]):
    UNLISTED = "It is not on the chronicle’s list, so only its cost is entered."

    def lay_out(self) -> None:
        form, words = self.form, self.chronicle.words
        self.label = name = form.given("power")
        self.title, self.submit_label = self.power_name(), "Use it"
        if self.for_staff:
            self.title = format_html("{}: {}", self.title, self.submission.names)
        if form.item is None:
            instead = form.powers.instead(name, self.submission.states_in_mind)
            self.intro = f"{self.UNLISTED} {instead}".strip()
        elif "seat" in form.fields and not self.for_staff:
            self.intro = f"On someone else, a {words.storyteller} approves it."

    def power_name(self) -> str:
        return self.form.given("power")
