"""Static files' paths name their release, so a page never runs with another one's scripts.

A module's relative imports inherit it, which they would not from a query string.
"""

from functools import cache
from hashlib import blake2b
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def release() -> str:
    """It changes whenever any static file does. The admin's files change with Django."""
    folder = Path(settings.STATICFILES_DIRS[0])
    digest = blake2b(django.__version__.encode(), digest_size=4)
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


class ReleaseStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{release()}/{name}")
