"""Inputs with buttons that send the form at once, to save a tap."""

from collections.abc import Iterable
from typing import Any

from django import forms


class Quick(forms.TextInput):
    template_name = "forms/quick.html"

    def __init__(self, buttons: Iterable[tuple[object, object]], attrs: dict[str, Any]) -> None:
        super().__init__(attrs)
        self.buttons = list(buttons)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return {**super().get_context(name, value, attrs), "buttons": self.buttons}


def quick_number(values: Iterable[int]) -> Quick:
    return Quick(((value, value) for value in values), {"inputmode": "numeric", "class": "small"})


class QuickChoice(Quick):
    """Only buttons. A hidden input keeps the choice if the form comes back."""

    template_name = "forms/quick_choice.html"
    use_fieldset = True

    def __init__(self, buttons: Iterable[tuple[object, object]]) -> None:
        super().__init__(buttons, {})
