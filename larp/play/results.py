"""An outcome in the form that a step stores."""

from typing import Any, NamedTuple

from larp.models.scar import DEATH
from rules import Outcome
from rules.core import codec
from rules.core.outcome import DIED, REVIVED, Scar

Json = dict[str, Any] | None


class Result(NamedTuple):
    """Each is None when there is nothing to store."""

    before: Json = None
    after: Json = None
    stored_notes: Json = None
    stored_scars: Json = None


def result_of(before: Any, outcome: Outcome[Any], origin: str) -> Result:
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
