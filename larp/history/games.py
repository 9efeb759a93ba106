"""A game that runs past midnight belongs to the evening on which it began."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

SMALL_HOURS = timedelta(hours=6)


def day_of(when: datetime, zone: ZoneInfo) -> date:
    return (when.astimezone(zone) - SMALL_HOURS).date()


def start_of(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone) + SMALL_HOURS
