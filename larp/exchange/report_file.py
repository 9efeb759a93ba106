"""An admin's report as a workbook, with a sheet for each of its lists."""

from collections.abc import Iterator, Sequence

from larp.exchange import scar_csv
from larp.exchange.spreadsheets import writing
from larp.history.copy_list import Items
from larp.history.report import Report
from larp.history.report_figures import Figures, Table

Row = Sequence[object]


def write(report: Report) -> bytes:
    figures = Figures(report)
    tables = (table for part in figures.tables.values() for table in part)
    return writing.workbook(
        {
            "Changes": _changes(figures),
            "Summary": _summary(figures),
            **{table.title: _table(table) for table in tables},
            "Log": scar_csv.rows(report.gained, report.chronicles),
            "Rulings": _rulings(report),
            "Copied": _copied(figures),
        }
    )


def _summary(figures: Figures) -> Iterator[Row]:
    yield ["Report", ", ".join(map(str, figures.report.chronicles))]
    yield ["From", figures.report.since]
    yield ["To", figures.report.until]
    yield from ([each.label, each.number] for each in (*figures.totals, *figures.asides.values()))


def _table(table: Table) -> Iterator[Row]:
    yield [table.heading, *table.labels, *(table.rows[0].details if table.rows else ())]
    for row in table.rows:
        name = f"{row.name:%Y-%m}" if table.heading == "Month" else row.name
        counts = (sum(c.number for c in row.counts if c.label == label) for label in table.labels)
        yield [name, *counts, *row.details.values()]


def _rulings(report: Report) -> Iterator[Row]:
    yield ["Date", "Chronicle", "By", "What", "Reason", "Undone"]
    for chronicle, line in report.rulings:
        told = (each for each in line.tellings if each.struck == line.struck)
        what = " ".join(f"{each.who}: {each.what}" for each in told)
        when = chronicle.day_of(line.made_at)
        yield [when, chronicle, line.author, what, line.reason, "yes" if line.struck else ""]


def _changes(figures: Figures) -> Iterator[Row]:
    yield _headings(figures)
    yield from _lines(figures, figures.report.copy_list.to_copy)


def _copied(figures: Figures) -> Iterator[Row]:
    yield [*_headings(figures), "Ticked by", "Ticked at"]
    for ticked in figures.report.copy_list.ticked:
        yield from (
            [*row, ticked.entry.author, ticked.when] for row in _lines(figures, ticked.items)
        )


def _headings(figures: Figures) -> Row:
    glory = ["Glory to add"] if figures.has_glory else []
    return ["Character", "Player", "Chronicle", "Entered", "Change", *glory]


def _lines(figures: Figures, items: Items) -> Iterator[Row]:
    for item in (*items.changed, *items.newcomers):
        who = [item.character, item.character.player_name, item.character.chronicle]
        for change in item.changes:
            glory = [change.glory or None] if figures.has_glory else []
            yield [*who, change.day, change.what, *glory]
