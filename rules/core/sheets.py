"""Building a sheet from a form's values, and noting how an edit changed it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any, ClassVar, Protocol, TypeVar

from rules.core import codec
from rules.core.display import tallied
from rules.core.fields import Field, Flag, Names, Number
from rules.core.outcome import Refusal, check_range
from rules.core.working import Working

# The rules of the notes that an edit leaves.
EDIT_RULES = ("sheet", "sheet_list")
NEVER_SCARS = Flag(
    "never_scars", "Never scars", help="For a foe who stays out of the log, even in death."
)


class Sheet(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def minor(self) -> bool: ...
    @property
    def never_scars(self) -> bool: ...


class HasSheet(Protocol):
    @property
    def sheet(self) -> Sheet: ...


SheetT = TypeVar("SheetT", bound=Sheet)


def build(sheet_type: type[SheetT], values: Mapping[str, Any], declared: Iterable[Field]) -> SheetT:
    if unknown := set(values) - {field.name for field in fields(sheet_type)}:
        raise Refusal(f"A sheet has no field called {min(unknown)}.", code="invalid")
    sheet = codec.build(sheet_type, dict(values))
    for field in declared:
        if isinstance(field, Number) and (value := getattr(sheet, field.name)) is not None:
            check_range(field.label, value, field.lowest, field.highest)
    return sheet


def values_of(state: HasSheet) -> dict[str, Any]:
    return asdict(state.sheet)


def edited(state: HasSheet, changes: Mapping[str, Any]) -> dict[str, Any]:
    return {**values_of(state), **changes, "minor": state.sheet.minor}


def note_changes(
    work: Working[HasSheet, object], sheet: Sheet, declared: Iterable[Field] = ()
) -> None:
    old = values_of(work.state)
    by_name = {field.name: field for field in declared}
    for name, value in asdict(sheet).items():
        if value == old[name]:
            continue
        field = by_name.get(name)
        if changes := _list_changes(field, old[name], value):
            work.note("sheet_list", field=name, changes=changes)
        else:
            was, now = (_written(each, not isinstance(field, Names)) for each in (old[name], value))
            work.note("sheet", field=name, was=was, now=now)


def _list_changes(field: Field | None, old: object, new: object) -> str:
    """Empty where both are better told whole: a track, or two lists with no name in common."""
    if not (field and isinstance(old, tuple) and isinstance(new, tuple)) or field.required:
        return ""
    was, now = Counter(old), Counter(new)
    if not was & now:
        return ""
    told = [f"{n} {was[n]} → {n} {now[n]}" for n in was if n in now and was[n] != now[n]]
    for verb, these, others in (("added", new, was), ("removed", old, now)):
        if only := tuple(name for name in these if name not in others):
            told.append(f"{verb} {_written(only, not isinstance(field, Names))}")
    return "; ".join(told) or "put in another order"


def _written(value: object, with_counts: bool) -> str:
    if isinstance(value, tuple):
        return tallied(value) if with_counts else ", ".join(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "empty" if value in (None, "") else str(value)
