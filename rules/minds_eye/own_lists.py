"""What the rules read from a chronicle's lists by themselves, with no command to bring it."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec

from rules.core.presets import Item, PresetList, StoredLists


def packed(lists: StoredLists) -> str:
    """For `House.lists`."""
    return msgspec.json.encode(lists).decode() if lists else ""


def unpacked(lists: str) -> StoredLists:
    return msgspec.json.decode(lists or "{}", type=StoredLists)


@lru_cache(maxsize=256)
def index(lists: str, preset_list: PresetList) -> Mapping[str, Item]:
    return preset_list.index(unpacked(lists))
