"""Compressing this release's static files, and serving them to be cached for good."""

import re
import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.templatetags.static import static
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from larp.server.release import release

RELEASE_NAME = "[0-9a-f]" * 8
# From a template literal's first placeholder to the next backtick.
PLACEHOLDERS = re.compile(r"\$\{[^`]*")


def compress() -> None:
    """Each release has its own folder, so nothing left by another is served as this one's."""
    sources, copies = Path(settings.STATICFILES_DIRS[0]), _copies()
    for outdated in set(copies.parent.glob(RELEASE_NAME)) - {copies}:
        shutil.rmtree(outdated, ignore_errors=True)
    for source in filter(Path.is_file, sources.rglob("*")):
        copy = copies / source.relative_to(sources)
        copy.parent.mkdir(parents=True, exist_ok=True)
        compressor = Compressor(quiet=True, minify=_can_minify(source))
        compressor.compress(str(shutil.copyfile(source, copy)))


def with_static_files(application: Any) -> Any:
    """Another release's path falls through to the application, whose 404 is never cached."""
    files = ServeStaticASGI(
        application, allow_all_origins=False, immutable_file_test=lambda path, url: True
    )
    for folder in (_copies(), Path(admin.__file__).parent / "static"):
        files.add_files(folder, prefix=static(""))
    return files


def _copies() -> Path:
    return Path(settings.STATIC_ROOT, release())


def _can_minify(source: Path) -> bool:
    """The minifier reads a template literal inside another as code, and spoils its text."""
    if ".min." in source.name:
        return False
    script = source.read_text("utf-8") if source.suffix == ".js" else ""
    return all(text.count("{") <= text.count("}") for text in PLACEHOLDERS.findall(script))
