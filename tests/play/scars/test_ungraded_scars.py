"""With no chop, a scar is only named."""

import re
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command

from larp.history import house_rules, verify
from larp.models import Entry
from rules.minds_eye.house import BY_THE_BOOK
from rules.minds_eye.upgrades import OLD_HOUSE
from tests.history.nights import end_night, from_paper, recap, report_sheets
from tests.sept import form_of, text, words

OF_GRADES = re.compile(
    r"(?i)\bchop|superficial(?! scars)|\bminor\b|\bmajor\b|by grade|never graded|worst"
)


@pytest.fixture
def book(sept):
    sept.chronicle.store_rules(BY_THE_BOOK)
    return sept


def scarred(sept, name="Ash"):
    sept.storyteller.does("hit", name, lethal=8 - len(sept.marks(name)))
    sept.storyteller.does("rage_heal", name, test="won")
    return sept.find(name).scars.latest("id")


def verdict(sept, scar, verdict):
    scar.refresh_from_db()
    data = {"verdict": verdict, "scars": scar.token, "note": "Agreed"}
    assert sept.admin.post(scar.get_absolute_url(), data).status_code == 302
    scar.refresh_from_db()


def test_it_is_named_from_the_list_with_no_grade_asked(book):
    scar = scarred(book)
    assert (scar.grade, scar.chop, scar.wants_a_name) == ("ungraded", "", True)
    page = book.storyteller.reads("scar", scar.uuid)
    assert 'name="grade"' not in page
    assert page.count('name="pick"') == 11
    data = {"opened": form_of(page)["opened"], "name": "", "pick": "Missing eye"}
    assert book.storyteller.post(scar.get_absolute_url(), data).status_code == 302
    scar.refresh_from_db()
    assert (scar.name, scar.grade) == ("Missing eye", "ungraded")


def test_the_list_is_added_to_with_no_grade_asked(book):
    url = book.url("preset", "scars")
    page = text(book.admin.get(url))
    assert not OF_GRADES.findall(words(page))
    assert book.admin.post(url, form_of(page) | {"name": "Split lip"}).status_code == 302
    assert 'value="Split lip"' in book.storyteller.reads("scar", scarred(book).uuid)


def test_it_is_approved_voided_and_restored_and_raises_no_flag(book):
    scar = scarred(book)
    assert "0 found" in book.admin.reads("scar_log", flag="any")
    assert "Review the one that waits" in book.admin.reads("scar_log")
    verdict(book, scar, "approve")
    assert scar.review == "approved"
    for each in ("void", "restore"):
        verdict(book, scar, each)
    assert (scar.stands, scar.grade, scar.review) == (True, "ungraded", "pending")
    assert not book.find("Ash").describe().prompts
    assert list(verify.faults()) == []


def test_it_goes_with_a_correction_and_keeps_the_rules_of_its_day(book):
    scar = scarred(book)
    blow = book.chronicle.entries.filter(number__lt=scar.entry.number).latest("number")
    book.configure(house={"scar_chops": True})
    voiding = book.admin.corrects("void", entry=blow.uuid, drop="on")
    assert not book.chronicle.scars.standing().exists()
    book.admin.corrects("void", entry=voiding.uuid)
    assert book.chronicle.scars.standing().get().grade == "ungraded"
    assert list(verify.faults()) == []


def test_one_that_was_waived_is_not_left_owed_when_it_is_restored(book):
    book.storyteller.does("hit", "Ash", aggravated=8)
    book.storyteller.does("fall", "Ash")
    book.storyteller.does("end:scar pending", "Ash", anyway="on", reason="A mercy")
    scar = book.chronicle.scars.get()
    verdict(book, scar, "restore")
    verdict(book, scar, "approve")


def test_no_page_speaks_of_chops_or_grades(book):
    scar, ash = scarred(book), book.find("Ash").uuid
    assert "Scar (Rage-Heal)" in recap(book, end_night(book))
    pages = [book.admin.reads(each) for each in ("scar_log", "report", "paper")]
    pages += [book.admin.reads("old_scar"), book.admin.reads("print_sheet", ash)]
    pages += [book.player.reads("own_scar", ash, scar.uuid), str(report_sheets(book))]
    pages += [b"".join(book.admin.get(book.url("scar_csv"))).decode()]
    for page in pages:
        assert not OF_GRADES.findall(words(page))
    assert ["Scar", 1] in report_sheets(book)["In all"]


def test_a_chronicle_that_chops_is_offered_it_only_once_it_has_one(book):
    def offered():
        return ["Ungraded" in book.admin.reads(each) for each in ("scar_log", "old_scar", "paper")]

    book.configure(house={"scar_chops": True})
    assert offered() == [False, False, False]
    book.configure(house={"scar_chops": False})
    scarred(book)
    book.configure(house={"scar_chops": True})
    assert offered() == [True, True, False]


def test_scars_from_when_it_chopped_can_still_be_found_and_rank_above(sept):
    sept.rage_heal(chop="Won")
    sept.chronicle.store_rules(BY_THE_BOOK)
    scarred(sept, "Brenna")
    assert "1 found" in sept.admin.reads("scar_log", grade="superficial")
    rows = sept.admin.reads("scar_log", sort="-grade").partition("<tbody")[2]
    assert rows.index("Superficial") < rows.index("Ungraded")


def test_it_comes_from_paper_by_hand_and_from_an_old_log(wall, book, tmp_path):
    from_paper(book, wall.now, Ash={"ungraded": 1})
    old = {"character": book.find("Ash").uuid, "date": "2020-01-01", "pick": "Broken jaw"}
    book.storyteller.post(book.url("old_scar"), old)
    log = tmp_path / "log.csv"
    rows = "Character,Scar,Grade,Date", "Ash,Major's bite,,2019-01-01", "Ash,Limp,Minor,2019-02-02"
    log.write_text("\n".join(rows))
    call_command("import_characters", str(log), stdout=StringIO())
    assert dict(book.chronicle.scars.values_list("name", "grade")) == {
        "": "ungraded",
        "Broken jaw": "ungraded",
        "Major's bite": "ungraded",
        "Limp": "minor",
    }
    assert list(verify.faults()) == []


def settings(sept, entry):
    found = house_rules.in_force_at(entry, sept.chronicle).settings
    return {each.label: each.value for each in found}, [e.label for e in found if e.departs]


def test_its_story_measures_departures_from_the_rules_that_it_started_from(book):
    book.configure(house={"lupus_traits": 3})
    scar = scarred(book)
    values, departures = settings(book, scar.entry)
    assert departures == ["Traits added in Lupus"]
    assert values["Traits added in Lupus"] == "3"
    assert values["Traits added in Crinos"].startswith("Brawny ×2, Ferocious, Quick")
    assert "That number" not in values
    read = partial(book.admin.reads, "scar", scar.uuid)
    assert "Started from: Laws of the Wild Revised" in read()
    assert not re.search("Vampire|Blood|Celerity|sunlight", read())
    book.create("Prince", {"kind": "vampire"})
    assert "Vampires halve bashing" in read()


def test_a_default_that_was_since_corrected_is_no_departure(sept):
    entry = Entry(house={"v": 2, "data": {**OLD_HOUSE, "hispo_traits": 7, "rage_heals": 2}})
    values, departures = settings(sept, entry)
    assert departures == ["Traits added in Hispo"]
    assert values["Traits added in Glabro"] == "3"
    assert "Equal totals" not in values
