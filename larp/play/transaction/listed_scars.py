"""What a scar's name brings with it from the chronicle's list."""

from collections.abc import Mapping
from typing import Any

from larp.models import BattleScar
from larp.models.scar import DEATH
from rules.parts.scar_list import FIGURE, figure_of


def brought_by_name(row: BattleScar, columns: Mapping[str, Any]) -> dict[str, Any]:
    """The effect and Glory, where it has none but what its last name brought."""
    now = {each: getattr(row, each) for each in ("name", "grade", "effect", "glory", *FIGURE)}
    now |= columns
    if now["name"] == row.name or now["grade"] == DEATH:
        return {}
    if (listed := row.chronicle.listed_scar(now["name"])) is None:
        return {}
    last = row.chronicle.listed_scar(row.name) or {}

    def came_with_last_name(*names: str) -> bool:
        given = any(columns.get(each) not in (None, "") for each in names)
        return not given and all(now[each] == last.get(each) for each in names)

    brought: dict[str, Any] = {}
    if now["effect"] in ("", listed["effect"]) or came_with_last_name("effect"):
        brought["effect"] = listed["effect"]
        if not now["traits_down"] or came_with_last_name(*FIGURE):
            brought |= figure_of(listed)
    if now["glory"] is None or came_with_last_name("glory"):
        brought["glory"] = listed["glory"]
    return brought
