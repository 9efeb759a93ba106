"""Dates as people type them. One that could be read two ways is asked about."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dateutil import parser

from larp.exchange.found import FileError
from larp.models import Chronicle

ORDERS = {"day-first": "Day first", "month-first": "Month first"}
IN_FIGURES = re.compile(r"(\d\d?) ?[-./] ?(\d\d?) ?[-./] ?(?:\d\d){1,2}\b")
EXCEL_DAY_ZERO = date(1899, 12, 30)
YEARS = range(1900, 9000)


class Ambiguous(FileError):
    def __init__(self, where: str, text: str) -> None:
        one, other = (f"{day.day} {day:%B %Y}" for day in (parse(text, order) for order in ORDERS))
        super().__init__(f"{where}: “{text}” could be {one} or {other}.")


def order_of(dated: Iterable[tuple[str, str]]) -> str:
    """From (where, text) pairs. A day over 12 settles it for the whole file."""
    figures = [
        (where, text, int(found[1]), int(found[2]))
        for where, text in dated
        if (found := IN_FIGURES.match(text))
    ]
    shown = {"day-first" for *_, first, second in figures if second <= 12 < first <= 31}
    shown |= {"month-first" for *_, first, second in figures if first <= 12 < second <= 31}
    if len(shown) == 1:
        return shown.pop()
    for where, text, first, second in figures:
        if first != second and 0 < min(first, second) <= max(first, second) <= 12:
            raise Ambiguous(where, text)
    return "day-first"


def in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def in_a_cell(when: datetime, chronicle: Chronicle) -> str:
    return f"{when.astimezone(chronicle.zone):%Y-%m-%d %H:%M}"


def parse(text: str, order: str) -> date:
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        return EXCEL_DAY_ZERO + timedelta(days=int(serial[1]))
    day_first = order == "day-first" and not re.match(r"\d{4}", text)
    no_year = datetime.min  # noqa: DTZ901
    try:
        day = parser.parse(text[:60], default=no_year, dayfirst=day_first, ignoretz=True).date()
    except (ValueError, OverflowError) as error:
        raise FileError(f"“{text[:30]}” is not a date. Write it as 2026-10-31.") from error
    if day.year < YEARS.start:
        raise FileError(f"The date “{text[:30]}” needs its year.")
    return day
