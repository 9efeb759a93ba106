"""Scars and deaths counted by game, by grade and by bearer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count

from larp.models import BattleScar, Character, Chronicle
from larp.models.scar import BY_HAND, DEATH, grade_labels, is_graded, owed_label

GAMES_SHOWN = 24
BEARERS_SHOWN = 10


@dataclass(frozen=True)
class Segment:
    label: str
    # Its place among the grades, which picks its colour.
    shade: str
    count: int
    # In percent of the longest bar.
    start: float
    width: float


@dataclass(frozen=True)
class Bar:
    name: str | date
    segments: list[Segment]


def overview(chronicles: Sequence[Chronicle]) -> dict[str, Any]:
    labels = labels_of(chronicles)
    by_id = {each.pk: each for each in chronicles}
    scars = BattleScar.objects.standing().filter(chronicle__in=chronicles, revived=False)

    games: dict[Any, Counter[str]] = defaultdict(Counter)
    grades: Counter[str] = Counter()
    for chronicle, when, grade, cause, away in scars.values_list(
        "chronicle", "gained_at", "grade", "cause", "gained_in"
    ):
        grades[grade] += 1
        if cause != BY_HAND and not away:
            games[by_id[chronicle].day_of(when)][grade] += 1

    carried = scars.filter(healed=False).exclude(grade=DEATH).values_list("character")
    most = dict(carried.annotate(count=Count("id")).order_by("-count", "character")[:BEARERS_SHOWN])
    bearers = Character.objects.select_related("chronicle").in_bulk(most)
    recent = sorted(games, reverse=True)[:GAMES_SHOWN]
    return {
        "by_game": bars({day: games[day] for day in recent}, labels),
        "older_games": len(games) - len(recent),
        "by_grade": by_grade(grades, labels),
        "is_graded": any(map(is_graded, chronicles)),
        "bearers": [(bearers[pk], count) for pk, count in most.items()],
    }


def labels_of(chronicles: Sequence[Chronicle]) -> dict[str, str]:
    labels = {key: label for each in chronicles for key, label in grade_labels(each).items()}
    if not any(map(is_graded, chronicles)):
        labels |= {each.system.scars.ungraded: each.words.scar.capitalize() for each in chronicles}
    return labels | {"": owed_label(*chronicles)}


def by_grade(grades: Counter[str], labels: dict[str, str]) -> list[Bar]:
    return bars({labels[g]: Counter({g: grades[g]}) for g in labels if grades[g]}, labels)


def bars(counts: dict[Any, Counter[str]], labels: dict[str, str]) -> list[Bar]:
    longest = max((each.total() for each in counts.values()), default=1)
    shades = {grade: str(number) for number, grade in enumerate(labels)}
    shades |= {DEATH: DEATH, "": "owed"}
    drawn = []
    for name, counted in counts.items():
        segments, start = [], 0.0
        for grade in (grade for grade in labels if counted[grade]):
            width = round(100 * counted[grade] / longest, 2)
            segments.append(Segment(labels[grade], shades[grade], counted[grade], start, width))
            start += width
        drawn.append(Bar(name, segments))
    return drawn
