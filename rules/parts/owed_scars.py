"""A scar's question is set aside while the scar is voided."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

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


Question = TypeVar("Question")
Question_co = TypeVar("Question_co", covariant=True)


class SetsAside(Protocol[Question_co]):
    @property
    def set_aside(self) -> tuple[Question_co, ...]: ...


def follow(
    work: Working[SetsAside[Question], object],
    command: FollowScar,
    asked: tuple[Question, ...],
    its: Question | None,
) -> tuple[Question, ...]:
    """Moves its question to or from those that are set aside, and returns what is asked now."""
    aside = work.state.set_aside
    if command.voided:
        asked, aside = _move(its, asked, aside)
    else:
        aside, asked = _move(its, aside, asked)
    if aside != work.state.set_aside:
        work.set(set_aside=aside)
        work.note("scar_set_aside" if command.voided else "scar_owed_again")
    return asked


def _move(
    its: Question | None, source: tuple[Question, ...], target: tuple[Question, ...]
) -> tuple[tuple[Question, ...], tuple[Question, ...]]:
    moved = tuple(each for each in source if each == its)
    return tuple(each for each in source if each != its), target + moved
