"""The names of Gifts and Disciplines, as people write them."""

import re
from functools import lru_cache

from rules.core.presets import plain
from rules.core.records import without_source


@lru_cache(maxsize=4096)
def match(written: str) -> str:
    return plain(re.sub(r"(?i)^the ", "", without_source(written)))
