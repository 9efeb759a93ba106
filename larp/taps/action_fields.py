"""The part of a form that fills in one of a rule system's actions."""

from collections.abc import Mapping, Sequence
from dataclasses import fields as dataclass_fields
from functools import cache
from types import MappingProxyType
from typing import Any, TypeVar

from django import forms

from larp.forms import declared
from larp.live.fragments import Pick, picks, read_pick, weapon_picks
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from rules import Refusal
from rules.commands import Command
from rules.core import codec
from rules.core.actions import Action
from rules.core.fields import Field, Flag, Text
from rules.core.presets import PresetList


def checked_figures(name: str, shown: Mapping[str, Any], fields: Sequence[Field]) -> dict[str, Any]:
    """Those that a preset's button sent, which no field of the form has validated."""
    form = forms.Form(shown)
    form.fields = declared.form_fields(fields)
    if not form.is_valid():
        raise Refusal(f"“{name}” has figures that are not valid.", code="invalid")
    return declared.values(fields, form.cleaned_data)


class ActionFieldsForm(TapForm):
    # The arguments of the command that it opens on, if it changes one.
    before: Mapping[str, Any] = MappingProxyType({})

    def add_action_fields(self, action: Action, name: str, people: declared.People) -> None:
        staff = self.submission.member.is_staff
        self.action = action
        hers = [field for field in action.fields if staff or not field.staff_only]
        self.declared = [field for field in hers if not field.from_preset]
        self._figures = [field for field in hers if field.from_preset]
        self.fields |= declared.form_fields(self.declared, name=name, people=cache(people))
        self.preset_list = self.submission.chronicle.preset_list(action.presets)
        first = self.declared[0] if self.declared else None
        if isinstance(first, Text) and first.required and not self.preset_list:
            self.fields[first.name].widget.attrs["autofocus"] = True
        if self.preset_list:
            # A preset's button is not sent again after a preview or a refusal, so this stands in.
            self.fields["picked"] = forms.CharField(required=False, widget=forms.HiddenInput)
            if self.data.get("preset"):
                self._fill_from_preset(self.preset_list)

    def values(self) -> dict[str, Any]:
        given = declared.values(self.declared, self.cleaned_data)
        return self._unasked(given) | given

    def choice(self, **more: Any) -> Command:
        # A field can be only a safeguard, such as the tick that confirms a death.
        known = {field.name for field in dataclass_fields(self.action.command)}
        given = {name: value for name, value in self.values().items() if name in known}
        return codec.build(self.action.command, given | dict(self.action.fixed) | more)

    def _unasked(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What only a preset gives goes with its name, so another name leaves none of it."""
        figures, values = self._figures, dict(self.before)
        if self.preset_list is None:
            return values
        naming = self.preset_list.naming
        if picked := self._preset("picked"):
            values |= {naming: picked[naming], **checked_figures(picked[naming], picked, figures)}
        if naming in given and given[naming] != values.get(naming):
            return {name: values[name] for name in values.keys() - {each.name for each in figures}}
        return values

    def _fill_from_preset(self, preset_list: PresetList) -> None:
        item, last = self._preset("preset"), self._preset("picked") or self.before
        naming = preset_list.naming
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        data["picked"] = self.given("preset")
        for field in (each for each in preset_list.fields if each.name in self.fields):
            # A box that starts empty, such as silver, adds to the preset if she ticked it herself.
            came_with_another = last.get(field.name) and last[naming] != item[naming]
            adds = isinstance(field, Flag) and not (field.initial or came_with_another)
            data[field.name] = (adds and data.get(field.name)) or item.get(field.name) or ""
        self.data = data

    def _preset(self, field: str) -> Mapping[str, Any]:
        """With the figures that its button showed, if that sent them."""
        name, shown = read_pick(self.given(field))
        if not (name and self.preset_list):
            return {}
        item = shown or self.submission.chronicle.presets(self.preset_list).get(name)
        if item is None:
            raise Refusal(f"“{name}” is no longer on the chronicle’s list.", code="not_found")
        return {**item, self.preset_list.naming: name}


FormT = TypeVar("FormT", bound=ActionFieldsForm)


class ActionFields(Dialog[FormT]):
    template = "commands/act.html"

    def presets(self) -> tuple[Pick, ...]:
        if self.is_hit():
            return weapon_picks(self.chronicle)[0]
        return picks(self.chronicle, self.form.action)

    def seldom_presets(self) -> tuple[Pick, ...]:
        return weapon_picks(self.chronicle)[1] if self.is_hit() else ()

    def is_hit(self) -> bool:
        return self.form.action.key == self.chronicle.system.controls.hit

    def picks_preset(self) -> bool:
        """Then the amount sends the form, and not the preset."""
        return self.is_hit() and bool(self.chronicle.system.controls.amounts)

    def data(self) -> dict[str, Any]:
        filled = (
            [each.name for each in self.form.preset_list.fields] if self.form.preset_list else []
        )
        return {**super().data(), "fromPreset": filled, "isHit": self.is_hit()}

    def picked(self) -> str:
        return read_pick(self.form.given("preset"))[0]

    def before_presets(self) -> list[str]:
        """A preset sends the form, so the fields that it leaves open stand above it."""
        if self.picks_preset():
            return ["who", "credit"]
        preset_list, names = self.form.preset_list, self.form.fields
        filled = [field.name for field in preset_list.fields] if preset_list else names
        return [name for name in names if name not in filled]
