"""Every screen, filter and file dates a scar by its game's day, in its own chronicle's zone."""

import csv
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from larp.models import Role
from tests.history.nights import at, report_sheets, tick
from tests.play.scar_pages import judge
from tests.sept import text, words
from tests.travel import Host, issues, named

FIRST_QUARTER = {"since": "2026-01-01", "until": "2026-03-31"}
SECOND_QUARTER = {"since": "2026-04-01", "until": "2026-06-30"}


@pytest.fixture
def game(db, wall, request):
    """Ash gains a scar at 00:30 on 1 April, in the game of 31 March."""
    wall.now = datetime(2026, 4, 1, 0, 30, tzinfo=UTC)
    sept = request.getfixturevalue("sept")
    sept.scar = sept.rage_heal()
    named(sept, sept.scar, "Torn ear")
    return sept


def changes(sept, dates, sheet="Changes"):
    rows = report_sheets(sept, **dates)[sheet][1:]
    return [(str(row[3])[:10], row[4].partition(":")[0]) for row in rows if "Torn" in row[4]]


@pytest.mark.parametrize(
    ("query", "found"),
    [(FIRST_QUARTER, 1), (SECOND_QUARTER, 0), ({"q": "31 mar 2026"}, 1), ({"q": "apr"}, 0)],
)
def test_the_log_finds_it_where_the_report_does(game, query, found):
    assert f"{found} found" in game.admin.reads("scar_log", **query)


def test_every_page_and_file_gives_it_that_day(game):
    ash = game.find("Ash").uuid
    issues(game)
    pages = {
        "log": game.admin.reads("scar_log"),
        "sheet": game.player.sheet,
        "print": game.admin.reads("print_sheets"),
        "report": game.admin.reads("report", **FIRST_QUARTER),
        "papers": game.admin.reads("papers", game.chronicle.papers.get().uuid),
    }
    assert [name for name, page in pages.items() if "31 Mar 2026" not in page] == []
    assert "1 Apr" not in pages["report"]
    assert "Date 31 Mar 2026" in words(game.player.reads("own_scar", ash, game.scar.uuid))
    download = b"".join(game.admin.get(game.url("scar_csv"))).decode("utf-8-sig")
    assert next(csv.DictReader(download.splitlines()))["Date"] == "2026-03-31"
    assert changes(game, FIRST_QUARTER) == [("2026-03-31", "Gained")]


def test_the_joint_log_dates_each_scar_in_its_own_chronicles_zone(game):
    """There it is 13:30 on 1 April."""
    host = Host(game.chronicle.system)
    host.chronicle.members.create(user=game.member.user, name="Both", role=Role.ADMIN)
    host.configure(time_zone="Pacific/Auckland")
    host.admits(issues(game, "Brenna"))
    host.rage_heal("Brenna")

    def log(**query):
        return words(text(game.admin.get(reverse("scar_log"), query)))

    for query, day in (
        (FIRST_QUARTER, "31 Mar"),
        (SECOND_QUARTER, "1 Apr"),
        ({"q": "apr"}, "1 Apr"),
    ):
        assert "1 found" in log(**query)
        assert f" {day} 2026" in log(**query)


@pytest.mark.parametrize(("verdict", "told"), [("heal", "Healed"), ("void", "Removed")])
def test_what_happens_to_it_in_april_is_in_aprils_report_alone(game, wall, verdict, told):
    tick(game)
    at(game, wall, 4, 20)
    judge(game.admin, game.scar, verdict, "A rite")
    assert changes(game, FIRST_QUARTER, "Copied") == [("2026-03-31", "Gained")]
    assert changes(game, SECOND_QUARTER) == [("2026-04-20", told)]
    tick(game)
    assert changes(game, SECOND_QUARTER, "Copied") == [("2026-04-20", told)]
    both = changes(game, FIRST_QUARTER | {"until": "2026-06-30"}, "Copied")
    assert both == [("2026-04-20", told), ("2026-03-31", "Gained")]
