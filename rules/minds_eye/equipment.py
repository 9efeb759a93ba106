"""A weapon or an item of armor on a sheet: its name, and perhaps its own figures in brackets."""

import re

from rules.core.outcome import Refusal

LONGEST_NAME = 40
# “Pistol (9mm)” and “Klaive (inherited)” are only names.
WITH_FIGURES = re.compile(r"(.+?) ?\(((?:[^()]*, ?)?\+?\d+(?:[ ,][^()]*|[BLA](?:,[^()]*)?)?)\)")


def split(text: str) -> tuple[str, list[str]]:
    """Raises Refusal."""
    if not (found := WITH_FIGURES.fullmatch(text)):
        return text, []
    if len(found[1]) > LONGEST_NAME:
        reason = f"The name of “{found[1][:20]}…” is longer than {LONGEST_NAME} letters."
        raise Refusal(reason, code="limit")
    return found[1], list(filter(None, map(str.strip, re.split(r",| \+ ", found[2]))))
