"""How a page words what was filled in, while the tap waits. See static/js/taps/labels.js."""

import re
from typing import Any

from django import forms

from larp.forms.widgets import Quick, QuickChoice, Toggles


def wording(bound: forms.BoundField) -> dict[str, Any] | None:
    """None for a field that would only make the label long, such as a tick or an attacker."""
    field, widget = bound.field, bound.field.widget
    if bound.name == "seat":
        return {"person": True}
    if isinstance(field, forms.IntegerField) and isinstance(widget, QuickChoice | Toggles):
        return {"prefix": f"{bound.name.upper()} "}
    if isinstance(widget, QuickChoice):
        return {"choices": {str(value): label for value, label in widget.buttons}}
    if isinstance(field, forms.IntegerField):
        return _unit(str(bound.label)) if field.required or isinstance(widget, Quick) else None
    if isinstance(field, forms.ChoiceField):
        choices: Any = field.choices
        return {"choices": dict(choices)} if field.required else None
    return {} if field.required and not isinstance(field, forms.BooleanField) else None


def _unit(label: str) -> dict[str, str]:
    many = label if label[:2].isupper() else label[:1].lower() + label[1:]
    return {"one": re.sub(r"^(\w+ss)es\b|^(\w+[^s\W])s\b", r"\1\2", many), "many": many}
