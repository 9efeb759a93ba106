"""A list of names, typed as in a spreadsheet's cell."""

from typing import Any

from django import forms

from larp.exchange import name_lists
from larp.exchange.found import FileError
from larp.text.fields import ListField
from rules.core.fields import Names


class NamesField(ListField):
    def __init__(self, declared: Names, **kwargs: Any) -> None:
        super().__init__(most=declared.most, **kwargs)
        self.declared = declared

    def prepare_value(self, value: Any) -> Any:
        is_a_list = isinstance(value, list | tuple)
        return name_lists.as_cell(value, self.declared) if is_a_list else value

    def to_python(self, value: Any) -> tuple[str, ...] | None:
        try:
            names = name_lists.from_cell(self.text(value), self.declared)
        except FileError as error:
            raise forms.ValidationError(str(error)) from error
        self.check_count(len(names or ()))
        return names
