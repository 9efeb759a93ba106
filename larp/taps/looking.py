"""Taps that change nothing: the menu, the rules in words, and a system's read-only helpers."""

from dataclasses import replace

from django import forms
from django.db.models import QuerySet

from larp.forms import declared
from larp.forms.widgets import QuickChoice
from larp.models import Character
from larp.security import rights
from larp.security.rights import Right
from larp.taps.form import TapForm
from rules import Refusal
from rules.core.actions import HELPER


class MenuForm(TapForm):
    right = Right.PLAY

    def prepare(self) -> None:
        self.submission.need_targets()


class WhyForm(TapForm):
    label = "The rules, as played here"
    right = Right.PLAY


class SparesForm(TapForm):
    """The dialogs that a page keeps for when there is no signal: a board's, or one sheet's."""

    right = Right.PLAY

    def prepare(self) -> None:
        submission = self.submission
        self.for_board = not submission.target_ids
        if self.for_board:
            self.cast = list(self.in_scene(submission.need_scene().pk))
        else:
            self.cast = submission.targets

    def in_scene(self, scene_id: int) -> QuerySet[Character]:
        rights.check(self.submission.member, Right.RUN)
        return self.submission.chronicle.characters.filter(scene=scene_id).order_by("position")


class GlanceForm(TapForm):
    """What the board says of the chosen rows, with nothing typed."""


class HelperForm(TapForm):
    def prepare(self) -> None:
        key = self.submission.action.removeprefix(HELPER)
        helpers = {helper.key: helper for helper in self.submission.chronicle.system.helpers}
        if key not in helpers:
            raise Refusal("This rule system has no such helper.")
        self.helper, self.label = helpers[key], helpers[key].label
        targets, counts = self.submission.targets, self.helper.characters
        if len(targets) not in counts:
            count = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else f"exactly {counts[0]}"
            raise Refusal(f"Choose {count} characters for that.")
        for character in targets:
            fields = (replace(f, name=f"{f.name}_{character.pk}") for f in self.helper.fields)
            self.fields |= declared.form_fields(fields, name=character.name)
        if self.helper.singles_out:
            names = [(str(each.uuid), each.name) for each in targets]
            self.fields["first"] = forms.ChoiceField(
                label=self.helper.singles_out, choices=names, widget=QuickChoice(names)
            )
