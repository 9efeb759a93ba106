"""Deciding on a command that waits."""

from functools import partial

from django import forms

from larp.play import approvals
from larp.play.write import Deed
from larp.security.rights import Right
from larp.taps.form import TapForm


class ApproveForm(TapForm):
    label = "Approve"

    request = forms.UUIDField(widget=forms.HiddenInput)

    def deed(self) -> Deed:
        return partial(approvals.approve, uuid=self.cleaned_data["request"])


class DeclineForm(ApproveForm):
    label = "Decline"
    right = Right.PLAY

    def deed(self) -> Deed:
        return partial(approvals.decline, uuid=self.cleaned_data["request"])


class InsertLateForm(ApproveForm):
    label = "Insert where it belonged"

    def deed(self) -> Deed:
        return partial(approvals.insert_where_it_belonged, uuid=self.cleaned_data["request"])
