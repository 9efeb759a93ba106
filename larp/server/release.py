"""Static files' addresses name their release, so a page never runs with another one's scripts."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def release() -> str:
    """It changes whenever any static file does."""
    folder, digest = Path(settings.STATICFILES_DIRS[0]), blake2b(digest_size=4)
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


class ReleaseStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={release()}"
