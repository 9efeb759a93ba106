from collections.abc import Mapping
from functools import cache, partial
from typing import Any
from zoneinfo import available_timezones

from django import forms

from larp.forms import declared
from larp.forms.editing import EditForm
from larp.forms.keyed import KeyedForm
from larp.models import Chronicle, PlayerEntries, User
from larp.play.admin import chronicles, presets
from larp.play.transaction.execute import Operation
from larp.text.fields import Line
from rules import SYSTEMS
from rules.core.presets import PresetList
from rules.systems import DEFAULT_SYSTEM


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [
        (name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})
    ]


def unused_name(user: User, name: str) -> str:
    if Chronicle.objects.filter(members__user=user, members__removed=False, name=name).exists():
        raise forms.ValidationError("You already have a chronicle of that name.")
    return name


class NewChronicleForm(KeyedForm):
    name = Line(max_length=80, widget=forms.TextInput({"autofocus": True}))
    system = forms.ChoiceField(
        label="Rule system",
        choices=[(key, system.title) for key, system in SYSTEMS.items()],
        initial=DEFAULT_SYSTEM,
    )
    time_zone = forms.ChoiceField(
        choices=_time_zones, initial="UTC", widget=forms.Select({"data-local-zone": ""})
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        return unused_name(self.user, self.cleaned_data["name"])


class SettingsForm(EditForm, KeyedForm):
    name = Line(label="Chronicle’s name", max_length=80)
    time_zone = forms.ChoiceField(choices=_time_zones)
    player_entries = forms.ChoiceField(
        label="A player’s own entries", choices=PlayerEntries.choices
    )

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data)
        self.house_fields = chronicle.system.house_fields
        self.fields |= declared.form_fields(self.house_fields)
        self.open_with(chronicles.settings_of(chronicle))

    def operation(self) -> Operation:
        return partial(
            chronicles.configure,
            columns={name: self.cleaned_data[name] for name in self.changed(chronicles.SETTINGS)},
            house=self.only_changed(declared.values(self.house_fields, self.cleaned_data)),
            opened=self.opened_with,
        )


class PresetForm(EditForm, KeyedForm):
    """One weapon, Gift or the like. With no item, a new one."""

    def __init__(self, data: Any, preset_list: PresetList, item: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.preset_list = preset_list
        self.fields |= declared.form_fields(preset_list.fields, quick=False)
        self.open_with(presets.values_of(preset_list, item) if item else {})

    def operation(self) -> Operation:
        item = declared.values(self.preset_list.fields, self.cleaned_data)
        if not self.opened_with:
            return partial(presets.add, preset_list=self.preset_list, item=item)
        return partial(
            presets.edit,
            preset_list=self.preset_list,
            name=self.opened_with[self.preset_list.fields[0].name],
            changes=self.only_changed(item),
            opened=self.opened_with,
        )
