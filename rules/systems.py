"""The systems that a chronicle can choose from, by the key that it stores."""

from typing import Any

from rules.minds_eye import MINDS_EYE
from rules.system import System

SYSTEMS: dict[str, System[Any, Any]] = {system.key: system for system in [MINDS_EYE]}
DEFAULT_SYSTEM = MINDS_EYE.key
