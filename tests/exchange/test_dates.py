"""The dates of a scar log, however they are typed."""

from datetime import date

import pytest

from larp.exchange import dates
from tests.exchange.reading import candidates

# Each for a month, a day and a year, or for a day, a month and a year.
WAYS = (
    *("{}/{}/2025", "Sat {}/{}/2025", "Saturday, {}.{}.25", "{} {} 2025", "{} - {} - 2025"),
    *("{}/{}/2025 19:30", "19:30 {}/{}/2025", "Fri 7pm {}-{}-2025", "on {}/{}/25"),
)


def days(*written, **options):
    log = "character\tscar\tdate\n" + "".join(f"Ash\tLimp\t{each}\n" for each in written)
    return [each.error or each.scars[0].day for each in candidates(log, **options)]


@pytest.mark.parametrize("way", WAYS)
def test_another_date_settles_the_order_whatever_is_around_the_figures(way):
    expected = [date(2025, 3, 7), date(2025, 4, 18)]
    assert days(way.format(3, 7), way.format(4, 18)) == expected
    assert days(way.format(7, 3), way.format(18, 4)) == expected


@pytest.mark.parametrize("written", [*(way.format(3, 7) for way in WAYS), "030725"])
def test_a_date_that_nothing_settles_is_asked_about(written):
    with pytest.raises(dates.Ambiguous, match="3 July 2025 or 7 March 2025"):
        days(written, "2025-04-18", "18 April 2025", "Sat 2025/4/18")


@pytest.mark.parametrize("order", ["", *dates.ORDERS])
@pytest.mark.parametrize(
    "written", ["Fri 2025-03-07", "19:30 2025/3/7", "20250307", "07-Mar-25", "Fri 7 March 2025"]
)
def test_a_date_that_reads_one_way_takes_no_notice_of_the_order(written, order):
    assert days(written, dates=order) == [date(2025, 3, 7)]


@pytest.mark.parametrize(
    ("written", "missing"),
    [
        ("2019", "day and month"),
        ("Sat 2019", "day and month"),
        ("March 2019", "day"),
        ("3/2019", "day"),
        ("2019-03", "day"),
        ("29 Feb", "year"),
    ],
)
def test_no_part_of_a_date_is_made_up(written, missing):
    (error,) = days(written)
    assert f"The date “{written}” needs its {missing}." in str(error)
