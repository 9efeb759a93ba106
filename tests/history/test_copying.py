"""The report's list of changes, and ticking it off as copied to the master sheets."""

from functools import partial

import pytest
from django.urls import reverse
from django.utils import timezone

from larp.models import Chronicle, Copied, Role
from larp.play.roster import character_edits
from larp.play.scars import scar_edits
from tests.exchange.importing import imports
from tests.exchange.master import gains, with_traits
from tests.exchange.moving import ADDRESS, export, upload
from tests.history.nights import button, report_sheets, tick
from tests.play.scar_pages import judge
from tests.sept import form_of, text, words
from tests.travel import Host, named

EAR = "Torn ear (minor, Rage-Heal)."


@pytest.fixture
def kept(sept):
    """Its master sheets are up to date."""
    tick(sept)
    return sept


@pytest.fixture
def ear(kept):
    """Approved, and copied with its Glory."""
    named(kept, scar := kept.rage_heal(), "Torn ear", glory=2)
    judge(kept.admin, scar, "approve")
    tick(kept)
    return scar


def to_copy(sept, **dates):
    """Each change with its Glory, once the page and the workbook are seen to agree."""
    rows = report_sheets(sept, **dates)["Changes"][1:]
    page = words(sept.admin.reads("report", **dates).partition("Already copied")[0])
    assert ("Nothing to copy" if not rows else f"{len(rows)} change") in page
    for _, _, _, _, what, glory in (row for row in rows if "Joined" not in row[4]):
        tag = f" {'Add' if glory > 0 else 'Take off'} {abs(glory)} Glory" if glory else ""
        assert what + tag in page
    return [(row[4], row[5] or 0) for row in rows]


def test_the_changes_come_first_and_stay_whatever_the_dates(kept):
    kept.edit_sheet("Ash", rage=6)
    for year in (2001, 2090):
        dates = {"since": f"{year}-01-01", "until": f"{year}-12-31"}
        assert to_copy(kept, **dates) == [("Rage: 4 → 6.", 0)]
    page = kept.admin.reads("report")
    assert page.index("Rage: 4 → 6.") < page.index("Characters who came")


def test_one_character_is_ticked_and_the_page_says_by_whom(sept):
    sept.edit_sheet("Ash", rage=6)
    page = tick(sept, "Tick as copied: Ash", who=sept.storyteller)
    assert "Ticked off as copied: Ash." in page
    assert "New on the roster Brenna, Marta" in page
    assert "The Storyteller Ash" in page.partition("Already copied")[2]
    assert {row[6] for row in report_sheets(sept)["Copied"][1:]} == {"The Storyteller"}
    assert "Nothing to copy" in tick(sept, "Tick as copied: new on the roster")


def test_a_scar_is_new_again_at_each_thing_that_the_keeper_must_write(kept):
    def then(*expected):
        assert to_copy(kept) == [expected]
        tick(kept)
        assert to_copy(kept) == []

    scar = kept.rage_heal()
    then("Gained: Unnamed scar (minor, Rage-Heal). Not yet approved.", 0)
    named(kept, scar, "Torn ear", effect="deaf on the left", glory=2)
    then(f"Named: {EAR} Deaf on the left. Not yet approved, so its 2 Glory waits.", 0)
    judge(kept.admin, scar, "approve")
    then(f"Approved: {EAR} Deaf on the left. Worth 2 Glory. Approved.", 2)
    named(kept, scar, "Torn ear", effect="Deaf.", glory=3)
    judge(kept.admin, scar, "approve")
    then(f"Changed: {EAR} Deaf. Worth 3 Glory. Approved.", 1)
    judge(kept.admin, scar, "heal", "A rite")
    then(f"Healed: {EAR}", -3)
    judge(kept.admin, scar, "restore")
    then(f"Restored: {EAR} Deaf. Not yet approved, so its 3 Glory waits.", 0)
    judge(kept.admin, scar, "void", "A slip")
    then(f"Removed: {EAR}", 0)


def test_a_scar_is_removed_by_the_name_and_glory_that_were_copied(kept, ear):
    named(kept, ear, "Split ear", glory=5)
    assert to_copy(kept)[0][0].startswith("Renamed from “Torn ear”: Split ear")
    judge(kept.admin, ear, "void", "A slip")
    assert to_copy(kept) == [(f"Removed: {EAR}", -2)]


def test_undoing_what_gave_a_scar_takes_off_its_glory(kept, ear):
    undo = kept.admin.corrects("void", entry=ear.entry.uuid, drop="on")
    assert to_copy(kept) == [(f"Removed: {EAR}", -2)]
    kept.admin.corrects("void", entry=undo.uuid)
    assert to_copy(kept) == []


def test_what_came_and_went_between_ticks_needs_no_writing(kept):
    judge(kept.admin, kept.rage_heal(), "void", "A slip")
    kept.admin.corrects("void", entry=kept.edit_sheet("Brenna", rage=6).uuid)
    kept.create("Slip")
    kept.admin.corrects("void", entry=kept.chronicle.entries.latest("number").uuid)
    assert to_copy(kept) == []
    judge(kept.admin, kept.rage_heal("Brenna"), "heal", "A rite")
    assert to_copy(kept) == [
        ("Gained and healed: Unnamed scar (minor, Rage-Heal). Nothing to write.", 0)
    ]


def test_an_imported_scar_is_on_the_sheet_already_with_its_glory(kept):
    def reads_in(draft):
        (ash,) = draft.characters([kept.find("Ash").uuid])
        old = scar_edits.from_before(draft, ash, timezone.now(), "import/1")
        scar_edits.save_edit(draft, old, scar_edits.Kind.ADDED, grade="minor", name="Ear", glory=2)

    kept.write(reads_in)
    assert to_copy(kept) == []
    judge(kept.admin, kept.chronicle.scars.get(), "heal", "A rite")
    changes = [(what.partition(":")[0], glory) for what, glory in to_copy(kept)]
    assert changes == [("Healed", -2)]


def test_a_roster_that_came_from_the_keepers_file_is_not_to_be_copied_back(kept):
    imports(kept, "Name,Rage\nDov,3\nEcho,4")
    assert to_copy(kept) == []
    kept.create("Fern")
    kept.edit_sheet("Dov", rage=6)
    assert to_copy(kept) == [("Rage: 3 → 6.", 0), ("Joined the roster.", 0)]


def test_reviewing_an_imported_scar_adds_no_glory_to_the_sheet(kept):
    imports(kept, with_traits('<trait name="Scar: Old bite"/>'))
    tick(kept)
    named(kept, scar := kept.chronicle.scars.get(), "Old bite", glory=2)
    judge(kept.admin, scar, "approve")
    assert to_copy(kept) == []
    named(kept, scar, "Missing eye", glory=2)
    assert [glory for _, glory in to_copy(kept)] == [0]
    tick(kept)
    judge(kept.admin, scar, "heal", "A rite")
    assert [glory for _, glory in to_copy(kept)] == [-2]


def test_a_scar_that_was_added_by_hand_may_be_on_the_sheet_already(kept):
    gains(kept, "Old bite")
    ((what, glory),) = to_copy(kept)
    assert (what.partition(":")[0], glory) == ("Add, unless the sheet has it", 2)


def test_an_undo_or_a_revival_after_a_tick_is_new(kept):
    uuid = kept.find("Ash").uuid
    edit = kept.write(partial(character_edits.edit, uuid=uuid, columns={"pack": "Owls"}, sheet={}))
    kept.storyteller.does("kill", "Marta", reason="Fate")
    kept.storyteller.does("confirm_death", "Marta", sure="on")
    tick(kept)
    kept.admin.corrects("void", entry=edit.uuid)
    kept.storyteller.does("revive", "Marta", reason="A dream")
    assert to_copy(kept) == [("Pack: Owls → empty.", 0), ("No longer dead (Killed by ruling).", 0)]


def test_what_changes_after_the_page_is_drawn_is_not_ticked(kept):
    named(kept, scar := kept.rage_heal(), "Torn ear", glory=2)
    page = kept.admin.reads("report")
    judge(kept.admin, scar, "approve")
    kept.edit_sheet("Brenna", rage=6)
    tick(kept, page=page)
    assert to_copy(kept) == [(f"Approved: {EAR} Worth 2 Glory. Approved.", 2), ("Rage: 4 → 6.", 0)]


def test_ticks_are_taken_back_newest_first(kept, ear):
    before = kept.admin.reads("report")
    kept.edit_sheet("Ash", rage=6)
    tick(kept)
    assert "has a later one" in tick(kept, "Take back: Ash", page=before)
    long_ago = kept.admin.reads("report", since="2001-01-01", until="2001-01-31")
    assert "To copy again: Ash." in tick(kept, "Take back: Ash", page=long_ago)
    assert to_copy(kept) == [("Rage: 4 → 6.", 0)]
    tick(kept, "Take back: Ash")
    assert [glory for _, glory in to_copy(kept)] == [2, 0]
    tick(kept, "Take all back")
    assert len(to_copy(kept)) == 5


def test_a_double_press_ticks_once(sept):
    sent, entries = button(sept.admin.reads("report"), "Tick all as copied"), sept.entries
    for _ in range(2):
        page = text(sept.admin.post(sept.url("report_ticks"), sent, follow=True))
        assert "Ticked off as copied: Ash, Brenna, Marta." in page
    assert (sept.entries, Copied.objects.count()) == (entries + 1, 3)


def test_a_second_keeper_is_told_of_the_firsts_ticks(sept):
    sept.edit_sheet("Ash", rage=6)
    page = sept.admin.reads("report")
    tick(sept, "Tick as copied: Ash", who=sept.storyteller)
    assert "The Storyteller changed the ticks of Ash" in tick(sept, "Tick as copied: Ash", page)
    assert "Brenna, Marta. Not ticked: Ash." in tick(sept, page=page)
    assert Copied.objects.count() == 3


def test_a_tick_does_not_cover_what_was_taken_back_meanwhile(kept, ear):
    kept.edit_sheet("Ash", rage=6)
    page = kept.admin.reads("report")
    tick(kept, "Take back: Ash", who=kept.storyteller)
    assert "Look again" in tick(kept, page=page)
    assert len(to_copy(kept)) == 2


def test_the_joint_report_ticks_in_each_chronicle(sept):
    other = Host(sept.chronicle.system)
    other.chronicle.members.create(user=sept.member.user, name="Both", role=Role.ADMIN)
    other.create("Wren")
    sent = button(text(sept.admin.get(reverse("report"))), "Tick all as copied")
    response = sept.admin.post(reverse("report_ticks") + "?since=2020-01-01", sent, follow=True)
    assert response.redirect_chain == [(reverse("report") + "?since=2020-01-01", 302)]
    assert "Nothing to copy" in text(response)
    assert to_copy(sept) == to_copy(other) == []


def test_ticks_travel_in_the_chronicles_file(kept, ear):
    kept.edit_sheet("Brenna", rage=6)
    tick(kept)
    tick(kept, "Take back: Brenna")
    copied = [row[3:] for row in report_sheets(kept)["Copied"]]
    kept.storyteller.post(ADDRESS, form_of(upload(kept, export(kept))) | {"name": "Moved"})
    kept.chronicle, kept.admin = Chronicle.objects.get(name="Moved"), kept.storyteller
    assert to_copy(kept) == [("Rage: 4 → 6.", 0)]
    assert [row[3:] for row in report_sheets(kept)["Copied"]] == copied


@pytest.mark.parametrize("token", ["x", "{own}:1", "{own}:999999:{ash}", "{own}:1:0", "0:1:{ash}"])
def test_a_bad_token_ticks_nothing(sept, token):
    sent = {"copied": token.format(own=sept.chronicle.pk, ash=sept.find("Ash").pk)}
    assert "out of date" in text(sept.admin.post(sept.url("report_ticks"), sent, follow=True))
    assert not Copied.objects.exists()
