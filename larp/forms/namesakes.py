from copy import copy
from functools import partial
from typing import Any
from uuid import UUID

from django import forms

from larp.forms.keyed import OperationForm
from larp.play.roster import namesakes
from larp.play.transaction.execute import Operation
from rules import Refusal


class WarnsOfNamesakes(OperationForm):
    """For a form with a `name`. One that is in use is refused once, and taken if sent again."""

    warned_of = forms.CharField(required=False, widget=forms.HiddenInput)

    def once_warned(self, operation: Operation, own: UUID | None = None) -> Operation:
        name = self.cleaned_data["name"]
        if self.cleaned_data["warned_of"] == name:
            return operation
        return partial(namesakes.if_unused, name=name, own=own, operation=operation)

    def show_refusal(self, refusal: Refusal) -> None:
        if isinstance(refusal, namesakes.Namesake):
            data: Any = copy(self.data)
            data["warned_of"], self.data = self.cleaned_data["name"], data
        super().show_refusal(refusal)
