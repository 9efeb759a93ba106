"""The base of every form that edits something which someone else may be editing too."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer

from larp.forms.keyed import OperationForm
from larp.play.transaction import edits
from larp.play.transaction.edits import EditConflict, Removed, Values
from rules import Refusal

STILL_HERE = "What you typed is still here."


class EditForm(OperationForm):
    """It carries the values that it opened with, for its operation to hand to `edits.check`."""

    opened = forms.CharField(required=False, widget=forms.HiddenInput)

    def open_with(self, values: Values) -> None:
        """`values` are the thing's own, or empty for a new one. A sent form keeps its first."""
        self._signer = Signer(salt=type(self).__name__)
        self.opened_with, self._is_damaged = edits.as_json(values), False
        if sent := self.data.get("opened"):
            try:
                self.opened_with = self._signer.unsign_object(sent)
            except BadSignature:
                self._is_damaged = True
        self.initial = {**self.initial, **dict.fromkeys(values), **self.opened_with}
        self._carry(self.opened_with)

    def clean_opened(self) -> None:
        if self._is_damaged:
            reason = "This form is out of date. Open it again."
            self.add_error(None, forms.ValidationError(reason, "stale"))

    def changed(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name in self.changed_data]

    def only_changed(self, values: Values) -> dict[str, Any]:
        return {name: values[name] for name in self.changed(values)}

    def show_refusal(self, refusal: Refusal) -> None:
        """Once she has been told, the same form sent again goes through."""
        if isinstance(refusal, EditConflict):
            told = []
            for name, value in refusal.theirs.items():
                label, words = self.in_words(name, value)
                now = f"“{words}”" if words else "nothing"
                told.append(f"{label} to {now}")
                if name in self.fields:
                    self.add_error(name, f"Changed meanwhile to {now}.")
            reason = f"Not saved: while this was open, someone changed {' and '.join(told)}."
            advice = "Save again to use yours."
            self._carry({**self.opened_with, **refusal.theirs})
        elif isinstance(refusal, Removed):
            reason = "Not saved: while this was open, someone removed or renamed it."
            advice = "Save again to add it as a new one."
            self._carry({})
        else:
            return super().show_refusal(refusal)
        self.add_error(None, forms.ValidationError(f"{reason} {STILL_HERE} {advice}", refusal.code))
        return None

    def in_words(self, name: str, value: Any) -> tuple[str, str]:
        """A field's label, and a value as the field would show it."""
        field, label = self.fields[name], str(self[name].label)
        if isinstance(field, forms.BooleanField):
            return label, "yes" if value else "no"
        options = dict(getattr(field, "choices", ()))
        shown = field.prepare_value(value)
        return label, "" if shown is None else str(options.get(shown, shown))

    def _carry(self, values: Values) -> None:
        # With no time in it, so that the same dialog is always drawn the same.
        self.initial["opened"] = self._signer.sign_object(values, compress=True)
        if self.is_bound:
            data: Any = copy(self.data)
            data["opened"], self.data = self.initial["opened"], data
