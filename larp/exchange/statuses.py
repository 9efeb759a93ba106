"""What a row's status or player says of her place in the game. Both are free text."""

from collections.abc import Mapping

from rules.core.spreadsheets import bare

DEAD = ("dead", "deceased", "destroyed", "finaldeath")
OUT_OF_PLAY = (*DEAD, "inactive", "retired")


def with_npc(cells: Mapping[str, str]) -> dict[str, str]:
    """Troupes write NPC as her status or her player. A cell for NPC itself has the last word."""
    marked = {column for column in ("status", "player") if _word(cells, column) == "npc"}
    others = {column: text for column, text in cells.items() if column not in marked}
    return {"npc": "yes"} | others if marked else others


def is_out_of_play(cells: Mapping[str, str]) -> bool:
    return _word(cells, "status") in OUT_OF_PLAY


def is_dead(cells: Mapping[str, str]) -> bool:
    return _word(cells, "status") in DEAD


def is_active(cells: Mapping[str, str]) -> bool:
    return _word(cells, "status") in ("", "active")


def _word(cells: Mapping[str, str], column: str) -> str:
    return bare(cells.get(column, "")[:80])
