"""The bases of every form that leads to the write path."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from django import forms
from django.http import QueryDict

from larp.models import Member
from larp.play.transaction.envelope import Envelope, new_key
from larp.play.transaction.execute import Operation, execute_or_preview
from larp.play.transaction.receipt import Preview, Receipt
from rules import Refusal

DRAWN = "drawn-"


def drawn_key() -> str:
    """For a page with no script, which cannot give each press a key of its own."""
    return DRAWN + new_key()


class KeyInput(forms.HiddenInput):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        """Back can bring up a page whose key is spent. What is sent tells its presses apart."""
        key = super().value_from_datadict(data, files, name)
        if isinstance(data, QueryDict) and (key or "").startswith(DRAWN):
            return DRAWN + blake2b(data.urlencode().encode(), digest_size=16).hexdigest()
        return key


def key_field() -> forms.Field:
    return forms.SlugField(max_length=64, required=False, initial=drawn_key, widget=KeyInput)


class OperationForm(forms.Form):
    use_required_attribute = False
    refusal: Refusal | None = None
    # What the operation would change, when that has yet to be accepted.
    preview: Preview | None = None

    def attempt(self, envelope: Envelope, operation: Operation) -> Receipt | None:
        """None if it has only been previewed, or is refused: the form then has the reason."""
        given = self.cleaned_data
        more = {name: given[name] for name in ("anyway", "reason", "previewed") if name in given}
        try:
            result = execute_or_preview(replace(envelope, **more), operation)
        except Refusal as refusal:
            self.refusal = refusal
            self.show_refusal(refusal)
            return None
        if isinstance(result, Receipt):
            return result
        self.preview = result
        if result.fault:
            self.add_error(None, result.fault)
        return None

    def show_refusal(self, refusal: Refusal) -> None:
        self.add_error(None, forms.ValidationError(refusal.reason, refusal.code))


class KeyedForm(OperationForm):
    """A page's form. It carries a key of its own, so sending it twice applies it once."""

    key = key_field()

    def write(self, member: Member, operation: Operation, key: str = "") -> Receipt | None:
        key = key or self.cleaned_data["key"] or new_key()
        return self.attempt(Envelope(member.chronicle_id, member.pk, key), operation)
