"""Dates as people type them. One that could be read two ways is asked about."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import partial

from dateutil import parser
from django.utils.text import get_text_list

from larp.exchange.found import FileError
from larp.text.fields import FIRST_YEAR

ORDERS = {"day-first": "Day first", "month-first": "Month first"}
# A day and a month in figures, either way round, and then a year.
IN_FIGURES = re.compile(r"(?<![\d:])(\d\d?) ?[-./ ] ?(\d\d?) ?[-./ ] ?(?:\d\d){1,2}\b(?!:)")
YEAR_FIRST = re.compile(r"\d{4}( ?[-./ ] ?)\d\d?\1\d|\d{8}")
# The parser takes from one of these whatever a text leaves out, and they share no part.
FILLERS = datetime(2000, 1, 1), datetime(2004, 12, 15)  # noqa: DTZ001
EXCEL_DAY_ZERO = date(1899, 12, 30)
# In a file. The first day that can be typed is in the year before, by some clocks.
YEARS = range(FIRST_YEAR - 1, 9000)


class Ambiguous(FileError):
    def __init__(self, where: str, text: str) -> None:
        one, other = (f"{day.day} {day:%B %Y}" for day in (parse(text, order) for order in ORDERS))
        super().__init__(f"{where}: “{text}” could be {one} or {other}.")


def order_of(dated: Iterable[tuple[str, str]]) -> str:
    """From (where, text) pairs. A day over 12 settles it for the whole file."""
    first_seen: dict[str, str] = {}
    for where, text in dated:
        first_seen.setdefault(text[:60], where)
    year_last = (text for text in first_seen if not YEAR_FIRST.search(text))
    figures = [(int(f[1]), int(f[2])) for text in year_last if (f := IN_FIGURES.search(text))]
    shown = {"day-first" for first, second in figures if second <= 12 < first <= 31}
    shown |= {"month-first" for first, second in figures if first <= 12 < second <= 31}
    if len(shown) == 1:
        return shown.pop()
    for text, where in first_seen.items():
        if _reads_two_ways(text):
            raise Ambiguous(where, text)
    return "day-first"


def _reads_two_ways(text: str) -> bool:
    try:
        return len({parse(text, order) for order in ORDERS}) > 1
    except FileError:
        return False


def in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def parse(text: str, order: str) -> date:
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        return EXCEL_DAY_ZERO + timedelta(days=int(serial[1]))
    day_first = order == "day-first" and not YEAR_FIRST.search(text[:60])
    read = partial(parser.parse, text[:60], dayfirst=day_first, ignoretz=True)
    try:
        day, other = (read(default=filler).date() for filler in FILLERS)
    except (ValueError, OverflowError) as error:
        raise FileError(f"“{text[:30]}” is not a date. Write it as 2026-10-31.") from error
    if missing := [p for p in ("day", "month", "year") if getattr(day, p) != getattr(other, p)]:
        raise FileError(
            f"The date “{text[:30]}” needs its {get_text_list(missing, 'and')}. "
            "Write it as 2026-10-31, as near as you know."
        )
    if day.year < FIRST_YEAR:
        raise FileError(f"The date “{text[:30]}” is too long ago. Check the year.")
    return day
