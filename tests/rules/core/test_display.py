import pytest

from rules.commands import DAY, HOUR, MINUTE
from rules.core.display import Pool, roughly


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (59, "under a minute"),
        (MINUTE + 6, "1 minute"),
        (HOUR - 6, "1 hour"),
        (HOUR + 18, "1 hour"),
        (HOUR + 29 * MINUTE, "1 hour 30 minutes"),
        (DAY - 6, "1 day"),
        (DAY + 6, "1 day"),
        (25 * HOUR, "1 day 1 hour"),
        (7 * DAY + 9, "7 days"),
        (11 * DAY - HOUR, "11 days"),
    ],
)
def test_a_forecast_goes_to_the_nearest_round_figure(seconds, words):
    assert roughly(seconds) == words


@pytest.mark.parametrize(
    ("left", "full", "note", "words"),
    [
        (2, 3, "", "2 of 3"),
        (0, 0, "", "0 of 0"),
        (2, None, "", "2"),
        (None, None, "", "untracked"),
        (None, None, "no limit", "no limit"),
    ],
)
def test_a_pool_names_a_rating_only_if_it_has_one(left, full, note, words):
    assert Pool("rage", "Rage", left, full, note).in_words == words
