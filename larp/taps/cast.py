"""Forms that change who is in a scene, and what the players see of them."""

from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.utils.html import format_html

from larp.forms.editing import EditForm
from larp.forms.widgets import QuickChoice
from larp.models import Reveal, Side
from larp.play.scenes import cast
from larp.play.scenes.disguises import Shown
from larp.play.transaction.execute import Operation
from larp.play.waiting import submitting
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from larp.text.fields import Line
from rules import Refusal


class ShownForm(TapForm):
    reveal = forms.ChoiceField(
        label="Players see", choices=Reveal.choices, initial=Reveal.NAME, required=False
    )
    alias = Line(
        label="Shown as",
        max_length=80,
        required=False,
        widget=forms.TextInput({"placeholder": "a tall stranger"}),
    )

    def shown(self) -> Shown:
        """What is left empty stays as it was."""
        return Shown(self.cleaned_data["reveal"] or None, self.cleaned_data["alias"] or None)

    def offer_to_keep(self, label: str) -> None:
        field: Any = self.fields["reveal"]
        field.choices, field.initial = [("", label), *Reveal.choices], ""


class ShowForm(EditForm, ShownForm):
    """Only what is edited changes, so each of several keeps the rest."""

    def prepare(self) -> None:
        targets = self.submission.need_targets()
        looks = {name: {getattr(each, name) for each in targets} for name in ("reveal", "alias")}
        shared = {name: values.pop() for name, values in looks.items() if len(values) == 1}
        self.initial.update(dict.fromkeys(looks, ""))
        # A tap may come from a button, and not from this dialog. It has then seen nothing.
        self.open_with({} if self.is_bound else shared)
        if "reveal" not in self.opened_with:
            self.offer_to_keep("As each is now")
        if "alias" not in self.opened_with and any(each.alias for each in targets):
            self.fields["alias"].widget.attrs["placeholder"] = "As each is now"
            self.fields["unmask"] = forms.BooleanField(label="Use their own names", required=False)

    def operation(self) -> Operation:
        edited = {name: self.cleaned_data[name] for name in self.changed_data}
        alias = "" if edited.get("unmask") else edited.get("alias")
        shown = Shown(edited.get("reveal") or None, alias)
        return partial(
            cast.show, uuids=self.submission.target_ids, shown=shown, opened=self.opened_with
        )


class MoveForm(TapForm):
    def prepare(self) -> None:
        running = self.submission.chronicle.scenes.filter(ended_at=None)
        others = [
            (str(s.uuid), s.name) for s in running.exclude(pk=self.submission.need_scene().pk)
        ]
        if not others:
            raise Refusal(
                "No other scene is running. Start one from the chronicle’s page.",
                code="no_other_scene",
            )
        self.fields["to"] = forms.TypedChoiceField(
            label="To", coerce=UUID, choices=others, widget=QuickChoice(others)
        )

    def operation(self) -> Operation:
        return partial(
            cast.add, uuids=self.submission.target_ids, shown=Shown(), to=self.cleaned_data["to"]
        )


class SideForm(TapForm):
    label = "Change side"

    side = forms.TypedChoiceField(choices=Side, coerce=Side, widget=QuickChoice(Side.choices))

    def operation(self) -> Operation:
        uuids = self.submission.target_ids
        return partial(cast.take_side, uuids=uuids, side=self.cleaned_data["side"])


class RemoveForm(TapForm):
    label = "Take out of the scene"

    def operation(self) -> Operation:
        return partial(submitting.take_out, uuids=self.submission.target_ids)


class Show(Dialog[ShowForm]):
    def lay_out(self) -> None:
        self.title = format_html("What players see of {}", self.submission.names)
        self.label, self.submit_label = "What players see", "Save"


class Move(Dialog[MoveForm]):
    def lay_out(self) -> None:
        self.label, self.title = "Move", f"Move {self.submission.names}"
        self.intro = "What they have used, and what is running, carries on."
