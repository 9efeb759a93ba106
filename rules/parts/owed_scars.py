"""A scar's question is set aside while the scar is voided."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.commands import Command
from rules.core.working import Working


@dataclass(frozen=True)
class FollowScar(Command):
    """It does nothing for a scar that was never owed, or has been answered."""

    verb = "follow_scar"
    # The scar's origin, as against the command's own.
    scar: str
    cause: str
    voided: bool


def follow(
    work: Working[Any, Any], command: FollowScar, asked: str, is_its: Callable[[Any], bool]
) -> None:
    """Moves its question between the state's field named `asked` and `set_aside`."""
    source, target = (asked, "set_aside") if command.voided else ("set_aside", asked)
    held = getattr(work.state, source)
    if moved := tuple(filter(is_its, held)):
        left = tuple(each for each in held if each not in moved)
        work.set(**{source: left, target: getattr(work.state, target) + moved})
        work.note("scar_set_aside" if command.voided else "scar_owed_again")
