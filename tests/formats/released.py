"""The files that the first release made."""

import json
import lzma
from pathlib import Path

FOLDER = Path(__file__).parent / "version_1"
SYSTEM_KEYS = ("minds_eye", "tabletop", "classic", "hit_points")
OPERATOR = {"username": "admin", "password": "kept since version 1"}


def content(name):
    return lzma.decompress((FOLDER / f"{name}.xz").read_bytes())


def unpack(name, to):
    to.write_bytes(content(name))
    return to


def chronicle_file(key):
    return json.loads(content(f"{key}.json"))


def losses(old, new, where=""):
    """Whatever `new` lacks or holds otherwise. It may have more keys, and more rows at the end."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from losses(value, new.get(key, ...), f"{where}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        for place, value in enumerate(old):
            yield from losses(value, new[place], f"{where}/{place}")
    elif old != new:
        yield f"{where}: {old!r:.80} is now {new!r:.80}"
