"""JSON for the page's scripts."""

import json

import msgspec
from django.utils.safestring import SafeString, mark_safe


def _plain(value: object) -> object:
    return msgspec.to_builtins(value) if isinstance(value, msgspec.Struct) else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain).encode


def as_data(value: object) -> SafeString:
    """For an attribute in single quotes, so that its double ones need no escaping."""
    written = _encode(value)
    for sign in "<>&'":
        written = written.replace(sign, f"\\u{ord(sign):04x}")
    return mark_safe(written)
