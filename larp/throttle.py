"""Limits on wrong guesses. Each counts by device, so that one phone cannot lock anyone else out."""

from django import forms
from django.http import HttpRequest
from django_ratelimit.core import get_usage

RATE = "10/5m"


def check(request: HttpRequest, guessing: str) -> None:
    usage = get_usage(request, group=guessing, key="ip", rate=RATE)
    if usage["count"] >= usage["limit"]:
        minutes = max(-(-usage["time_left"] // 60), 1)
        raise forms.ValidationError(f"Too many wrong tries from this device. Wait {minutes} min.")


def count_wrong_guess(request: HttpRequest, guessing: str) -> None:
    get_usage(request, group=guessing, key="ip", rate=RATE, increment=True)
