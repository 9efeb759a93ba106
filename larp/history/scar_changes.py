"""What a master sheet that has a scar as it was at one entry must be told at a later one."""

from collections.abc import Iterator, Sequence
from copy import copy
from datetime import datetime
from typing import Any, NamedTuple

from larp.models import BattleScar, Review
from larp.models.scar import BY_HAND

TOLD = {"name", "grade", "effect", "glory", "healed", "voided", "vanished", "revived", "review"}


class Edit(NamedTuple):
    # Of its entry.
    number: int
    when: datetime
    # {column: [before, after]}
    changes: dict[str, list[Any]]


class Told(NamedTuple):
    when: datetime
    what: str
    # To add to the sheet, or below zero to take off it.
    glory: int = 0


def between(scar: BattleScar, edits: Sequence[Edit], after: int, up_to: int) -> Iterator[Told]:
    """`edits` are all that it has had, oldest first."""
    first = edits[0]
    within = [each for each in edits if after < each.number <= up_to]
    if not within:
        return
    was = _as_at(scar, edits, after) if first.number <= after else None
    now = _as_at(scar, edits, up_to)
    last = next((each for each in reversed(within) if each.changes.keys() & TOLD), within[-1])
    if was is None and scar.is_imported:
        # It came from the keeper's own records, so they have it already, with its Glory.
        was = _as_at(scar, edits, first.number)
    if was and scar.is_imported and was.glory is None:
        # The first figure that it is given only says what their records have counted.
        was.glory = now.glory
    if what := _of_death(was, now) if scar.is_death else _of_scar(was, now):
        yield Told((last if was else first).when, what, _glory(now) - _glory(was))


def _as_at(scar: BattleScar, edits: Sequence[Edit], number: int) -> BattleScar:
    then = copy(scar)
    for edit in reversed([each for each in edits if each.number > number]):
        for column in edit.changes.keys() & TOLD:
            setattr(then, column, edit.changes[column][0])
    return then


def _holds(scar: BattleScar | None) -> bool:
    """Whether it belongs on the sheet."""
    return scar is not None and scar.stands and not (scar.healed or scar.revived)


def _glory(scar: BattleScar | None) -> int:
    if scar is None or not scar.chronicle.system.scars.has_glory:
        return 0
    return (scar.glory or 0) if scar.is_imported and scar.is_borne else scar.earned_glory


def _of_death(was: BattleScar | None, now: BattleScar) -> str:
    if _holds(was) == _holds(now):
        return ""
    return _in_full("Dead" if _holds(now) else "No longer dead", now)


def _of_scar(was: BattleScar | None, now: BattleScar) -> str:
    if was is None:
        if _holds(now):
            is_old = now.cause == BY_HAND
            return _in_full("Add, unless the sheet has it" if is_old else "Gained", now)
        return f"Gained and healed: {_named(now)}. Nothing to write." if now.stands else ""
    if not _holds(now):
        # By the name that the sheet has.
        return f"{'Healed' if now.stands else 'Removed'}: {_named(was)}." if _holds(was) else ""
    if not _holds(was):
        return _in_full("Restored", now)
    if was.name != now.name:
        return _in_full(f"Renamed from “{was}”" if was.name else "Named", now)
    if (was.grade, was.effect, was.glory) != (now.grade, now.effect, now.glory):
        return _in_full("Changed", now)
    if _is_approved(was) != _is_approved(now) and not now.is_imported:
        return _in_full("Approved" if _is_approved(now) else "Back in review", now)
    return ""


def _is_approved(scar: BattleScar) -> bool:
    return scar.review == Review.APPROVED


def _named(scar: BattleScar) -> str:
    about = [scar.grade_if_any.lower(), scar.cause_label, scar.gained_in and f"in {scar.gained_in}"]
    return f"{scar} ({', '.join(filter(None, about))})"


def _in_full(verb: str, scar: BattleScar) -> str:
    if scar.is_death:
        return f"{verb} ({scar.cause_label})."
    effect = scar.effect and scar.effect.removesuffix(".") + "."
    review = "Approved." if _is_approved(scar) else "Not yet approved."
    if scar.glory and scar.chronicle.system.scars.has_glory:
        waits = f"Not yet approved, so its {scar.glory} Glory waits."
        review = f"Worth {scar.glory} Glory. {review}" if _glory(scar) else waits
    told = [f"{verb}: {_named(scar)}.", effect[:1].upper() + effect[1:], review]
    return " ".join(filter(None, told))
