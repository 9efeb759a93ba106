from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class Quick(forms.TextInput):
    """An input with buttons that send the form at once, to save a tap."""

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

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return {**super().get_context(name, value, attrs), "each": self.attrs.get("data-each")}


class Toggles(Quick):
    """Choices that look like buttons, and do not send the form."""

    template_name = "forms/toggles.html"
    use_fieldset = True

    def __init__(self, buttons: Iterable[tuple[object, object]], several: bool = False) -> None:
        super().__init__(buttons, {})
        self.several = several

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.getlist(name) if self.several else data.get(name)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        ticked = list(map(str, value if isinstance(value, list) else [value]))
        options = [(str(key), label, str(key) in ticked) for key, label in self.buttons]
        shown = {"options": options, "several": self.several, "each": self.attrs.get("data-each")}
        return {**super().get_context(name, "", attrs), **shown}


class LongSelect(forms.Select):
    """Django renders a template for each option, which is too slow for a roster of hundreds."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: Any = self.choices
        options = ((key, " selected" if str(key) == value else "", label) for key, label in choices)
        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            format_html_join("", '<option value="{}"{}>{}</option>', options),
        )


class NameOnOffer(forms.TextInput):
    """With a button for each name on a list: what it types, the name, and its figures."""

    template_name = "forms/names_on_offer.html"
    several = False

    def __init__(self, offered: Iterable[tuple[str, str, str]]) -> None:
        super().__init__()
        self.offered = list(offered)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        shown = {"offered": self.offered, "several": self.several}
        return {**super().get_context(name, value, attrs), **shown}


class NamesOnOffer(NameOnOffer):
    """Each button adds its name to the rest."""

    several = True

    def __init__(self, offered: Iterable[tuple[str, str, str]]) -> None:
        super().__init__(offered)
        self.attrs["rows"] = 2
