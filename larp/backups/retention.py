"""Which of the automatic backups are kept.

Days are counted only if they have a backup, so neither months with the laptop shut nor a wrong
clock can empty the folder.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, zip_longest
from pathlib import Path

MOST_BYTES = 2 * 1024**3
# A night can span two dates in UTC, and the laptop is next opened on a third.
DAYS_KEPT_WHOLE = 3
DAYS, WEEKS, MONTHS = 10, 8, 12
SAFEGUARDS = 10


@dataclass(frozen=True)
class Backup:
    file: Path
    made_at: datetime
    reason: str
    size: int

    @property
    def occasion(self) -> str:
        return self.reason.replace("-", " ").capitalize()

    @property
    def is_safeguard(self) -> bool:
        """Made before an upgrade, a restore or a deletion, so it holds what no later one does."""
        return self.reason.startswith("before-")


def worth_keeping(backups: Iterable[Backup], most_bytes: int) -> set[Backup]:
    """When they do not all fit, each age loses its oldest, so that none pushes out another."""
    newest_first = sorted(backups, key=lambda each: each.made_at, reverse=True)
    days = sorted({each.made_at.date() for each in newest_first})[-DAYS_KEPT_WHOLE:]
    ages = (
        [each for each in newest_first if each.made_at.date() in days],
        [each for each in newest_first if each.is_safeguard][:SAFEGUARDS],
        _last_of_each(newest_first, datetime.date)[:DAYS],
        _last_of_each(newest_first, lambda time: time.isocalendar()[:2])[:WEEKS],
        _last_of_each(newest_first, lambda time: (time.year, time.month))[:MONTHS],
    )
    kept = {each for age in ages for each in age[:1]}
    for backup in _in_turn(ages):
        if sum(each.size for each in kept | {backup}) <= most_bytes:
            kept.add(backup)
    return kept


def _last_of_each(
    newest_first: Sequence[Backup], period: Callable[[datetime], Hashable]
) -> list[Backup]:
    return [next(group) for _, group in groupby(newest_first, lambda each: period(each.made_at))]


def _in_turn(ages: Iterable[Sequence[Backup]]) -> Iterator[Backup]:
    for one_of_each in zip_longest(*ages):
        yield from filter(None, one_of_each)
