"""An admin's report as a workbook, with a sheet for each of its lists."""

from collections.abc import Iterator, Sequence

from larp.exchange import scar_csv
from larp.exchange.spreadsheets import writing
from larp.history.report import Report
from larp.models import Character

Row = Sequence[object]


def write(report: Report) -> bytes:
    return writing.workbook(
        {
            "Summary": _summary(report),
            "By month": _months(report),
            "Nights": _nights(report),
            "Attendance": _attendance(report),
            "Log": scar_csv.rows(report.gained, report.chronicles),
            "Rulings": _rulings(report),
            "Changes": _changes(report),
        }
    )


def _summary(report: Report) -> Iterator[Row]:
    yield ["Report", ", ".join(map(str, report.chronicles))]
    yield ["From", report.since]
    yield ["To", report.until]
    yield ["Nights", len(report.nights)]
    yield ["Characters who came", len(report.attendance)]
    yield from ([bar.name, bar.segments[0].count] for bar in report.by_grade)
    yield ["Rulings", len(report.rulings)]
    yield ["Flagged", len(report.flagged)]
    yield ["Awaiting review", len(report.unreviewed)]
    yield ["Awaiting review, from other dates", report.older_unreviewed]


def _months(report: Report) -> Iterator[Row]:
    grades = [str(bar.name) for bar in report.by_grade]
    yield ["Month", "Attendance", *grades]
    for came, scars in zip(report.attendance_by_month, report.scars_by_month, strict=True):
        counts = {each.label: each.count for each in scars.segments}
        total = sum(each.count for each in came.segments)
        yield [f"{came.name:%Y-%m}", total, *(counts.get(grade, 0) for grade in grades)]


def _nights(report: Report) -> Iterator[Row]:
    yield ["Date", "Chronicle", "Scenes", "Came", "Who"]
    for each in report.nights:
        who = ", ".join(map(str, each.came))
        yield [each.night.day, each.night.chronicle, each.scenes, len(each.came), who]


def _attendance(report: Report) -> Iterator[Row]:
    yield ["Character", "Player", "Chronicle", "Nights", "Visiting"]
    for character, nights in report.attendance:
        yield [*_who(character), nights, character.visiting]


def _rulings(report: Report) -> Iterator[Row]:
    yield ["Date", "Chronicle", "By", "What", "Reason", "Undone"]
    for chronicle, line in report.rulings:
        told = (each for each in line.tellings if each.struck == line.struck)
        what = " ".join(f"{each.who}: {each.what}" for each in told)
        when = chronicle.day_of(line.made_at)
        yield [when, chronicle, line.author, what, line.reason, "yes" if line.struck else ""]


def _changes(report: Report) -> Iterator[Row]:
    yield ["Character", "Player", "Chronicle", "Entered", "Change"]
    yield from ([*_who(each), "", "Joined the roster."] for each in report.newcomers)
    for character, changes in report.changes:
        for change in changes:
            yield [*_who(character), change.day, change.what]


def _who(character: Character) -> Row:
    return [character, character.player_name, character.chronicle]
