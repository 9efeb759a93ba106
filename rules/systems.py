"""The systems that a chronicle can choose from, by the key that it stores."""

from typing import Any

from rules.classic import CLASSIC
from rules.core.system import System
from rules.hit_points import HIT_POINTS
from rules.minds_eye import MINDS_EYE
from rules.tabletop import TABLETOP

_IN_ORDER: list[System[Any, Any]] = [MINDS_EYE, TABLETOP, CLASSIC, HIT_POINTS]
SYSTEMS = {system.key: system for system in _IN_ORDER}
DEFAULT_SYSTEM = MINDS_EYE.key
