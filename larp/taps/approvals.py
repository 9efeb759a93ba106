"""Deciding on a command that waits."""

from functools import partial

from django import forms

from larp.play.transaction.execute import Operation
from larp.play.waiting import approvals
from larp.taps.form import TapForm


class ApproveForm(TapForm):
    label = "Approve"

    request = forms.UUIDField(widget=forms.HiddenInput)

    def operation(self) -> Operation:
        return partial(approvals.approve, uuid=self.cleaned_data["request"])


class DeclineForm(ApproveForm):
    label = "Decline"

    def operation(self) -> Operation:
        return partial(approvals.decline, uuid=self.cleaned_data["request"])


class InsertLateForm(ApproveForm):
    label = "Insert when it happened"

    def operation(self) -> Operation:
        return partial(approvals.insert_where_it_belonged, uuid=self.cleaned_data["request"])
