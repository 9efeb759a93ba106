"""The days between a fight on paper and her next play."""

from collections.abc import Callable
from typing import TypeVar

from rules.commands import DAY, LONGEST_WAIT, Downtime, FromPaper
from rules.core.fields import Number
from rules.core.outcome import StateT, check_range
from rules.core.working import HouseT, Working

DowntimeT = TypeVar("DowntimeT", bound=Downtime)

DAYS = Number("days", "Days of downtime after it", 0, LONGEST_WAIT // DAY, blank=0)


def follow(
    work: Working[StateT, HouseT],
    command: FromPaper,
    pass_downtime: Callable[[Working[StateT, HouseT], DowntimeT], None],
    lasting: Callable[[int], DowntimeT],
) -> None:
    """`lasting` gives her downtime for some seconds. She played again, so she was cared for."""
    check_range(DAYS.label, command.days, DAYS.lowest, DAYS.highest)
    if command.days:
        work.note("downtime_follows", days=command.days)
        pass_downtime(work, lasting(command.days * DAY))
