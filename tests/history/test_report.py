"""The admin's queue, and her report."""

import re
from datetime import UTC, datetime
from functools import partial

import pytest
from django.urls import reverse

from larp.models import Review, Role
from larp.play.roster import character_edits
from larp.play.scars import scar_edits
from larp.play.scenes import lifecycle
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from tests.history.nights import at, end_night, report_sheets, tick
from tests.play.scar_pages import judge
from tests.sept import form_of, text, words
from tests.travel import Host, brings_in, issues, named


def approve_and_next(admin, page, verdict="approve", **more):
    data = {"verdict": verdict, "scars": form_of(text(page))["scars"], **more}
    return admin.post(page.redirect_chain[-1][0], data, follow=True)


def test_the_queue_goes_from_the_oldest_and_comes_round_to_the_skipped(sept):
    first, second = sept.rage_heal("Ash"), sept.rage_heal("Brenna")
    third = sept.rage_heal("Ash")
    sept.storyteller.does("hit", "Brenna", aggravated=8 - len(sept.marks("Brenna")))
    sept.storyteller.answers("Brenna", "Rage-Heal")
    assert "Review all 3" in sept.admin.reads("scar_log")

    page = sept.admin.get(sept.url("scar_queue"), follow=True)
    assert first.token in text(page)
    assert "How it came about" in text(page)
    assert f'href="{second.get_absolute_url()}?queue=here"' in text(page)
    page = sept.admin.get(second.get_absolute_url(), {"queue": "here"})
    page.redirect_chain = [(f"{second.get_absolute_url()}?queue=here", 302)]
    page = approve_and_next(sept.admin, page)
    assert third.token in text(page)
    page = approve_and_next(sept.admin, page, "query", note="Twice?")
    assert "1 to review" in text(page)
    assert "Nothing else awaits review" in text(approve_and_next(sept.admin, page))
    reviews = [each.review for each in sept.chronicle.scars.order_by("id")]
    assert reviews == [Review.APPROVED, Review.APPROVED, Review.QUERIED, Review.PENDING]


def test_a_scar_that_changed_since_it_was_shown_stays_on_the_screen(sept):
    scar = sept.rage_heal()
    page = sept.admin.get(sept.url("scar_queue"), follow=True)
    named(sept, scar, "Torn ear")
    assert "has changed since you saw it" in text(approve_and_next(sept.admin, page))


def test_the_queue_of_all_her_chronicles_passes_from_one_to_the_next(sept, host):
    host.chronicle.members.create(user=sept.member.user, name="Both", role=Role.ADMIN)
    host.admits(issues(sept, "Brenna"))
    sept.rage_heal()
    theirs = host.rage_heal("Brenna")
    page = approve_and_next(sept.admin, sept.admin.get(reverse("scar_queue"), follow=True))
    assert theirs.token in text(page)


@pytest.fixture
def spring(wall, request):
    """Nights on 31 March, which runs past midnight, and on 2 May."""
    wall.now = datetime(2026, 3, 31, 22, tzinfo=UTC)
    sept = request.getfixturevalue("sept")
    wall.jumps(hours=3)
    named(sept, scar := sept.rage_heal(), "=Torn ear", effect="Deaf on the left.", glory=1)
    judge(sept.admin, scar, "approve")
    sept.storyteller.does("kill", "Marta", reason="Fell off the cliff")
    sept.storyteller.does("confirm_death", "Marta", sure="on")
    end_night(sept)

    at(sept, wall, 5, 2)
    sept.scene = sept.start_scene("The moot", "Brenna")
    sept.write(lifecycle.start_fight)
    sept.rage_heal("Brenna", "Lost")
    sept.edit_sheet("Brenna", rage=6)
    sept.admin.corrects("void", entry=sept.edit_sheet("Brenna", willpower=9).uuid)
    sept.write(
        partial(
            character_edits.edit, uuid=sept.find("Ash").uuid, columns={"pack": "Owls"}, sheet={}
        )
    )
    end_night(sept)
    return sept


def test_the_report_counts_each_night_on_the_day_that_it_began(spring):
    march = words(spring.admin.reads("report", since="2026-03-01", until="2026-03-31"))
    assert "Nights 1 Characters who came 3 Scars 1 Deaths 1 Rulings 1 Awaiting review 1" in march
    assert "Reason: Fell off the cliff" in march
    assert "And 1 from other dates" in march
    april = words(spring.admin.reads("report", since="2026-04-01", until="2026-04-30"))
    assert "Nights 0 Characters who came 0 Scars 0 Deaths 0 Rulings 0" in april
    assert "Mar 2026 1 minor, 1 death Apr 2026 May 2026 1 major" in words(
        spring.admin.reads("report")
    )


@pytest.mark.parametrize(("verdict", "label"), [("approve", "Approved"), ("void", "Voided")])
def test_a_reply_to_a_decided_scar_awaits_review(sept, verdict, label):
    judge(sept.admin, scar := sept.rage_heal(), "query", "Which ear?")
    judge(sept.admin, scar, verdict, "Never mind")
    assert "Awaiting review 0" in words(sept.admin.reads("report"))
    teller = sept.chronicle.members.get(name="The Storyteller")
    reply = partial(scar_edits.reply, uuid=scar.uuid, remark="The left")
    execute(Envelope(sept.chronicle.pk, teller.pk), reply)
    page = words(sept.admin.reads("report"))
    assert "Awaiting review 1" in page
    assert f"{label} · A reply awaits an admin" in page
    assert "And 1 from other dates" in words(
        sept.admin.reads("report", until="2001-01-01", since="2001-01-01")
    )


def test_the_download_has_the_same_and_each_characters_changes(spring):
    book = report_sheets(spring, since="2026-03-01", until="2026-05-31")
    assert book["By month"] == [
        ["Month", "Minor", "Major", "Death"],
        ["2026-03", 1, "", 1],
        ["2026-04", "", "", ""],
        ["2026-05", "", 1, ""],
    ]
    assert [row[1] for row in book["Attendance by month"][1:]] == [3, "", 1]
    assert [(row[0], row[1]) for row in book["Attendance"][1:]] == [
        ("Brenna", 2),
        ("Ash", 1),
        ("Marta", 1),
    ]
    assert book["Log"][1][5] == "=Torn ear"
    assert [(row[0], row[4]) for row in book["Changes"][1:] if "Joined" not in row[4]] == [
        ("Ash", "Gained: =Torn ear (minor, Rage-Heal). Deaf on the left. Worth 1 Glory. Approved."),
        ("Ash", "Pack: empty → Owls."),
        ("Brenna", "Rage: 4 → 6."),
        ("Brenna", "Gained: Unnamed scar (major, Rage-Heal). Not yet approved."),
        ("Marta", "Dead (Killed by ruling)."),
    ]


def test_the_download_has_every_number_that_the_page_has(spring):
    spring.scene = spring.start_scene("Still running", "Ash")
    dates = {"since": "2026-03-01", "until": "2026-05-31"}
    page, book = spring.admin.reads("report", **dates), report_sheets(spring, **dates)
    summary = {label: number or 0 for label, number in book["Summary"]}
    totals = re.findall(r"<dt>(.+?)</dt><dd>(\d+)</dd>", page)
    assert totals[-1] == ("Glory earned", "1")
    assert [(label, str(summary[label])) for label, _ in totals] == totals
    assert f"{summary['Changes to copy']} changes to copy" in page
    assert f"{summary['Scenes of a night not yet ended']} scene will count" in page

    tables = re.findall(r'<section class="figures">\s*<h3>(.+?)</h3>(.+?)</section>', page, re.S)
    assert len(tables) == 8
    for heading, table in tables:
        title = heading.removeprefix("Scars and deaths ").capitalize()
        counts = re.findall(r'class="counts">(.*)', table)
        shown = [[int(n) for n in re.findall(r"\d+", row) if int(n)] for row in counts]
        assert shown == [[n for n in row if isinstance(n, int)] for row in book[title][1:]], title
        assert any(shown), title


def test_all_time_is_there_whatever_the_dates(spring):
    ever = words(spring.storyteller.reads("report", since="2026-04-01", until="2026-04-30"))
    assert "By grade, all time Minor 1 Major 1 Death 1" in ever
    assert "Ash Ash’s player 1 scar · 1 Glory Brenna Brenna’s player 1 scar · 0 Glory" in ever


def test_what_is_entered_late_is_in_the_next_reports_changes(wall, spring):
    host = Host(spring.chronicle.system)
    spring.storyteller.does("set_track", "Ash", marks="", reason="Rest", scene="")
    host.admits(issues(spring))
    host.rage_heal(chop="Won")
    returned = host.sends_home()
    tick(spring)
    wall.jumps(days=2)
    brings_in(spring, returned)
    judge(spring.admin, spring.chronicle.scars.earliest("id"), "heal", "A rite")
    assert {row[4] for row in report_sheets(spring, since="2026-05-04")["Changes"][1:]} == {
        "Healed: =Torn ear (minor, Rage-Heal).",
        "Gained: Unnamed scar (superficial, Rage-Heal, in Stone Owl). Not yet approved.",
    }


@pytest.mark.parametrize("route", ["report", "report_file"])
def test_bad_dates_are_explained(sept, route):
    assert "That is not a date" in sept.admin.reads(route, since="soon")
    assert "before the first date" in sept.admin.reads(
        route, since="2026-02-01", until="2026-01-01"
    )


def test_a_report_on_all_her_chronicles_leaves_out_those_where_she_is_no_admin(sept, host):
    other = Host(sept.chronicle.system, "Red Fox")
    for game, role in ((host, Role.ADMIN), (other, Role.STORYTELLER)):
        game.chronicle.members.create(user=sept.member.user, name="Both", role=role)
        game.admits(issues(sept))
        game.rage_heal()
    page = text(sept.admin.get(reverse("report")))
    assert "Stone Owl" in page
    assert "Red Fox" not in page
    only_hers = text(sept.admin.get(reverse("report"), {"chronicles": sept.chronicle.pk}))
    assert "Scars 1" in words(page)
    assert "Scars 0" in words(only_hers)


def test_a_visitors_scar_and_death_count_once_where_both_ends_are_reported(sept, host):
    host.chronicle.members.create(user=sept.member.user, name="Both", role=Role.ADMIN)
    host.admits(issues(sept))
    host.rage_heal()
    host.admin.does("kill", "Ash", reason="Fate")
    host.admin.does("confirm_death", "Ash", sure="on")
    host.admin.answers("Ash", "No last act")
    brings_in(sept, host.sends_home())
    sept.admin.does("confirm_death", "Ash", sure="on")
    for page in (text(sept.admin.get(reverse("report"))), sept.admin.reads("report")):
        assert "Scars 1 Deaths 1" in words(page)


def test_an_edit_that_is_undone_after_it_was_reported_is_in_the_next(wall, spring):
    edit = spring.edit_sheet("Ash", rage=6)
    tick(spring)
    wall.jumps(days=2)
    spring.admin.corrects("void", entry=edit.uuid)
    assert [row[4] for row in report_sheets(spring, since="2026-05-04")["Changes"][1:]] == [
        "Undone: Rage: 4 → 6."
    ]
