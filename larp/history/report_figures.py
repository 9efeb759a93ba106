"""Every number in the report. The page and the workbook each draw all of these, and no others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from larp.history.report import Report
from larp.models import BattleScar, Character
from larp.models.scar import DEATH, glory_from, grade_labels, is_graded, owed_label
from rules.core.display import counted

BEARERS_SHOWN = 10


class Count(NamedTuple):
    # Its heading in the workbook.
    label: str
    number: int
    # How the page says it.
    words: str = ""


class Segment(NamedTuple):
    # It picks the colour.
    shade: str
    # In percent of the longest bar.
    start: float
    width: float


@dataclass(frozen=True)
class Row:
    name: str | date
    counts: list[Count]
    bar: list[Segment] = field(default_factory=list)
    link: str = ""
    # Beside its name on the page.
    note: str = ""
    # Further columns of the workbook.
    details: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    """Its title also names its sheet."""

    title: str
    # What a row is of, and the labels of its counts.
    heading: str
    labels: list[str]
    rows: list[Row]
    is_chart: bool = False

    @property
    def date_format(self) -> str:
        return {"Month": "M Y", "Date": "j M Y"}.get(self.heading, "")


class Figures:
    def __init__(self, report: Report) -> None:
        self.report, chronicles = report, report.chronicles
        self.noun = chronicles[0].words.scar if len(chronicles) == 1 else "scar"
        self.has_glory = any(each.system.scars.has_glory for each in chronicles)
        self.is_graded = any(map(is_graded, chronicles))
        self.grades = {k: label for each in chronicles for k, label in grade_labels(each).items()}
        # Of those labels, the ones that have a plural.
        self.nouns = {DEATH}
        if not self.is_graded:
            named = {
                each.system.scars.ungraded: each.words.scar.capitalize() for each in chronicles
            }
            self.grades |= named
            self.nouns |= named.keys()
        self.grades[""] = owed_label(*chronicles)

    @cached_property
    def totals(self) -> list[Count]:
        report = self.report
        return [
            Count("Nights", len(report.nights)),
            Count("Characters who came", len(report.attendance)),
            Count(f"{self.noun.capitalize()}s", len(report.scars)),
            Count("Deaths", len(report.deaths)),
            Count("Rulings", len(report.rulings)),
            Count("Awaiting review", len(report.unreviewed)),
            Count("Flagged", len(report.flagged)),
            *([Count("Glory earned", glory_from(report.scars))] if self.has_glory else []),
        ]

    @cached_property
    def asides(self) -> dict[str, Count]:
        """Totals that the page gives in a sentence."""
        report = self.report
        to_copy = sum(len(each.changes) for each in report.copy_list.to_copy)
        return {
            "to_copy": Count("Changes to copy", to_copy),
            "older": Count("Awaiting review, from other dates", report.older_unreviewed),
            "scenes": Count("Scenes of a night not yet ended", report.scenes_in_no_night),
        }

    @cached_property
    def tables(self) -> dict[str, list[Table]]:
        """By the part of the page that has them."""
        report, title = self.report, "By grade" if self.is_graded else "In all"
        at_games = [each for each in report.standing if not each.gained_in]
        games = sorted({each.day for each in at_games}, reverse=True)
        return {
            "scars": [
                self._by_grade(title, report.standing),
                self._by_date("By month", "Month", report.months, report.standing, _month_of),
                self._by_date("By game", "Date", games, at_games, lambda day: day),
            ],
            "nights": [self._attendance_by_month(), self._nights()],
            "attendance": [self._attendance()],
            "ever": [self._by_grade(f"{title}, all time", report.ever), self._bearers()],
        }

    def _by_grade(self, title: str, scars: Iterable[BattleScar]) -> Table:
        counts = Counter(each.grade for each in scars)
        rows = [
            Row(
                label,
                [Count("Total", counts[grade], str(counts[grade]))],
                _bar({self._shade(grade): counts[grade]}, max(counts.values())),
            )
            for grade, label in self.grades.items()
            if counts[grade]
        ]
        return Table(title, "Grade" if self.is_graded else "Kind", ["Total"], rows, is_chart=True)

    def _by_date(
        self,
        title: str,
        heading: str,
        dates: Sequence[date],
        scars: Sequence[BattleScar],
        date_of: Callable[[date], date],
    ) -> Table:
        counts = {each: Counter[str]() for each in dates}
        for scar in scars:
            counts[date_of(scar.day)][scar.grade] += 1
        longest = max((each.total() for each in counts.values()), default=1)
        rows = []
        for when, by_grade in counts.items():
            found = {grade: by_grade[grade] for grade in self.grades if by_grade[grade]}
            bar = _bar({self._shade(grade): n for grade, n in found.items()}, longest)
            rows.append(Row(when, [self._count(grade, n) for grade, n in found.items()], bar))
        used = {each.grade for each in scars}
        labels = [label for grade, label in self.grades.items() if grade in used]
        return Table(title, heading, list(dict.fromkeys(labels)), rows, is_chart=True)

    def _count(self, grade: str, number: int) -> Count:
        label = self.grades[grade]
        words = counted(number, label) if grade in self.nouns else f"{number} {label}"
        return Count(label, number, words.lower())

    def _shade(self, grade: str) -> str:
        return {DEATH: DEATH, "": "owed"}.get(grade) or str(list(self.grades).index(grade))

    def _attendance_by_month(self) -> Table:
        labels = ["Of our own", "Visiting"]
        counts = {month: [0, 0] for month in self.report.months}
        for played in self.report.nights:
            for character in played.came:
                counts[_month_of(played.night.day)][character.guest] += 1
        longest = max(map(sum, counts.values()), default=1)
        rows = [
            Row(
                month,
                [Count(k, n, f"{n} {k.lower()}") for k, n in zip(labels, came, strict=True) if n],
                _bar({"own": came[0], "0": came[1]}, longest),
            )
            for month, came in counts.items()
        ]
        return Table("Attendance by month", "Month", labels, rows, is_chart=True)

    def _nights(self) -> Table:
        rows = [
            Row(
                each.night.day,
                [
                    Count("Scenes", each.scenes, counted(each.scenes, "scene")),
                    Count("Came", len(each.came), f"{len(each.came)} came"),
                ],
                link=each.night.get_absolute_url(),
                note=self._if_joint(each.night.chronicle),
                details={"Chronicle": each.night.chronicle, "Who": ", ".join(map(str, each.came))},
            )
            for each in self.report.nights
        ]
        return Table("Nights", "Date", ["Scenes", "Came"], rows)

    def _attendance(self) -> Table:
        rows = [
            self._of(character, [Count("Nights", nights, counted(nights, "night"))])
            for character, nights in self.report.attendance
        ]
        return Table("Attendance", "Character", ["Nights"], rows)

    def _bearers(self) -> Table:
        borne = defaultdict(list)
        for scar in (each for each in self.report.recorded if each.is_borne):
            borne[scar.character].append(scar)
        label, rows = f"{self.noun.capitalize()}s", []
        most = sorted(borne, key=lambda c: (-len(borne[c]), -glory_from(borne[c]), c.pk))
        for character in most[:BEARERS_SHOWN]:
            scars, glory = borne[character], glory_from(borne[character])
            counts = [Count(label, len(scars), counted(len(scars), self.noun))]
            if character.chronicle.system.scars.has_glory:
                counts.append(Count("Glory", glory, f"{glory} Glory"))
            log = reverse("scar_log", args=[character.chronicle_id])
            rows.append(self._of(character, counts, f"{log}?character={character.uuid}"))
        labels = [label, "Glory"] if self.has_glory else [label]
        return Table("Carrying the most", "Character", labels, rows)

    def _of(self, character: Character, counts: list[Count], link: str = "") -> Row:
        player, chronicle, visiting = character.player_name, character.chronicle, character.visiting
        note = " · ".join(filter(None, [player, visiting, self._if_joint(chronicle)]))
        details = {"Player": player, "Chronicle": chronicle, "Visiting": visiting}
        return Row(character.name, counts, link=link, note=note, details=details)

    def _if_joint(self, chronicle: object) -> str:
        return str(chronicle) if len(self.report.chronicles) > 1 else ""


def _month_of(day: date) -> date:
    return day.replace(day=1)


def _bar(by_shade: Mapping[str, int], longest: int) -> list[Segment]:
    segments, start = [], 0.0
    for shade, count in by_shade.items():
        if count:
            segments.append(Segment(shade, start, round(100 * count / longest, 2)))
            start += segments[-1].width
    return segments
