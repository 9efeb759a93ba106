"""The base of the forms that read a tap into an operation."""

from typing import Any

from django import forms
from django.http import QueryDict

from larp.forms.keyed import OperationForm
from larp.play.transaction.execute import Operation
from larp.taps.submission import Submission
from larp.text.fields import Line


class TapForm(OperationForm):
    label = ""
    # An overruling from the start.
    ruling = False

    anyway = forms.BooleanField(required=False)
    reason = Line(max_length=500, required=False)
    previewed = forms.SlugField(required=False)

    def __init__(self, submission: Submission, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, auto_id="dialog-%s", **kwargs)
        self.submission = submission
        self.prepare()

    def prepare(self) -> None:
        """Add the fields that depend on the submission."""

    def operation(self) -> Operation | None:
        """None for a tap that only shows something."""
        return None

    def given(self, name: str) -> str:
        """A value that shapes the form, whether it is being opened or sent."""
        return str((self.data if self.is_bound else self.initial).get(name, ""))

    def clean_anyway(self) -> bool:
        return self.ruling or self.cleaned_data["anyway"]

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        if self.ruling and not reason:
            raise forms.ValidationError("Give a reason for the ruling.")
        return reason


def one_tap(label: str, operation: Operation) -> type[TapForm]:
    """The form for a tap with nothing to fill in."""
    return type("OneTap", (TapForm,), {"label": label, "operation": lambda form: operation})
