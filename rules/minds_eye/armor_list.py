"""The chronicle's list of armor, and the items on a sheet."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args

from rules.core.fields import Choice, Number, Text, options
from rules.core.outcome import Refusal, check_range
from rules.core.presets import Item, PresetList, plain
from rules.minds_eye import equipment
from rules.minds_eye.state import Armor, Layer, State

BEST_RATING = 20
LAYER = Choice("layer", "Layer", options(get_args(Layer)), "clothing")
RATING = re.compile(r"\+?(\d{1,3})(?: levels?)?")
EXAMPLE = "Bone plate (2)"
_RATINGS = {"Leather": 1, "Ballistic vest": 2, "Chain": 2}
_RATINGS |= {"Reinforced vest": 3, "Riot suit": 3, "Plate": 3}


def _only_named(state: State) -> list[str]:
    return [each["name"] for each in map(read, state.sheet.armor or ()) if "rating" not in each]


ARMOR = PresetList(
    "armor",
    "Armor",
    (
        Text("name", "Name", required=True, longest=equipment.LONGEST_NAME),
        LAYER,
        Number("rating", "Levels", 1, BEST_RATING, required=True),
    ),
    tuple({"name": name, "layer": "clothing", "rating": n} for name, n in _RATINGS.items()),
    lambda item: f"{item['layer'].title()} {item['rating']}",
    named_on=_only_named,
)


def written(name: str, rating: int) -> str:
    """For a sheet, with a figure of its own."""
    return f"{name} ({rating})"


@lru_cache(maxsize=1024)
def read(text: str) -> Item:
    """One with no figures of its own has only its name. Raises Refusal."""
    name, figures = equipment.split(text)
    item: dict[str, Any] = {"name": name}
    for figure in map(str.lower, figures):
        if rating := RATING.fullmatch(figure):
            check_range(f"The levels of {name}", int(rating[1]), 1, BEST_RATING)
            item["rating"] = int(rating[1])
        elif figure in get_args(Layer):
            item["layer"] = figure
        else:
            reason = f"“{figure}” is unclear in {name}. Write armor as “{EXAMPLE}”."
            raise Refusal(reason, code="invalid")
    return item


def whole(text: str, listed: Mapping[str, Item]) -> Armor | None:
    """None if neither the sheet nor the list gives it a rating."""
    own = read(text)
    item = own if "rating" in own else listed.get(plain(own["name"]))
    if item is None:
        return None
    layer, rating = item.get("layer", "clothing"), item["rating"]
    return Armor(own["name"], layer, rating, left=rating, from_sheet=True)
