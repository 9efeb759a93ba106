"""The health track: named boxes, top first, and a string of marks that fills them in order."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, takewhile

from rules.minds_eye.house import House
from rules.wod.marks import worst_on_top

# Worst first, which is also the order in which a mixed hit lands.
MARK_NAMES = {"A": "aggravated", "L": "lethal", "B": "bashing"}
STANDARD_TRACK = (
    *["Healthy"] * 2,
    *["Bruised"] * 3,
    *["Wounded"] * 2,
    "Incapacitated",
    "Mortally Wounded",
)
MOST_BOXES = 40
TORPOR_BOX = "Torpor"


class Severity(IntEnum):
    HEALTHY = 0
    BRUISED = 1
    WOUNDED = 2
    INCAPACITATED = 3
    MORTALLY_WOUNDED = 4


STANDARD_NAMES = {severity.name.replace("_", " ").casefold(): severity for severity in Severity}


def severity_named(name: str) -> Severity | None:
    """None for a level with a name of its own."""
    return STANDARD_NAMES.get(name.casefold())


@lru_cache(maxsize=256)
def severities(boxes: tuple[str, ...]) -> tuple[Severity, ...]:
    """How bad each box is. A level with a name of its own is as bad as the one above it."""
    named = (severity_named(name) or Severity.HEALTHY for name in boxes)
    return tuple(accumulate(named, max))


@lru_cache(maxsize=256)
def ending_in_torpor(track: tuple[str, ...]) -> tuple[str, ...]:
    """A vampire's track, from a sheet that may end it as anyone else's."""
    ends = ("torpor", "mortally wounded", "final death")
    upright = tuple(takewhile(lambda name: name.casefold() not in ends, track))
    falls = Severity.INCAPACITATED in severities(upright)
    return *upright, *["Incapacitated"] * (not falls), TORPOR_BOX


def boxes_through(boxes: tuple[str, ...], severity: Severity) -> int:
    return sum(box <= severity for box in severities(boxes))


@dataclass(frozen=True)
class Landing:
    marks: str
    marked: int
    upgraded: int
    dropped: int
    # An aggravated level found nothing left to mark on a vampire.
    fatal: bool = False


def land(marks: str, levels: str, boxes: tuple[str, ...], house: House, vampire: bool) -> Landing:
    """Put each of `levels` on the track in turn."""
    if vampire:
        return _land_on_vampire(marks, levels, boxes, house)
    brink = upgrade_point(boxes) if house.bashing_upgrades else None
    marked = upgraded = 0
    for level in levels:
        if len(marks) == brink and "B" in marks:
            marks = marks.replace("B", "L", 1)
            upgraded += 1
        elif len(marks) < len(boxes):
            marks += level
            marked += 1
    return Landing(in_order(marks, house), marked, upgraded, len(levels) - marked - upgraded)


def _land_on_vampire(marks: str, levels: str, boxes: tuple[str, ...], house: House) -> Landing:
    """Only lethal marks Torpor, which is her last box."""
    marked, upgraded, fatal = 0, 0, False
    for level in levels:
        free = len(boxes) - len(marks)
        if free <= 1 and house.bashing_upgrades and "B" in marks:
            marks = marks.replace("B", "L", 1)
            upgraded += 1
        elif free > 1 or (free and level == "L"):
            marks += level
            marked += 1
        else:
            fatal = fatal or level == "A"
    return Landing(in_order(marks, house), marked, upgraded, len(levels) - marked - upgraded, fatal)


def slide(marks: str, boxes: tuple[str, ...], house: House, vampire: bool) -> Landing:
    """Fit marks to a track that has changed length. Those past the brink land again."""
    kept = upgrade_point(boxes) or len(boxes)
    return land(marks[:kept], marks[kept:], boxes, house, vampire)


def upgrade_point(boxes: tuple[str, ...]) -> int | None:
    """How many marks it takes before further damage turns bashing into lethal."""
    names = [severity_named(name) for name in boxes]
    if Severity.INCAPACITATED in names:
        return len(names) - names[::-1].index(Severity.INCAPACITATED)
    if Severity.MORTALLY_WOUNDED in names:
        return names.index(Severity.MORTALLY_WOUNDED)
    return None


def in_order(marks: str, house: House) -> str:
    return worst_on_top(marks, "ALB") if house.mark_order == "worst" else marks


def lowest(marks: str, kinds: str) -> int | None:
    """The index of the lowest mark of those kinds."""
    index = max(map(marks.rfind, kinds))
    return index if index >= 0 else None


def without_lowest(marks: str, kinds: str, count: int = 1) -> str:
    """Heal marks from the bottom, skipping other kinds. The marks below move up."""
    for _ in range(count):
        index = lowest(marks, kinds)
        if index is None:
            break
        marks = marks[:index] + marks[index + 1 :]
    return marks
