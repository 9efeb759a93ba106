from dataclasses import asdict
from functools import cache, partial
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.html import format_html

from larp.forms.keyed import KeyedForm
from larp.forms.long import LongForm
from larp.models import Chronicle, PlayerEntries, User
from larp.play.admin import chronicles
from larp.play.transaction.execute import Operation
from larp.text.fields import Line
from rules import SYSTEMS
from rules.systems import DEFAULT_SYSTEM

USUAL_RULES = "Scarbook’s usual rules"
# By system, for those that have more than one set of rules to start from.
BASES = {key: system.houses.bases for key, system in SYSTEMS.items() if system.houses}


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
    basis = forms.ChoiceField(
        label="Rules to start from",
        choices={key: label for bases in BASES.values() for key, (label, _) in bases.items()},
        required=False,
        help_text="You can change any of them later, under House rules.",
        widget=forms.Select({"data-only-for": "=".join(["system", *BASES])}),
    )
    time_zone = forms.ChoiceField(
        choices=_time_zones, initial="UTC", widget=forms.Select({"data-local-zone": ""})
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        return unused_name(self.user, self.cleaned_data["name"])


class SettingsForm(LongForm, KeyedForm):
    opens_every_section = True

    name = Line(label="Chronicle’s name", max_length=80)
    time_zone = forms.ChoiceField(choices=_time_zones)
    player_entries = forms.ChoiceField(
        label="A player’s own entries", choices=PlayerEntries.choices
    )

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data)
        system, now = chronicle.system, chronicles.settings_of(chronicle)
        self.open_on(chronicle, system.house_fields, now)
        basis = system.basis_of(chronicle.own_house)
        bases = system.houses.bases.values() if system.houses else ()
        self.started_from = next((label for label, house in bases if house == basis), USUAL_RULES)
        first = asdict(basis)
        self.differing = [each.name for each in self.asked if now[each.name] != first[each.name]]
        for name in self.differing:
            self._mark(self[name], self.in_words(name, first[name])[1])

    @staticmethod
    def _mark(box: forms.BoundField, at_first: str) -> None:
        mark = '<span class="tag sore">changed</span> At first: {}. {}'
        box.help_text = box.field.help_text = format_html(mark, at_first or "empty", box.help_text)

    def operation(self) -> Operation:
        return partial(
            chronicles.configure,
            columns={name: self.cleaned_data[name] for name in self.changed(chronicles.SETTINGS)},
            house=self.only_changed(self.given()),
            opened=self.opened_with,
        )
