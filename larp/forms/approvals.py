"""Deciding on a command that waits."""

from functools import partial

from django import forms

from larp.forms.command import CommandForm
from larp.play import approvals
from larp.play.write import Deed


class ApproveForm(CommandForm):
    title = submit_label = "Approve"

    request = forms.UUIDField(widget=forms.HiddenInput)

    def deed(self) -> Deed:
        return partial(approvals.approve, uuid=self.cleaned_data["request"])


class DeclineForm(ApproveForm):
    title = submit_label = "Decline"
    for_players = True

    def deed(self) -> Deed:
        return partial(approvals.decline, uuid=self.cleaned_data["request"])


class InsertLateForm(ApproveForm):
    title = submit_label = "Insert where it belonged"

    def deed(self) -> Deed:
        return partial(approvals.insert_where_it_belonged, uuid=self.cleaned_data["request"])
