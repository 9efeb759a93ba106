"""Limits on wrong guesses: a few for each device, and more for the crowd that it is one of.

A device can shed its cookie, so the crowd's limit is the one that holds back an attack. The crowd
is everyone at one address, except those who are signed in: nobody else's guesses may stop them.
"""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest
from django_ratelimit.core import get_usage

from larp.security import access

DEVICE_RATE, CROWD_RATE = "10/5m", "100/5m"


def check(request: HttpRequest, guessing: str) -> None:
    for whose, counter in _counters(request):
        usage = get_usage(request, group=guessing, **counter)
        if usage["count"] >= usage["limit"]:
            minutes = max(-(-usage["time_left"] // 60), 1)
            raise forms.ValidationError(f"Too many wrong tries from {whose}. Wait {minutes} min.")


def count_wrong_guess(request: HttpRequest, guessing: str) -> None:
    for _, counter in _counters(request):
        get_usage(request, group=guessing, increment=True, **counter)


def _counters(request: HttpRequest) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "this device", {"rate": DEVICE_RATE, "key": lambda *_: access.device(request)}
    if holder := access.signed_in_as(request):
        yield "this sign-in", {"rate": CROWD_RATE, "key": lambda *_: holder}
    else:
        yield "this network", {"rate": CROWD_RATE, "key": "ip"}
