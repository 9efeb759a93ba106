from copy import copy
from typing import Any
from uuid import UUID

from django import forms

from larp.play.roster import namesakes
from larp.play.transaction.draft import Draft
from larp.play.transaction.execute import Operation


class WarnsOfNamesakes(forms.Form):
    """For a form with a `name`. One that is in use is refused once, and taken if sent again."""

    warned_of = forms.CharField(required=False, widget=forms.HiddenInput)

    def once_warned(self, operation: Operation, own: UUID | None = None) -> Operation:
        name = self.cleaned_data["name"]

        def checked(draft: Draft) -> object:
            try:
                namesakes.check_unused(draft, name, own)
            except namesakes.Namesake:
                data: Any = copy(self.data)
                data["warned_of"], self.data = name, data
                raise
            return operation(draft)

        return operation if self.cleaned_data["warned_of"] == name else checked
