"""The part of a form that fills in one of a rule system's actions."""

from dataclasses import fields as dataclass_fields
from functools import cache
from typing import Any, TypeVar

from larp.forms import declared
from larp.live.fragments import Pick, picks, read_pick
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from rules import Refusal
from rules.commands import Command
from rules.core import codec
from rules.core.actions import Action, PresetList
from rules.core.fields import Flag


class ActionFieldsForm(TapForm):
    def add_action_fields(self, action: Action, name: str, people: declared.People) -> None:
        staff = self.submission.member.is_staff
        self.action = action
        self.declared = [field for field in action.fields if staff or not field.staff_only]
        self.fields |= declared.form_fields(self.declared, name=name, people=cache(people))
        self.preset_list = self.submission.chronicle.preset_list(action.presets)
        if self.preset_list and self.data.get("preset"):
            self._fill_from_preset(self.preset_list)

    def values(self) -> dict[str, Any]:
        return declared.values(self.declared, self.cleaned_data)

    def command(self, **more: Any) -> Command:
        # A field can be only a safeguard, such as the tick that confirms a death.
        known = {field.name for field in dataclass_fields(self.action.command)}
        given = {name: value for name, value in self.values().items() if name in known}
        return codec.build(self.action.command, given | dict(self.action.fixed) | more)

    def _fill_from_preset(self, preset_list: PresetList) -> None:
        name, shown = read_pick(self.given("preset"))
        item = shown or self.submission.chronicle.presets(preset_list).get(name)
        if item is None:
            raise Refusal(f"“{name}” is no longer on the chronicle’s list.", code="not_found")
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        for field in preset_list.fields:
            # A box that starts empty, such as silver, adds to the preset if it was ticked.
            adds = isinstance(field, Flag) and not (field.initial or field.from_preset)
            ticked = adds and data.get(field.name)
            data[field.name] = ticked or item.get(field.name) or ""
        self.data = data


FormT = TypeVar("FormT", bound=ActionFieldsForm)


class ActionFields(Dialog[FormT]):
    template = "commands/act.html"

    def presets(self) -> tuple[Pick, ...]:
        return picks(self.chronicle, self.form.preset_list, self.form.action.suits)

    def picks_preset(self) -> bool:
        """Then the amount sends the form, and not the preset."""
        controls = self.chronicle.system.controls
        return self.form.action.key == controls.hit and bool(controls.amounts)

    def picked(self) -> str:
        return read_pick(self.form.given("preset"))[0]

    def before_presets(self) -> list[str]:
        """A preset sends the form, so the fields that it leaves open stand above it."""
        if self.picks_preset():
            return ["who", "credit"]
        preset_list, names = self.form.preset_list, self.form.fields
        filled = [field.name for field in preset_list.fields] if preset_list else names
        return [name for name in names if name not in filled]
