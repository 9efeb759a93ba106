from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.utils.text import slugify

from larp.forms import declared
from larp.forms.keyed import KeyedForm
from larp.models import Character, Chronicle
from larp.models.character import npcs_last
from larp.play.scenes import downtime
from larp.play.transaction.execute import Operation
from larp.text.fields import GameTimeField
from rules.core import codec
from rules.core.actions import Action
from rules.core.fields import Choice, Duration, Field, Flag
from rules.core.system import State, System

AS_EVERYONE = "As everyone"


def downtime_action(system: System[Any, Any], state: State) -> Action:
    """One character's part in it, for amending that afterwards."""
    rules = system.time.between_games
    fields = (Duration("seconds", "How long"), *rules.for_all, *rules.for_each(state))
    return Action("downtime", "Downtime", rules.command, fields)


def _name_for_all(field: Field) -> str:
    return f"all-{slugify(field.label)}"


def _exception(field: Field) -> forms.Field:
    """It starts empty, which means whatever is chosen for everyone."""
    if isinstance(field, Choice | Flag):
        is_choice = isinstance(field, Choice)
        options = field.options if isinstance(field, Choice) else (("on", "Yes"), ("off", "No"))
        return forms.TypedChoiceField(
            label=field.label,
            choices=(("", AS_EVERYONE), *options),
            coerce=str if is_choice else "on".__eq__,
            empty_value=None,
            required=False,
        )
    (box,) = declared.form_fields([field], quick=False).values()
    box.widget.attrs["placeholder"] = AS_EVERYONE
    return box


class DowntimeRow(forms.Form):
    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data, prefix=str(character.pk), use_required_attribute=False)
        self.character = character
        self.asked = character.chronicle.system.time.between_games.for_each(character.state)
        self.fields |= {field.name: _exception(field) for field in self.asked}

    def values(self, for_all: Mapping[str, Any]) -> dict[str, Any]:
        usual = {field.name: for_all[_name_for_all(field)] for field in self.asked}
        return usual | {name: own for name, own in self.cleaned_data.items() if own is not None}


class DowntimeForm(KeyedForm):
    seconds = GameTimeField(
        label="How long",
        initial="1 month",
        help_text="In days, weeks, months of 30 days, or years.",
        error_messages={"required": "Say how long, such as “2 weeks”."},
    )
    previewed = forms.SlugField(required=False)

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data)
        self.rules = chronicle.system.time.between_games
        roster = chronicle.characters.on_roster().select_related("scene")
        everyone = npcs_last(roster)
        self.ticked = set(data.getlist("chosen")) if data else {str(c.pk) for c in everyone}
        self.in_scenes = [each for each in everyone if each.scene]
        # Whoever was ticked and has since joined a scene keeps her row, to be named as skipped.
        self.rows = [
            DowntimeRow(data if str(each.pk) in self.ticked else None, each)
            for each in everyone
            if not each.scene or (data and str(each.pk) in self.ticked)
        ]
        asked = {_name_for_all(field): field for row in self.rows for field in row.asked}
        self.usual = [replace(field, name=name) for name, field in sorted(asked.items())]
        self.fields |= declared.form_fields([*self.rules.for_all, *self.usual], quick=False)

    def clean(self) -> None:
        if faulty := [row.character.name for row in self.rows if row.errors]:
            self.add_error(None, f"Check the row of {', '.join(faulty)}.")

    def shared_fields(self) -> list[forms.BoundField]:
        return [self["seconds"], *(self[field.name] for field in self.rules.for_all)]

    def usual_fields(self) -> list[forms.BoundField]:
        return [self[field.name] for field in self.usual]

    def operation(self) -> Operation:
        shared = declared.values(self.rules.for_all, self.cleaned_data)
        shared["seconds"] = self.cleaned_data["seconds"]
        usual = declared.values(self.usual, self.cleaned_data)
        commands = {
            row.character.uuid: codec.build(self.rules.command, shared | row.values(usual))
            for row in self.rows
            if row.is_bound
        }
        return partial(downtime.pass_downtime, commands=commands)

    def carried(self) -> list[tuple[str, str]]:
        """What was entered, to go through the preview as hidden fields."""
        data: Any = self.data
        own = ("csrfmiddlewaretoken", "previewed")
        return [
            (name, value) for name, values in data.lists() if name not in own for value in values
        ]
