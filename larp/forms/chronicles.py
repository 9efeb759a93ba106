from collections.abc import Mapping
from dataclasses import asdict
from functools import cache, partial
from typing import Any
from zoneinfo import available_timezones

from django import forms

from larp.forms import declared
from larp.forms.keyed import KeyedForm
from larp.models import Chronicle, PlayerEntries, User
from larp.play.admin import chronicles
from larp.play.transaction.execute import Operation
from larp.text.fields import Line
from rules import SYSTEMS
from rules.core.actions import PresetList
from rules.systems import DEFAULT_SYSTEM

MOST_PRESETS = 30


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


class SettingsForm(KeyedForm):
    name = Line(label="Chronicle’s name", max_length=80)
    time_zone = forms.ChoiceField(choices=_time_zones)
    player_entries = forms.ChoiceField(
        label="A player’s own entries", choices=PlayerEntries.choices
    )

    COLUMNS = ("name", "time_zone", "player_entries")

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        initial = {column: getattr(chronicle, column) for column in self.COLUMNS}
        super().__init__(data, initial=initial | asdict(chronicle.house))
        self.house_fields = chronicle.system.house_fields
        self.fields |= declared.form_fields(self.house_fields)
        self.remember_what_was_shown()

    def operation(self) -> Operation:
        house = declared.values(self.house_fields, self.cleaned_data)
        return partial(
            chronicles.configure,
            columns={name: self.cleaned_data[name] for name in self.changed(self.COLUMNS)},
            house={name: house[name] for name in self.changed(house)},
        )


class PresetForm(KeyedForm):
    """One weapon, Gift or the like."""

    def __init__(
        self, data: Any, preset_list: PresetList, others: list[Mapping[str, Any]], item: Any
    ) -> None:
        unset = {field.name: None for field in preset_list.fields} if item else {}
        super().__init__(data, initial=unset | dict(item or {}))
        self.preset_list, self.others = preset_list, others
        self.fields |= declared.form_fields(preset_list.fields, quick=False)

    def item(self) -> dict[str, Any]:
        return declared.values(self.preset_list.fields, self.cleaned_data)

    def clean(self) -> None:
        if self.errors:
            return
        name = self.preset_list.fields[0].name
        if self.item()[name].casefold() in (other[name].casefold() for other in self.others):
            self.add_error(name, "The list already has one of that name.")
        elif not self.preset_list.summary(self.item()):
            self.add_error(None, "As it stands, it would do nothing. Give it an amount.")
        elif len(self.others) >= MOST_PRESETS:
            self.add_error(None, f"A list holds at most {MOST_PRESETS}.")
