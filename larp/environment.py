"""Reading settings from the environment. An empty variable is the same as none."""

import os

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

ON = ("1", "true", "yes", "y", "on", "ok")
OFF = ("", "0", "false", "no", "n", "off")


def flag(name: str) -> bool:
    """A misspelling must not leave a protection off."""
    typed = os.environ.get(name, "").strip().lower()
    if typed not in ON + OFF:
        raise ImproperlyConfigured(f"{name} is 1 or 0, not “{typed}”.")
    return typed in ON


def host_names(name: str) -> list[str]:
    """Each loses any scheme or port, with which it would match no request."""
    typed = os.environ.get(name, "").replace(",", " ").split()
    return [split_domain_port(each.rpartition("//")[2].rstrip("/"))[0] or each for each in typed]


def folder(name: str) -> str:
    typed = os.environ.get(name, "")
    # A service file expands no variable, and a new folder of that name would look like lost data.
    if typed.startswith("$"):
        raise ImproperlyConfigured(f"{name} is “{typed}”. Write out the folder’s path.")
    return typed
