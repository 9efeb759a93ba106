"""What a scar's name brings with it from the chronicle's list."""

from collections.abc import Mapping
from typing import Any

from larp.models import BattleScar
from larp.models.scar import DEATH
from rules.parts.scar_list import FIGURE, NO_FIGURE, figure_of


def brought_by_name(row: BattleScar, columns: Mapping[str, Any]) -> dict[str, Any]:
    """The effect and Glory, where it has none but what its last name brought."""
    now = {each: getattr(row, each) for each in ("name", "grade", "effect", "glory", *FIGURE)}
    now |= columns
    if now["name"] == row.name or now["grade"] == DEATH:
        return {}
    if (listed := row.chronicle.listed_scar(now["name"])) is None:
        return {}
    last = row.chronicle.listed_scar(row.name) or {}
    brought: dict[str, Any] = {}
    if now["effect"] in ("", listed["effect"], last.get("effect")):
        brought["effect"] = listed["effect"]
        if figure_of(now) in (NO_FIGURE, figure_of(last)):
            brought |= figure_of(listed)
    if now["glory"] in (None, last.get("glory")):
        brought["glory"] = listed["glory"]
    return brought
