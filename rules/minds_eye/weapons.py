"""The chronicle's list of weapons, as the damage that each does."""

import re
from collections.abc import Mapping
from typing import Any

from rules.core.actions import PresetList
from rules.core.fields import Flag, Number, Text
from rules.minds_eye.hit import HEAVIEST_HIT
from rules.minds_eye.track import MARK_NAMES

FEW = (1, 2, 3, 4, 5)
DAMAGE = tuple(
    Number(name, name.title(), 0, HEAVIEST_HIT, blank=0, quick=FEW)
    for name in reversed(MARK_NAMES.values())
)
HIT_FLAGS = (Flag("silver", "Silver"), Flag("ignores_armor", "Ignores armor"))
NATURAL = Flag("natural", "Teeth or claws", help="Some of an attacker’s Gifts add to these.")


def _weapon_summary(weapon: Mapping[str, Any]) -> str:
    parts = [f"{weapon[name]} {name}" for name in MARK_NAMES.values() if weapon.get(name)]
    flags = [flag.label.lower() for flag in HIT_FLAGS if weapon.get(flag.name)]
    return ", ".join([" + ".join(parts), *flags]) if parts else ""


def _with_teeth_and_claws(weapon: Mapping[str, Any]) -> Mapping[str, Any]:
    """Format version 1 had no tick for it."""
    return {
        "natural": bool(re.search(r"(?i)\b(bite|claws?|teeth|fangs?)\b", weapon["source"])),
        **weapon,
    }


WEAPONS = PresetList(
    "weapons",
    "Weapons",
    (Text("source", "Name", required=True, longest=24), *DAMAGE, *HIT_FLAGS, NATURAL),
    (
        {"source": "Fist", "bashing": 1},
        {"source": "Knife", "lethal": 1},
        {"source": "Gun", "lethal": 2},
        {"source": "Wolf bite", "lethal": 1},
        {"source": "Claws", "aggravated": 2},
        {"source": "Fire", "aggravated": 1},
        {"source": "Club", "bashing": 2},
        {"source": "Sword", "lethal": 2},
        {"source": "Silver", "lethal": 2, "silver": True},
    ),
    _weapon_summary,
    _with_teeth_and_claws,
)
