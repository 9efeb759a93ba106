"""The names of Gifts and Disciplines, as people write them."""

import re
from functools import lru_cache

from rules.core.presets import plain

LEVEL = re.compile(r" ?\((?:basic|int\.?|intermediate|adv\.?|advanced)\)$", re.IGNORECASE)


def without_source(written: str) -> str:
    """A Fera's has several: “Bastet: General: Sense Magic”."""
    last = written.rstrip(": ").rpartition(":")[2]
    return LEVEL.sub("", " ".join(last.split()))


@lru_cache(maxsize=4096)
def match(written: str) -> str:
    return plain(re.sub(r"(?i)^the ", "", without_source(written)))
