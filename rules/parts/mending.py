"""The clock of the one mark that is healing slowly."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Protocol

from rules.commands import HOUR
from rules.core.display import roughly
from rules.core.working import Working


@dataclass(frozen=True)
class Mending:
    # The mark, and its box. The clock starts again when either changes, or the time needed.
    mark: str
    box: int
    needs: int
    seconds: int = 0
    running: bool = True
    # A mark higher up, which keeps the time that it had before this one came.
    above: "Mending | None" = None


class Mends(Protocol):
    @property
    def mending(self) -> Mending | None: ...


def follow(work: Working[Mends, object], marks: str, needs: int | None) -> None:
    """With None the lowest mark is not healing just now, and keeps what time it has had."""
    was = _still_marked(work.state.mending, marks)
    own, above = (was, was.above) if was and was.box == len(marks) else (None, was)
    above = above and replace(above, running=False)
    if own and needs in (None, own.needs):
        work.set(mending=replace(own, running=bool(needs)))
    else:
        work.set(mending=Mending(marks[-1], len(marks), needs, above=above) if needs else above)


def _still_marked(mending: Mending | None, marks: str) -> Mending | None:
    if mending is None:
        return None
    above = _still_marked(mending.above, marks)
    there = marks[mending.box - 1 : mending.box] == mending.mark
    return replace(mending, above=above) if there else above


def next_change(mending: Mending | None) -> int | None:
    return mending.needs - mending.seconds if mending and mending.running else None


def run(work: Working[Mends, object], seconds: int) -> bool:
    """Whether its time is up."""
    mending, left = work.state.mending, next_change(work.state.mending)
    if mending and left:
        later = replace(mending, seconds=mending.seconds + seconds)
        work.set(mending=mending.above if left == seconds else later)
    return left == seconds


def forecast(marks: str, mending: Mending | None, needs: Callable[[str], int | None]) -> list[int]:
    """Seconds until each box clears, lowest first, for as far as rest will get."""
    waits = []
    for count in range(len(marks), 0, -1):
        if (wait := needs(marks[:count])) is None:
            break
        own = mending if mending and mending.box == count else None
        waits.append(wait - own.seconds if own and own.needs == wait else wait)
        mending = own.above if own else mending
    return list(accumulate(waits))


def in_words(boxes: tuple[str, ...], marked: int, clears: list[int]) -> str:
    if not clears or marked < 2 or clears[-1] < HOUR:
        return ""
    told = (f"{boxes[marked - 1 - n]} in {roughly(wait)}" for n, wait in enumerate(clears))
    return f"With rest, these clear: {'; '.join(told)}."
