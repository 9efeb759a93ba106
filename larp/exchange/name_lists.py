"""Lists of names in a file, such as Gifts. They have no counts: “Catch 22” is one name."""

import re
from collections.abc import Iterable

from larp.exchange.found import FileError
from larp.text.fields import LONGEST_LIST
from larp.text.tally import LONGEST_NAME
from rules.core.fields import Names

BRACKETS = r"\([^()\n]{0,160}\)"
# Between commas. A name in quotes is taken as it stands. Straight quotes only shield a comma.
PART = re.compile(
    r"""\s*(?:“(?P<quoted>(?:[^”]++|””)++)”|"(?P<straight>[^",\n]++,[^"\n]*+)")\s*(?:[,;\n]|$)"""
    rf"|(?:{BRACKETS}|[^,;\n])+",
)


def from_cell(text: str, field: Names) -> tuple[str, ...] | None:
    """Raises FileError, naming the field by its label."""
    _check_length(text, field)
    names = []
    for part in PART.finditer(text):
        if part["quoted"]:
            names.append(part["quoted"].replace("””", "”"))
        elif name := _tidied(part["straight"] or part[0], field):
            _check_unquoted(name, field.label)
            names.append(name)
    return once_each(names, field) or None


def as_cell(names: Iterable[str], field: Names) -> str:
    return ", ".join(_written(name, field) for name in names)


def once_each(names: Iterable[str], field: Names) -> tuple[str, ...]:
    """A Gift can be learnt from two sources. Raises FileError if no cell could hold them."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(field.match(name), name)
    _check_length(as_cell(first.values(), field), field)
    return tuple(first.values())


def is_a_name(name: str) -> bool:
    return name.isprintable() and any(map(str.isalpha, name))


def _tidied(written: str, field: Names) -> str:
    return field.tidy(" ".join(written.split()))


def _check_unquoted(name: str, label: str) -> None:
    if not is_a_name(name):
        raise FileError(f"{label} has “{name[:30]}”, which is not a name.")
    if _is_too_long(name):
        raise FileError(
            f"{label} has “{name[:30]}…”, which is longer than {LONGEST_NAME} letters. "
            "Put commas between the names."
        )


def _is_too_long(name: str) -> bool:
    """Figures in brackets at its end do not count."""
    return len(re.sub(f" ?{BRACKETS}$", "", name)) > LONGEST_NAME


def _written(name: str, field: Names) -> str:
    # An unclosed bracket or quote would run on into the next name.
    stays_whole = not (set(",;(“") & set(re.sub(BRACKETS, "", name)) or name.startswith('"'))
    is_plain = is_a_name(name) and not _is_too_long(name) and _tidied(name, field) == name
    return name if stays_whole and is_plain else f"“{name.replace('”', '””')}”"


def _check_length(cell: str, field: Names) -> None:
    if len(cell) > LONGEST_LIST:
        raise FileError(f"{field.label} is longer than {LONGEST_LIST:,} letters.")
