"""The rule systems, as pure functions of one character. docs/interface.md names what is public."""

from rules.core.outcome import Outcome, Refusal
from rules.systems import SYSTEMS

__all__ = ["SYSTEMS", "Outcome", "Refusal"]
