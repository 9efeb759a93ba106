"""Outcomes and changed values, in the form that the journal stores."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from larp.models.chronicle import InChronicle
from larp.models.scar import DEATH
from rules import Outcome
from rules.core import codec
from rules.core.outcome import DIED, REVIVED, Scar
from rules.core.system import State

Json = dict[str, Any] | None


class Result(NamedTuple):
    """Each is None when there is nothing to store."""

    before: Json = None
    after: Json = None
    stored_notes: Json = None
    stored_scars: Json = None


def result_of(before: State, outcome: Outcome[Any], origin: str) -> Result:
    changed, scars = outcome.state != before, scars_and_deaths(outcome, origin)
    return Result(
        codec.dump(before) if changed else None,
        codec.dump(outcome.state) if changed else None,
        codec.dump(outcome.notes) if outcome.notes else None,
        codec.dump(scars) if scars else None,
    )


def scars_and_deaths(outcome: Outcome[Any], origin: str) -> tuple[Scar, ...]:
    fates = (
        Scar(origin, str(note.values["cause"]) if note.rule == DIED else REVIVED, DEATH)
        for note in outcome.notes
        if note.rule == REVIVED or (note.rule == DIED and not outcome.state.sheet.never_scars)
    )
    return (*outcome.scars, *fates)


def as_stored(value: Any) -> Any:
    """A column's value, as the `changes` of an entry or of a scar hold it."""
    if isinstance(value, InChronicle):
        return str(value.uuid)
    if isinstance(value, datetime):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else value
