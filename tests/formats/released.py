"""The files that each release made."""

import json
import lzma
from dataclasses import dataclass
from pathlib import Path

SYSTEM_KEYS = ("minds_eye", "tabletop", "classic", "hit_points")
OPERATOR = {"username": "admin", "password": "kept since version 1"}


@dataclass(frozen=True)
class Release:
    version: int
    last_migration: str

    def __str__(self):
        return f"version_{self.version}"

    @property
    def folder(self):
        return Path(__file__).parent / str(self)

    def content(self, name):
        return lzma.decompress((self.folder / f"{name}.xz").read_bytes())

    def unpack(self, name, to):
        to.write_bytes(self.content(name))
        return to

    def chronicle_file(self, key):
        return json.loads(self.content(f"{key}.json"))


FIRST, SECOND = ALL = Release(1, "0001"), Release(2, "0007")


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
