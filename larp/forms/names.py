"""A list of names, typed as in a spreadsheet's cell."""

from typing import Any

from django import forms

from larp.exchange import name_lists
from larp.exchange.found import FileError
from larp.text.fields import ListField


class NamesField(ListField):
    def prepare_value(self, value: Any) -> Any:
        return name_lists.as_cell(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> tuple[str, ...] | None:
        try:
            names = name_lists.from_cell(self.text(value), str(self.label))
        except FileError as error:
            raise forms.ValidationError(str(error)) from error
        self.check_count(len(names or ()))
        return names
