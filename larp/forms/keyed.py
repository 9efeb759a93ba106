"""The base of every form that leads to the write path."""

from typing import Any

from django import forms

from larp.models import Member
from larp.play.envelope import Envelope, new_key
from larp.play.preview import Unseen
from larp.play.write import Deed, Receipt, write
from rules import Refusal


def key_field() -> forms.Field:
    return forms.SlugField(max_length=64, required=False, initial=new_key, widget=forms.HiddenInput)


class KeyedForm(forms.Form):
    """It carries a key of its own, so sending it twice applies it once."""

    use_required_attribute = False

    key = key_field()
    # What a correction would change, when that has yet to be accepted.
    preview: Unseen | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **kwargs})

    def write(self, member: Member, deed: Deed, key: str = "") -> Receipt | None:
        """None, with the reason among the form's errors, if the deed is refused."""
        given = self.cleaned_data
        more = {name: given[name] for name in ("reason", "previewed") if name in given}
        key = key or given["key"] or new_key()
        try:
            return write(Envelope(member.chronicle_id, member.pk, key, **more), deed)
        except Refusal as refusal:
            self.refuse(refusal)
            return None

    def refuse(self, refusal: Refusal) -> None:
        self.preview = refusal if isinstance(refusal, Unseen) else None
        if refusal.reason:
            self.add_error(None, refusal.reason)

    def changed(self, names: Any) -> list[str]:
        return [name for name in names if name in self.changed_data]

    def remember_what_was_shown(self) -> None:
        """So that only this person's edits count as changes, whatever others save meanwhile."""
        for name, field in self.fields.items():
            shown = not self.is_bound or self.add_initial_prefix(name) in self.data
            field.show_hidden_initial = name != "key" and shown
