"""Deciding on a command that waits."""

from functools import partial
from typing import Any

from django import forms

from larp.models import WaitingCommand
from larp.play.transaction.execute import Operation
from larp.play.waiting import approvals, late_taps, settling
from larp.play.waiting.settling import Way
from larp.security.rights import Right
from larp.taps.form import TapForm
from rules import Refusal


class ApproveForm(TapForm):
    label = "Approve"

    request = forms.UUIDField(widget=forms.HiddenInput)

    def operation(self) -> Operation:
        return partial(approvals.approve, uuid=self.cleaned_data["request"])


class DeclineForm(ApproveForm):
    label = "Decline"
    right = Right.PLAY

    def operation(self) -> Operation:
        return partial(approvals.decline, uuid=self.cleaned_data["request"])


class InsertLateForm(ApproveForm):
    label = "Insert where it belonged"

    def operation(self) -> Operation:
        return partial(approvals.insert_where_it_belonged, uuid=self.cleaned_data["request"])


class KeysField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[str]:
        return frozenset(value or ())


class SettleForm(ApproveForm):
    """Any one late tap names them all: those of its scene."""

    way = forms.ChoiceField(choices=[(way, way) for way in Way], required=False)
    # A tap that has arrived since the preview is in neither, and so is not left out.
    listed = KeysField(required=False)
    ticked = KeysField(required=False)

    def prepare(self) -> None:
        waiting = self.submission.chronicle.waiting
        try:
            scene = waiting.get(uuid=self.given("request")).scene
        except (WaitingCommand.DoesNotExist, forms.ValidationError):
            scene = None
        if scene is None:
            raise Refusal("That is no late tap of this chronicle.")
        if not late_taps.rows_in(scene).exists():
            raise Refusal(settling.SETTLED)
        self.scene = scene

    def clean_way(self) -> Way:
        return Way(self.cleaned_data["way"] or Way.IN_PLACE)

    def operation(self) -> Operation:
        given = self.cleaned_data
        left_out = given["listed"] - given["ticked"]
        return partial(settling.settle, scene=self.scene, way=given["way"], left_out=left_out)
