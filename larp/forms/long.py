"""The base of every long form of declared fields: house rules, a listed item, a sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms

from larp.exchange import name_lists
from larp.forms import declared
from larp.forms.editing import EditForm
from larp.forms.widgets import NamesOnOffer
from larp.models import Chronicle
from larp.play.transaction.edits import Values
from rules.core.fields import Choice, Field, Names, Text

# A text that may be longer than this gets a box in which it wraps.
ONE_LINE = 100


class Section(NamedTuple):
    title: str
    fields: list[forms.BoundField]
    is_open: bool


class LongForm(EditForm):
    template_name = "forms/long.html"
    # Otherwise only the first is, and those that hold a value or an error.
    opens_every_section = False

    def open_on(self, chronicle: Chronicle, fields: Sequence[Field], values: Values) -> None:
        """Adds those of the fields that the chronicle has a use for. The rest keep their values."""
        in_use = {field.name: field for field in chronicle.fields_in_use(fields)}
        left_off = {field.name for field in fields} - in_use.keys()
        self.open_with({name: value for name, value in values.items() if name not in left_off})
        self.asked = tuple(
            self._with_its_choice(field, in_use.get(field.name, field))
            for field in fields
            if self._is_drawn(field, field.name in in_use)
        )
        self.fields |= declared.form_fields(self.asked, quick=False)
        self.section_of = {field.name: field.section for field in self.asked}
        for field in self.asked:
            if isinstance(field, Names) and field.offers:
                self.fields[field.name].widget = NamesOnOffer(_offered(chronicle, field))
            elif isinstance(field, Text) and field.longest > ONE_LINE:
                self.fields[field.name].widget = forms.Textarea({"rows": 2})

    def given(self) -> dict[str, Any]:
        return declared.values(self.asked, self.cleaned_data)

    def lead(self) -> list[forms.BoundField]:
        """Those that come under no heading."""
        return [field for field in self.visible_fields() if not self.section_of.get(field.name)]

    def sections(self) -> list[Section]:
        found: dict[str, list[forms.BoundField]] = {}
        for name, title in self.section_of.items():
            if title:
                found.setdefault(title, []).append(self[name])
        return [
            Section(title, fields, self.opens_every_section or not n or any(map(_matters, fields)))
            for n, (title, fields) in enumerate(found.items())
        ]

    def _is_drawn(self, field: Field, is_in_use: bool) -> bool:
        """A form that was sent keeps the fields that it had, whoever has come or gone since."""
        if field.only_with is None or field.name in self.data:
            return True
        return field.name in self.opened_with if self.opened_with else is_in_use

    def _with_its_choice(self, field: Field, narrowed: Field) -> Field:
        """An option that is chosen stays on offer."""
        if not (isinstance(field, Choice) and isinstance(narrowed, Choice)):
            return field
        kept = {*dict(narrowed.options), self.initial.get(field.name), self.data.get(field.name)}
        return replace(field, options=tuple(each for each in field.options if each[0] in kept))


def _matters(box: forms.BoundField) -> bool:
    is_set = box.value() and box.field.has_changed(box.field.initial, box.value())
    return bool(box.errors or is_set)


def _offered(chronicle: Chronicle, field: Names) -> Iterable[tuple[str, str, str]]:
    listed = chronicle.preset_list(field.offers)
    assert listed is not None
    for name, item in chronicle.presets(listed).items():
        yield name_lists.as_cell([name], field), name, listed.in_full(item)
