import csv
import re
from datetime import UTC, datetime
from functools import partial
from io import StringIO

import pytest

from larp.models import BattleScar, User
from larp.play.admin import chronicles
from larp.play.roster import character_edits
from larp.play.scars import scar_edits
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from rules.minds_eye import MINDS_EYE
from tests.play.scar_pages import judge
from tests.sept import Person, text, words
from tests.snapshots import remembered
from tests.travel import named


def name(sept, scar, called, **more):
    named(sept, scar, called, **more)
    scar.refresh_from_db()
    return scar


def edit_columns(sept, who, **columns):
    sept.write(partial(character_edits.edit, uuid=sept.find(who).uuid, columns=columns, sheet={}))


def add_old(sept, bearer, when, **columns):
    uuid = sept.find(bearer).uuid
    sept.write(
        partial(
            scar_edits.add_by_hand, character=uuid, when=when, columns={"grade": "minor", **columns}
        )
    )


@remembered
def gain_four(sept):
    edit_columns(sept, "Brenna", pack="Owls")
    ear = sept.rage_heal("Ash", "Won", by=sept.player)
    name(sept, ear, "Ear", description="Three ragged points")
    name(sept, sept.rage_heal("Brenna", "Lost"), "Eye")
    add_old(sept, "Ash", datetime(2020, 3, 1, 23, 30, tzinfo=UTC), name="Old")
    sept.storyteller.does("kill", "Marta", reason="Fell off the cliff")
    sept.storyteller.does("confirm_death", "Marta", sure="on")


@pytest.fixture
def log(sept):
    """Four rows: Ear, Eye, Old and a Death."""
    gain_four(sept)

    def listed(**query):
        return re.findall(
            r'/scars/[0-9a-f-]+/" [^>]*>([^<]+)</a>', sept.admin.reads("scar_log", **query)
        )

    return listed


def test_it_filters_searches_and_sorts(sept, log):
    teller = sept.chronicle.members.get(name="The Storyteller")
    assert log() == ["Death", "Eye", "Ear", "Old"]
    assert log(character=sept.find("Ash").uuid) == ["Ear", "Old"]
    assert log(player=sept.find("Brenna").player.uuid) == log(pack="Owls") == ["Eye"]
    assert (log(grade="major"), log(grade="death")) == (["Eye"], ["Death"])
    assert (log(cause="rage_heal"), log(cause="by_hand")) == (["Eye", "Ear"], ["Old"])
    assert log(scene=sept.scene.uuid) == ["Death", "Eye", "Ear"]
    assert log(storyteller=teller.uuid) == ["Death", "Eye"]
    assert log(q="RAGGED three") == ["Ear"]
    assert log(q="100%") == []
    assert log(sort="date") == ["Old", "Ear", "Eye", "Death"]
    assert log(sort="-grade") == ["Death", "Eye", "Old", "Ear"]
    assert log(sort="-character", cause="rage_heal") == ["Eye", "Ear"]


def test_dates_go_by_the_chronicles_time_zone(sept, log):
    assert log(since="2020-03-01", until="2020-03-01") == ["Old"]
    # There, it was 08:30 on 2 March.
    sept.configure(time_zone="Asia/Tokyo")
    assert log(since="2020-03-01", until="2020-03-01") == []
    assert log(until="2020-03-02") == ["Old"]


def test_pages_keep_the_filters(sept, log):
    for number in range(35):
        add_old(sept, "Brenna", datetime(2021, 1, 1, tzinfo=UTC), name=f"N{number}")
    assert "?pack=Owls&page=2" in sept.admin.reads("scar_log", pack="Owls")
    assert log(pack="Owls", page=2) == [f"N{number}" for number in range(5, -1, -1)]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"since": "31/02/2026"}, "That is not a date"),
        ({"until": "9999-12-31"}, "less than or equal to 2999-12-31"),
        ({"since": "0001-01-01"}, "greater than or equal to 1900-01-01"),
        ({"since": "2026-02-02", "until": "2026-01-01"}, "before the first date"),
        ({"character": "nobody"}, "“nobody” is not one of the choices"),
        ({"sort": "password"}, "not one of the available choices"),
        ({"q": "\0"}, "Null characters"),
    ],
)
def test_a_bad_filter_is_explained(sept, query, reason):
    assert reason in sept.admin.reads("scar_log", **query)
    assert reason in text(sept.admin.get(sept.url("scar_csv"), query, follow=True))


def test_the_csv_follows_the_filters_and_keeps_text_as_text(sept, log):
    said = '=HYPERLINK("x"),\n"Zoë" 🐺'
    name(sept, BattleScar.objects.get(name="Eye"), "@sum", description=said, effect=" -2 traits")
    assert f'{sept.url("scar_csv")}?pack=Owls">Download CSV' in sept.admin.reads(
        "scar_log", pack="Owls"
    )
    data = b"".join(sept.admin.get(sept.url("scar_csv"), {"pack": "Owls"}).streaming_content)
    assert data.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(StringIO(data.decode("utf-8-sig"), newline=""))
    assert (row["Name"], row["Description"], row["Effect"]) == ("'@sum", f"'{said}", "' -2 traits")
    assert (row["Character"], row["Grade"], row["Chop"]) == ("Brenna", "Major", "lost")


def test_bulk_review_is_all_or_nothing_and_only_of_what_was_seen(sept, log):
    def review(verdict, tokens, note=""):
        data = {"verdict": verdict, "scars": tokens, "note": note}
        return text(sept.admin.post(sept.url("scar_log"), data, follow=True))

    seen = [scar.token for scar in BattleScar.objects.order_by("id")]
    name(sept, BattleScar.objects.get(name="Old"), "Older")
    assert "“Older” has changed since you saw it" in review("approve", seen)
    assert "Tick at least one" in review("approve", [])
    assert log(review="approved") == []
    review("approve", seen[:2])
    review("query", seen[3:], "Really?")
    assert (log(review="approved"), log(review="queried")) == (["Eye", "Ear"], ["Death"])
    assert log(review="pending") == ["Older"]


def test_flags(sept, log):
    assert log(flag="any") == log(flag="own_chop") == ["Ear"]

    sept.storyteller.does("hit", "Ash", lethal=6)
    waiver = sept.storyteller.does("rage_heal_anyway", "Ash", free="on", reason="A gift")
    assert log(flag="ungraded") == log(flag="overruled") == ["Unnamed scar"]
    sept.admin.corrects("void", entry=waiver.uuid)
    assert (log(flag="ungraded"), log(flag="vanished")) == ([], ["Unnamed scar"])
    assert log(review="voided") == ["Unnamed scar"]

    sept.storyteller.does("end:scar pending", "Ash", reason="Be kind")
    assert log(flag="removed") == ["Unnamed scar"]
    sept.storyteller.does("revive", "Marta", reason="It was a dream")
    assert log(flag="revived") == ["Death"]


def test_an_admin_approving_her_own_entry_or_character_is_flagged(sept, log):
    ear, eye, old = (BattleScar.objects.get(name=each) for each in ("Ear", "Eye", "Old"))
    sept.admin.post(sept.find("Brenna").card.get_absolute_url())
    for scar in (ear, eye, old):
        judge(sept.admin, scar, "approve")
    assert log(flag="self_approved") == ["Eye", "Old"]

    edit_columns(sept, "Ash", player="the admin")
    judge(sept.admin, name(sept, ear, "Ear again"), "approve")
    assert "Ear again" in log(flag="self_approved")


def test_the_report_counts_by_game_grade_and_bearer(sept, log):
    page = words(sept.storyteller.reads("report", since="2000-01-01"))
    by_game = page.partition("deaths by game")[2].partition("Attendance by month")[0]
    assert "1 superficial, 1 major, 1 death" in by_game
    assert "Mar 2020" not in by_game
    bearers = page.partition("Carrying the most")[2]
    assert re.findall(r"(\w+)’s player (\d) scar", bearers) == [("Ash", "2"), ("Brenna", "1")]


def test_an_admin_of_several_chronicles_sees_and_reviews_them_together(sept, log):
    def found(user, title):
        member = chronicles.found(user, MINDS_EYE.key, name=title)
        wolf = character_edits.Newcomer(f"{title} wolf", MINDS_EYE.new_state({}))
        execute(
            Envelope(member.chronicle_id, member.pk),
            partial(character_edits.create, newcomers=[wolf]),
        )
        bearer, when = member.chronicle.characters.get().uuid, datetime.now(UTC)
        operation = partial(
            scar_edits.add_by_hand, character=bearer, when=when, columns={"grade": "minor"}
        )
        execute(Envelope(member.chronicle_id, member.pk), operation)
        return member.chronicle.scars.get()

    mine = found(sept.member.user, "Second")
    theirs = found(User.objects.create(username="x"), "Foreign")
    page = text(sept.admin.get("/scars/"))
    assert ("Second wolf" in page, "Brenna" in page, "Foreign" in page) == (True, True, False)
    assert "Second wolf" in text(sept.admin.get("/scars/report/"))
    assert sept.storyteller.get("/scars/").status_code == 403

    eye = BattleScar.objects.get(name="Eye")
    sept.admin.post("/scars/", {"verdict": "approve", "scars": [eye.token, theirs.token]})
    assert not BattleScar.objects.filter(review="approved").exists()
    sept.admin.post("/scars/", {"verdict": "approve", "scars": [eye.token, mine.token]})
    assert BattleScar.objects.filter(review="approved").count() == 2


def test_djangos_admin_shows_the_operator_everything_and_changes_no_play(sept, log):
    operator = Person(sept, User.objects.create_superuser("operator"))
    assert sept.admin.get("/admin/larp/entry/").status_code == 302
    for model in ("chronicle", "member", "character", "scene", "entry", "step", "battlescar"):
        listing = text(operator.get(f"/admin/larp/{model}/"))
        row = re.search(rf'href="(/admin/larp/{model}/\d+/)change/"', listing)[1]
        assert operator.get(f"{row}change/").status_code == 200
        for address in (f"{row}change/", f"{row}delete/", f"/admin/larp/{model}/add/"):
            assert operator.post(address, {"post": "yes"}).status_code == 403


def test_search_finds_whatever_a_row_shows(sept, log):
    judge(sept.admin, BattleScar.objects.get(name="Eye"), "heal", "By a spirit")
    judge(sept.admin, BattleScar.objects.get(name="Ear"), "approve")
    expected = {
        "brenna's PLAYER": ["Eye"],
        "death": ["Death"],
        "major": ["Eye"],
        "rage-heal": ["Eye", "Ear"],
        "before scarbook": ["Old"],
        "quarry ash": ["Ear"],
        "1 mar 2020": ["Old"],
        "approved": ["Ear"],
        "healed": ["Eye"],
        "reported": ["Ear"],
        "death ash": [],
    }
    assert {text: log(q=text) for text in expected} == expected
    assert log(q="ash", sort="date", grade="minor") == ["Old"]
    sept.rage_heal("Ash")
    assert log(q="unnamed") == ["Unnamed scar"]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Émile", "émile"),
        ("Émile", "emile"),
        ("Emile", "ÉMILE"),
        ("E\u0301mile", "émile"),
        ("Bjørn", "BJORN"),
        ("Straße", "strasse"),
        ("Волк", "вОЛК"),
        ("秤愧番赋", "愧番"),
    ],
)
def test_search_ignores_case_and_accents_and_follows_renames(sept, log, written, typed):
    assert log(q=typed) == []
    name(sept, BattleScar.objects.get(name="Old"), "Old", effect=f"Fears {written}")
    edit_columns(sept, "Brenna", player=written)
    edit_columns(sept, "Marta", name=written)
    assert (log(q=typed), log(q="marta")) == (["Death", "Eye", "Old"], [])
    data = b"".join(sept.admin.get(sept.url("scar_csv"), {"q": typed}).streaming_content)
    rows = csv.DictReader(StringIO(data.decode("utf-8-sig"), newline=""))
    assert [row["Name"] for row in rows] == ["", "Eye", "Old"]


def test_a_healed_scars_row_says_so(sept, log):
    judge(sept.admin, BattleScar.objects.get(name="Eye"), "heal", "By a spirit")
    rows = sept.admin.reads("scar_log").split('<tr id="scar-')[1:]
    assert ["Healed" in row for row in rows] == [False, True, False, False]
