"""Typed fields. A system declares them, and one form builder serves every system."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Field:
    name: str
    # "{name}" stands for the character's name.
    label: str
    _: KW_ONLY
    help: str = ""
    required: bool = False
    staff_only: bool = False
    # An action's form does not ask for it: only a preset fills it in.
    from_preset: bool = False
    # Another field's name, and each of its values for which this one matters.
    only_for: tuple[str, ...] | None = None
    # A chronicle's pages show it only if this is true of the state of someone on its roster.
    only_with: Callable[[Any], bool] | None = None
    # The heading that it comes under, in a long form.
    section: str = ""

    def matters_for(self, values: Mapping[str, object]) -> bool:
        return self.only_for is None or values[self.only_for[0]] in self.only_for[1:]


@dataclass(frozen=True)
class Number(Field):
    lowest: int
    highest: int
    initial: int | None = None
    # What an empty box means.
    blank: int | None = None
    # Values offered as buttons that send the form at once.
    quick: tuple[int, ...] = ()


@dataclass(frozen=True)
class Text(Field):
    initial: str = ""
    longest: int = 60


@dataclass(frozen=True)
class Flag(Field):
    initial: bool = False


@dataclass(frozen=True)
class Lineage:
    """What a kind of creature calls those three things. Each is empty if it has no such thing."""

    pack: str
    tribe: str
    auspice: str


@dataclass(frozen=True)
class Choice(Field):
    # (value, label) pairs.
    options: tuple[tuple[str, str], ...]
    initial: str = ""
    # Each option is a button that sends the form at once.
    quick: bool = False
    # Every option is in sight, and takes one tap.
    spread: bool = False
    # As `only_with`, for single options: each value, with what must be true of someone.
    options_only_with: tuple[tuple[str, Callable[[Any], bool]], ...] = ()
    # On a sheet: each value whose characters do not use the system's usual words, with their own.
    lineages: tuple[tuple[str, Lineage], ...] = ()


@dataclass(frozen=True)
class Tally(Field):
    """Names in order, with repeats, typed as "Healthy 2, Bruised 3". Blank gives None."""

    most: int
    initial: tuple[str, ...] | None = None
    # A bare number will do instead, and gives that number.
    or_number: bool = False


@dataclass(frozen=True)
class Names(Field):
    """Each once, with no counts: "Catch 22" is one name. Blank gives None."""

    most: int
    # What is kept of a name as it is written.
    tidy: Callable[[str], str] = str
    # Two names with the same result are one name.
    match: Callable[[str], str] = str.casefold
    # The key of the chronicle's list from which a form offers names.
    offers: str = ""


@dataclass(frozen=True)
class Someone(Field):
    """Another character, by UUID."""


@dataclass(frozen=True)
class Duration(Field):
    """Game time, in seconds."""


def unset(field: Field) -> Any:
    """What an item means that has no value for it."""
    match field:
        case Number():
            return field.blank
        case Choice() | Text():
            return field.initial
        case Flag():
            return False
    return None


def in_section(section: str, *fields: Field) -> tuple[Field, ...]:
    return tuple(replace(field, section=section) for field in fields)


def suited_to(states: Collection[Any], fields: Iterable[Field]) -> tuple[Field, ...]:
    """Without the fields and the options that none of those states has a use for."""

    def narrowed(field: Field) -> Field:
        if not (isinstance(field, Choice) and field.options_only_with):
            return field
        unused = {value for value, needs in field.options_only_with if not any(map(needs, states))}
        return replace(field, options=tuple(o for o in field.options if o[0] not in unused))

    return tuple(narrowed(f) for f in fields if not f.only_with or any(map(f.only_with, states)))


def options(values: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """For a Choice whose values can serve as its labels."""
    labels = {value: value.replace("_", " ") for value in values}
    return tuple((value, label[0].upper() + label[1:]) for value, label in labels.items())
