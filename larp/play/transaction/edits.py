"""Edits made in a form, while someone else may have the same form open."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import msgspec

from rules import Refusal

# By field.
Values = Mapping[str, Any]

# What an edit opened with if it came from no form. It conflicts with nothing.
NO_FORM: Values = MappingProxyType({})


class EditConflict(Refusal):
    code = "conflict"

    def __init__(self, theirs: Values) -> None:
        super().__init__("Someone else has just changed that.")
        self.theirs = theirs


class Removed(Refusal):
    code = "removed"

    def __init__(self) -> None:
        super().__init__("Someone else has just removed or renamed that.")


def as_json(values: Values) -> dict[str, Any]:
    """As they come back from a page, where a tuple is a list."""
    return msgspec.json.decode(msgspec.json.encode(dict(values)), type=dict[str, Any])


def check(changes: Values, opened: Values, current: Values) -> None:
    """Refuses to change a value that someone else has changed since the form was opened."""
    mine, was, now = map(as_json, (changes, opened, current))
    theirs = {
        name: now.get(name)
        for name in mine
        if name in was and now.get(name) not in (was[name], mine[name])
    }
    if theirs:
        raise EditConflict(theirs)
