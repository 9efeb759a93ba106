"""Lists of names in a file, such as Gifts. They have no counts: “Catch 22” is one name."""

import re
from collections.abc import Iterable

from larp.exchange.found import FileError
from larp.text.fields import LONGEST_LIST
from larp.text.tally import LONGEST_NAME
from rules.core.presets import plain

# Between commas. A name in quotes is taken as it stands.
PART = re.compile(
    r"\s*“(?P<quoted>(?:[^”]++|””)++)”\s*(?:[,;\n]|$)|(?:\([^()\n]{0,80}\)|[^,;\n])+",
)
LEVEL = re.compile(r" ?\((?:basic|int\.?|intermediate|adv\.?|advanced)\)$", re.IGNORECASE)


def from_grapevine(written: Iterable[str]) -> tuple[tuple[str, ...], list[str]]:
    """The names, and a word on each that a sheet could not hold. None is worth losing her for."""
    names, notes = [], []
    for name in filter(None, map(_without_source, written)):
        if not _is_a_name(name):
            notes.append(f"The Gift “{name[:LONGEST_NAME]}” is left out, not being a name.")
        elif len(name) > LONGEST_NAME:
            names.append(f"{name[: LONGEST_NAME - 1].rstrip()}…")
            notes.append(f"A Gift’s name is cut to “{names[-1]}”.")
        else:
            names.append(name)
    return _once_each(names, "Gifts"), notes


def from_cell(text: str, label: str) -> tuple[str, ...] | None:
    """Raises FileError, naming the column by its label."""
    _check_length(text, label)
    names = []
    for part in PART.finditer(text):
        if part["quoted"]:
            names.append(part["quoted"].replace("””", "”"))
        elif name := _without_source(part[0]):
            _check_unquoted(name, label)
            names.append(name)
    return _once_each(names, label) or None


def _check_unquoted(name: str, label: str) -> None:
    if not _is_a_name(name):
        raise FileError(f"{label} has “{name[:30]}”, which is not a name.")
    if len(name) > LONGEST_NAME:
        raise FileError(
            f"{label} has “{name[:30]}…”, which is longer than {LONGEST_NAME} letters. "
            "Put commas between the names."
        )


def as_cell(names: Iterable[str]) -> str:
    return ", ".join(map(_written, names))


def _written(name: str) -> str:
    # An unclosed bracket or quote would run on into the next name.
    is_whole = not set(",;(“") & set(name) and _without_source(name) == name
    reads_back = is_whole and _is_a_name(name) and len(name) <= LONGEST_NAME
    return name if reads_back else f"“{name.replace('”', '””')}”"


def _without_source(written: str) -> str:
    """A Fera's has several: “Bastet: General: Sense Magic”."""
    last = written.rstrip(": ").rpartition(":")[2]
    return LEVEL.sub("", " ".join(last.split()))


def _is_a_name(name: str) -> bool:
    return name.isprintable() and any(map(str.isalpha, name))


def _once_each(names: Iterable[str], label: str) -> tuple[str, ...]:
    """A Gift can be learnt from two sources."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(plain(name), name)
    _check_length(as_cell(first.values()), label)
    return tuple(first.values())


def _check_length(cell: str, label: str) -> None:
    if len(cell) > LONGEST_LIST:
        raise FileError(f"{label} is longer than {LONGEST_LIST:,} letters.")
