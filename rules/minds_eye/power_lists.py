"""The Gifts and Disciplines that Scarbook knows. Their figures are in powers.toml."""

import tomllib
from collections.abc import Callable, Collection
from importlib.resources import files

from rules.core.presets import Item, PresetList
from rules.minds_eye import power_figures, power_names
from rules.minds_eye.state import State, has_blood

BOOKS = {"gifts": "Laws of the Wild Revised", "disciplines": "Laws of the Night Revised"}
# What an item has where its entry says nothing.
USUAL = {"on": "self", "lasts": "once", "levels": 0, "condition": "", "reminder": ""}
_DATA = tomllib.loads(files("rules.minds_eye").joinpath("powers.toml").read_text("utf-8"))


def _list(key: str, suits: Callable[[State], bool] | None = None) -> PresetList:
    def item(name: str, figures: Item) -> Item:
        cited = {"cited": f"{BOOKS[key]}, p. {figures['page']}"} if "page" in figures else {}
        return {"source": name, **USUAL, **figures, **cited}

    return PresetList(
        key,
        key.title(),
        power_figures.FIELDS,
        tuple(item(name, figures) for name, figures in _DATA[key].items()),
        power_figures.summary,
        more=lambda power: power.get("reminder", ""),
        test=power_figures.test_in_words,
        match=power_names.match,
        overlaid=True,
        suits=suits,
        check=power_figures.check,
    )


GIFTS = _list("gifts")
DISCIPLINES = _list("disciplines", has_blood)


def lists_for(state: State) -> tuple[PresetList, ...]:
    """Some names are on both."""
    if state.shifter:
        return (GIFTS,)
    return (DISCIPLINES, GIFTS) if state.has_blood else (GIFTS, DISCIPLINES)


def word(has_blood: bool) -> str:
    return "Discipline" if has_blood else "Gift"


def word_among(users: Collection[State]) -> str:
    """Those who are neither go by the word of the rest."""
    return word(any(map(has_blood, users)) and not any(each.shifter for each in users))
