"""What an ES module imports, so that a page can ask for all of it at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.conf import settings

COMMENT = re.compile(r"(?<!\S)(?:/\*.*?\*/|//[^\n]*)", re.DOTALL)
# The formatter starts each of these statements on a line of its own.
IMPORT = re.compile(
    r"""^(?:import|export)\b\s*(?:[\w$\s{},*]*\bfrom\s*)?["'](\.\.?/[^"']+)["']""", re.MULTILINE
)


@cache
def imported_by(entry: str) -> tuple[str, ...]:
    """The names of the static files that it imports, at any depth. `import()` is not followed."""
    names = [entry]
    for name in names:
        names += [each for each in _direct_imports(name) if each not in names]
    return tuple(names[1:])


def _direct_imports(name: str) -> list[str]:
    source = Path(settings.STATICFILES_DIRS[0], name).read_text("utf-8")
    folder = posixpath.dirname(name)
    paths = IMPORT.findall(COMMENT.sub("", source))
    return list(dict.fromkeys(posixpath.normpath(f"{folder or '.'}/{path}") for path in paths))
