"""The one form builder: Django fields from the fields that a rule system declares."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html

from larp.forms.names import NamesField
from larp.forms.widgets import LongSelect, Quick, QuickChoice, quick_number
from larp.text.fields import GameTimeField, Line, TallyField
from rules.core import fields as declared

People = Callable[[], list[tuple[str, str]]]
USUAL_WAITS = ("1 minute", "10 minutes", "15 minutes", "1 hour", "1 day")


def form_fields(
    fields: Iterable[declared.Field], *, name: str = "", people: People = list, quick: bool = True
) -> dict[str, forms.Field]:
    """`name` is the character's. `people` is called only if a Someone field is used or shown.

    `quick` is for an action's own form, whose buttons and presets send it at once.
    """
    built = {}
    for field in fields:
        built[field.name] = form_field = _build(field, people, quick)
        named = "{name}" in field.label
        form_field.label = format_html(field.label, name=name) if named else field.label
        form_field.help_text = field.help
        if field.only_for:
            form_field.widget.attrs["data-only-for"] = "=".join(field.only_for)
    return built


def values(fields: Iterable[declared.Field], cleaned: Mapping[str, Any]) -> dict[str, Any]:
    found = {}
    for field in fields:
        value = cleaned[field.name]
        if isinstance(field, declared.Number) and value is None:
            value = field.blank
        elif isinstance(field, declared.Choice):
            value = value or field.initial
        found[field.name] = value
    return found


def in_words(fields: Iterable[declared.Field], given: Mapping[str, Any]) -> str:
    parts = []
    for field in fields:
        if value := given.get(field.name):
            match field:
                case declared.Number():
                    parts.append(f"{field.label.lower()} {value}")
                case declared.Flag():
                    parts.append(field.label.lower())
                case declared.Choice() if value != field.initial:
                    parts.append(dict(field.options)[value])
                case declared.Text():
                    parts.insert(0, value)
    return ", ".join(parts)


def _choice_widget(field: declared.Choice, quick: bool) -> forms.Widget:
    if quick and field.quick:
        return QuickChoice(field.options)
    return forms.RadioSelect() if field.spread else LongSelect()


def _build(field: declared.Field, people: People, quick: bool) -> forms.Field:
    required = field.required
    match field:
        case declared.Number():
            limits = f"{field.label.replace('{name}: ', '')} must be a whole number from "
            limits += f"{field.lowest} to {field.highest}."
            return forms.IntegerField(
                min_value=field.lowest,
                max_value=field.highest,
                initial=field.initial,
                required=required,
                widget=quick_number(field.quick) if quick and field.quick else None,
                error_messages=dict.fromkeys(("min_value", "max_value", "invalid"), limits),
            )
        case declared.Text():
            line = Line(max_length=field.longest, initial=field.initial, required=required)
            # A browser would cut a longer one without a word.
            del line.widget.attrs["maxlength"]
            return line
        case declared.Flag():
            return forms.BooleanField(
                initial=field.initial,
                required=required,
                error_messages={"required": "Tick this to go on."},
            )
        case declared.Choice():
            return forms.ChoiceField(
                choices=field.options,
                initial=field.initial,
                required=not field.initial,
                widget=_choice_widget(field, quick),
            )
        case declared.Tally():
            return TallyField(
                most=field.most, or_number=field.or_number, initial=field.initial, required=required
            )
        case declared.Names():
            return NamesField(field, required=required)
        case declared.Someone():
            return forms.ChoiceField(
                choices=lambda: [("", "Not recorded"), *people()],
                required=required,
                error_messages={"invalid_choice": "They are no longer in the scene."},
            )
        case declared.Duration():
            buttons = ((wait, wait) for wait in USUAL_WAITS)
            return GameTimeField(widget=Quick(buttons, {"placeholder": "2 days 3 hours"}))
    raise TypeError(f"No form field for {field!r}")
