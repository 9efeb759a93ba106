"""An item on one of the chronicle's lists, and another name for one."""

from difflib import get_close_matches
from functools import partial
from typing import Any

from django import forms

from larp.forms import declared
from larp.forms.keyed import KeyedForm
from larp.forms.long import LongForm
from larp.models import Chronicle
from larp.play.admin import presets
from larp.play.transaction.execute import Operation
from larp.text.names import by_name
from rules.core.presets import Item, PresetList


class PresetForm(LongForm, KeyedForm):
    """One weapon, Gift or the like. With no item, a new one, which opens with that name."""

    def __init__(
        self, data: Any, chronicle: Chronicle, listed: PresetList, item: Item | None, name: str
    ) -> None:
        super().__init__(data, initial={listed.naming: name})
        self.listed = listed
        self.open_on(chronicle, listed.fields, presets.values_of(listed, item) if item else {})
        scars = chronicle.system.scars
        if listed.key == scars.list_key and scars.only_named(chronicle.house):
            self.fields["grade"].widget = forms.HiddenInput()
        if item and listed.shipped(name):
            self.fields[listed.naming].widget.attrs["readonly"] = True

    def operation(self) -> Operation:
        if not self.opened_with:
            return partial(presets.add, preset_list=self.listed, item=self.given())
        return partial(
            presets.edit,
            preset_list=self.listed,
            name=self.opened_with[self.listed.naming],
            changes=self.only_changed(self.given()),
            opened=self.opened_with,
        )


class SameAsForm(KeyedForm):
    def __init__(self, data: Any, chronicle: Chronicle, listed: PresetList, name: str) -> None:
        super().__init__(data, initial={listed.naming: name})
        self.listed = listed
        self.fields |= declared.form_fields(listed.fields[:1])
        self.fields[listed.naming].label = "Name on the sheet"
        names = by_name(chronicle.presets(listed))
        by_key = {listed.match(each): each for each in names}
        alike = [by_key[key] for key in get_close_matches(listed.match(name), by_key)]
        groups = {"Spelt much the same": alike, listed.title: [n for n in names if n not in alike]}
        self.fields["same_as"] = forms.ChoiceField(
            label="Is the same as",
            choices={"": "Choose one"} | {k: {n: n for n in v} for k, v in groups.items() if v},
            error_messages={
                "required": "Choose the one that it stands for.",
                "invalid_choice": "“%(value)s” is not on the list.",
            },
        )

    def operation(self) -> Operation:
        given = self.cleaned_data
        return partial(
            presets.add_other_name,
            preset_list=self.listed,
            name=given[self.listed.naming],
            same_as=given["same_as"],
        )
