"""Dialogs that change nothing: the rules in words, and a system's read-only helpers."""

from dataclasses import replace
from functools import cached_property

from django import forms

from larp.forms import declared
from larp.forms.widgets import QuickChoice
from larp.live.fragments import Tap, tap
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from rules import Refusal
from rules.core.actions import HELPER


class WhyForm(TapForm):
    label = "The rules, as played here"


class HelperForm(TapForm):
    def prepare(self) -> None:
        key = self.submission.action.removeprefix(HELPER)
        helpers = {helper.key: helper for helper in self.submission.chronicle.system.helpers}
        if key not in helpers:
            raise Refusal("This rule system has no such helper.", code="unsupported")
        self.helper, self.label = helpers[key], helpers[key].label
        targets, counts = self.submission.targets, self.helper.characters
        if len(targets) not in counts:
            count = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else f"exactly {counts[0]}"
            raise Refusal(f"Choose {count} characters for that.", code="invalid")
        for character in targets:
            fields = (replace(f, name=f"{f.name}_{character.pk}") for f in self.helper.fields)
            self.fields |= declared.form_fields(fields, name=character.name)
        if self.helper.singles_out:
            names = [(str(each.uuid), each.name) for each in targets]
            self.fields["first"] = forms.ChoiceField(
                label=self.helper.singles_out, choices=names, widget=QuickChoice(names)
            )


class Why(Dialog[WhyForm]):
    template = "commands/why.html"

    def lay_out(self) -> None:
        states = self.submission.states_in_mind
        self.topics = self.chronicle.topics_on(self.form.given("subject"), states)
        self.other_topics = [t for t in self.chronicle.topics(states) if t not in self.topics]


class Helper(Dialog[HelperForm]):
    template = "commands/helper.html"
    queues = False

    def lay_out(self) -> None:
        self.submit_label = "Compare"

    @cached_property
    def answer(self) -> tuple[str, list[Tap]] | None:
        if not self.form.is_valid():
            return None
        given, fields = self.form.cleaned_data, self.form.helper.fields
        sides = sorted(self.submission.targets, key=lambda c: str(c.uuid) != given.get("first"))
        verdict = self.form.helper.answer(
            [(c.name, c.state, {f.name: given[f"{f.name}_{c.pk}"] for f in fields}) for c in sides],
            self.chronicle.house,
        )
        return verdict.text, [tap(button, target=sides[n].uuid) for n, button in verdict.buttons]
