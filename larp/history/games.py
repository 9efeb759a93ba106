"""A game that runs past midnight belongs to the evening on which it began."""

from datetime import date, datetime, time, timedelta

from larp.models import Chronicle

SMALL_HOURS = timedelta(hours=6)


def day_of(when: datetime, chronicle: Chronicle) -> date:
    return (when.astimezone(chronicle.zone) - SMALL_HOURS).date()


def start_of(day: date, chronicle: Chronicle) -> datetime:
    return datetime.combine(day, time(), chronicle.zone) + SMALL_HOURS
