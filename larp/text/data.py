"""JSON for the page's scripts."""

import json

from django.utils.safestring import SafeString, mark_safe

_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&'"}


def as_data(value: object) -> SafeString:
    """For an attribute in single quotes, which spares escaping every double one."""
    written = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return mark_safe(written.translate(_ESCAPES))
