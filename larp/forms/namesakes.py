from copy import copy
from typing import Any
from uuid import UUID

from django import forms

from larp.play import namesakes
from larp.play.draft import Draft
from larp.play.write import Deed


class WarnsOfNamesakes(forms.Form):
    """For a form with a `name`. One that is in use is refused once, and taken if sent again."""

    warned_of = forms.CharField(required=False, widget=forms.HiddenInput)

    def once_warned(self, deed: Deed, own: UUID | None = None) -> Deed:
        name = self.cleaned_data["name"]

        def checked(draft: Draft) -> object:
            try:
                namesakes.check_unused(draft, name, own)
            except namesakes.Namesake:
                data: Any = copy(self.data)
                data["warned_of"], self.data = name, data
                raise
            return deed(draft)

        return deed if self.cleaned_data["warned_of"] == name else checked
