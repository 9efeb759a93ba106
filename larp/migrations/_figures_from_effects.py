"""Scars that were picked from the list before it had figures get those that their effects give.

Both a database's migration and the import of an older chronicle file use it.
"""

from typing import Any

from rules.minds_eye.upgrades import OLD_FIGURES


def add(chronicle: Any, system_key: str) -> None:
    if system_key == "minds_eye":
        for effect, figure in OLD_FIGURES.items():
            chronicle.scars.filter(effect=effect).update(**figure)
