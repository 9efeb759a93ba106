"""Taps on the night as a whole: who has come, and what is left at its end."""

from functools import partial

from django import forms

from larp.play.commands import leftovers
from larp.play.scenes import attendance
from larp.play.transaction.execute import Operation
from larp.taps.form import TapForm


class HereForm(TapForm):
    label = "Here tonight"

    absent = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def operation(self) -> Operation:
        uuids = [each.uuid for each in self.submission.need_targets()]
        return partial(attendance.mark, uuids=uuids, here=not self.cleaned_data["absent"])


class LeftoversForm(TapForm):
    label = "Clear the open rolls and tests"

    def operation(self) -> Operation:
        return partial(leftovers.settle_leftovers, uuids=self.submission.target_ids)
