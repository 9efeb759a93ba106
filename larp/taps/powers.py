"""Using a Gift, or whatever else a system lets a character know by name."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms

from larp.forms import declared
from larp.forms.widgets import QuickChoice
from larp.play.commands import powers
from larp.play.scenes import lineup
from larp.play.transaction.execute import Operation
from larp.play.waiting import acts
from larp.security import rights
from larp.security.rights import Forbidden, Right
from larp.taps.form import TapForm
from larp.text.fields import Line
from rules import Refusal
from rules.core import codec
from rules.core.actions import Action, Who


class PowersForm(TapForm):
    """Only a step on the way to PowerForm."""

    right = Right.PLAY

    def prepare(self) -> None:
        system = self.submission.chronicle.system
        if system.powers is None:
            raise Refusal("This rule system has nothing of the kind.")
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
        self.item = powers.listed(self.submission.chronicle).get(powers.plain(name))
        self.cost = () if self.item else self.powers.cost(self.submission.states_in_mind)
        if self.item is None:
            self.fields |= declared.form_fields(self.cost)
        elif self.item["on"] != "self":
            self._ask_whom(self.item)

    def knows(self, name: str) -> bool:
        return powers.plain(name) in map(powers.plain, self.users[0].describe().powers)

    def within_reach(self, item: Mapping[str, Any]) -> list[tuple[str, str]]:
        if len(self.users) > 1:
            raise Refusal("Choose only whoever uses it. You are then asked on whom.")
        named = powers.reach(self.users[0], item, self.runs)
        self.reach = lineup.by_seat(named)
        if not self.reach:
            raise Refusal("That is used on someone else, and nobody else is here.")
        return [(seat, named[each]) for seat, each in self.reach.items()]

    def _ask_whom(self, item: Mapping[str, Any]) -> None:
        names = self.within_reach(item)
        self.fields["seat"] = forms.ChoiceField(
            label="On whom",
            choices=names,
            widget=QuickChoice(names),
            error_messages={"required": "Say who.", "invalid_choice": "They are not in the scene."},
        )

    def operation(self) -> Operation:
        naming, given = self.powers.listed.fields[0].name, self.cleaned_data
        item = self.item or {naming: given["power"], **declared.values(self.cost, given)}
        summary = self.powers.listed.summary(item)
        label = f"{item[naming]} ({summary})" if summary else item[naming]
        values = powers.values(self.powers, item)
        user = self.users[0]
        on = [self.reach[given["seat"]]] if "seat" in given else self.users
        asks = not self.runs and (on[0] != user or self.powers.needs_approval(item))
        if on[0] != user:
            values["healer"] = str(user.uuid)
        command = codec.build(self.powers.command, values)
        if asks:
            return partial(acts.ask, asker=user.uuid, seat=on[0].seat, command=command, label=label)
        targets = [each.uuid for each in on]
        action = Action("power", label, self.powers.command, who=Who.OWNER)
        return partial(acts.act, targets=targets, action=action, command=command, label=label)
