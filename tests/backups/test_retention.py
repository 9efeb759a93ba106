"""Which automatic backups are kept, over years of play."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from larp.backups.retention import Backup, worth_keeping

SATURDAY = datetime(2026, 1, 3, 22, tzinfo=UTC)


def played(backups, most_bytes=10**9):
    """They are thinned out after each one, as they are in use."""
    kept = set()
    for made_at, reason in backups:
        kept = worth_keeping({*kept, Backup(Path(), made_at, reason, size=1)}, most_bytes)
    return sorted(each.made_at for each in kept)


def night(start, scenes):
    return [(start + timedelta(minutes=10 * n), "scene-ended") for n in range(scenes)]


def days(count):
    return [(SATURDAY + timedelta(days=n), "daily") for n in range(count)]


def test_a_year_of_days_leaves_ten_days_eight_weeks_and_twelve_months():
    # The last is on Thursday 31 December, and a week ends on a Sunday.
    kept = [each.date() for each in played(days(363))]
    month_ends = [date(2026, month + 1, 1) - timedelta(days=1) for month in range(1, 12)]
    sundays = [date(2026, 12, 27) - timedelta(weeks=n) for n in range(7)]
    last_days = [date(2026, 12, 22 + n) for n in range(10)]
    assert kept == sorted({*month_ends, *sundays, *last_days})


def test_a_night_of_thirty_scenes_is_kept_whole_and_evicts_no_earlier_night():
    earlier = [(SATURDAY - timedelta(weeks=n), "scene-ended") for n in (9, 5, 1)]
    backups = [*earlier, *night(SATURDAY, 30)]
    assert played(backups) == [made_at for made_at, _ in backups]


def test_the_last_night_is_still_whole_when_the_laptop_is_opened_a_year_later():
    backups = [*night(SATURDAY, 30), (SATURDAY + timedelta(days=365), "start")]
    assert len(played(backups)) == 31


def test_what_came_before_a_deletion_outlasts_the_later_backups_of_its_day():
    deleted_at = SATURDAY - timedelta(hours=1)
    assert deleted_at in played([(deleted_at, "before-deletion"), *days(400)])
    assert deleted_at not in played([(deleted_at, "start"), *days(400)])


def test_when_they_do_not_fit_every_age_keeps_some():
    tonight = SATURDAY + timedelta(days=360)
    kept = played([*days(360), *night(tonight, 12)], most_bytes=12)
    ages = [tonight - each for each in kept]
    assert (len(kept), kept[-1]) == (12, tonight + timedelta(minutes=110))
    for least, most in (1, 2), (7, 14), (28, 70):
        assert any(timedelta(least) <= age <= timedelta(most) for age in ages), (least, most)


def test_the_newest_is_kept_though_it_is_too_large():
    assert played(days(3), most_bytes=0) == [SATURDAY + timedelta(days=2)]
