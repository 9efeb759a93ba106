from io import BytesIO

import pytest
from openpyxl import load_workbook

from larp.exchange import roster_export
from larp.history import verify
from larp.play.admin import chronicles
from tests.exchange.importing import heading, submit, upload
from tests.sept import text


def test_the_preview_stores_nothing_and_only_the_chosen_come_in(sept, sept_file):
    before = sept.entries
    preview = upload(sept, sept_file.read_bytes())
    assert "Breed “Suchid” follows the rules for Lupus." in preview
    assert sept.entries == before

    assert "Imported from sept: 2 new." in submit(sept, preview, chosen=[0, 2])
    rook = sept.find('"Rook" Muñoz')
    assert (rook.state.rage, rook.pack, str(rook.player)) == (2, "Night Shift", "Zoë")
    assert sept.find("Renée O’Dell").state.human
    assert sept.chronicle.characters.count() == 5


def test_two_previews_of_one_file_make_no_twins(sept, sept_file):
    first, second = (upload(sept, sept_file.read_bytes()) for _ in range(2))
    submit(sept, first)
    assert "Nothing was imported" in submit(sept, second)
    assert heading(upload(sept, sept_file.read_bytes())) == "4 the same"


def test_a_second_import_changes_sheets_and_leaves_wounds_and_scars(sept):
    scar, before = sept.rage_heal(), sept.entries
    marks = sept.marks("Ash")
    cells = "Name\tRage\nash\t6\n“Brenna”\t4\nNewt\t2\nOdd\tlots"
    preview = text(sept.storyteller.post(sept.url("import_characters"), {"pasted": cells}))
    assert heading(preview) == "1 new, 1 changed, 1 the same, 1 in error"
    assert "Rage: 4 → 6." in preview
    assert "Row 5: Rage is “lots”" in preview

    submit(sept, preview)
    ash = sept.find("Ash")
    assert (ash.state.sheet.rage, ash.state.marks, list(ash.scars.all())) == (6, marks, [scar])
    assert (sept.entries, sept.chronicle.characters.count()) == (before + 1, 4)
    assert list(verify.faults()) == []


def test_a_track_too_short_for_her_wounds_is_an_error(sept):
    sept.storyteller.does("hit", "Ash", lethal=5)
    assert heading(upload(sept, 'name,track\nAsh,"Healthy, Incapacitated"')) == "1 in error"


def test_an_import_that_fails_halfway_leaves_nothing(sept, monkeypatch):
    preview, before = upload(sept, "name,player\nNewt,Sam\nOwl,Kit"), sept.entries
    monkeypatch.setattr("larp.play.transaction.scar_ledger.ScarLedger.save", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        submit(sept, preview)
    assert (sept.entries, sept.chronicle.characters.count()) == (before, 3)
    assert not sept.chronicle.members.filter(name="Sam").exists()


def test_an_old_scar_log_asks_about_its_dates_and_comes_in_once(sept):
    log = "Character;Scar;Grade;Date\nAsh;Torn ear;Minor;03/04/2025\nNobody;Limp;Major;"
    asked = upload(sept, log)
    assert "could be 3 April 2025 or 4 March 2025" in asked
    preview = submit(sept, asked, dates="month-first")
    assert "Row 3: Nobody on the roster has that name." in preview
    submit(sept, preview)
    scar = sept.find("Ash").scars.get()
    assert (scar.name, scar.grade, f"{scar.gained_at:%F}") == ("Torn ear", "minor", "2025-03-04")
    again = submit(sept, upload(sept, log), dates="month-first")
    assert heading(again) == "1 the same, 1 in error"


def test_the_scar_logs_own_csv_adds_nothing(sept):
    sept.rage_heal()
    assert heading(upload(sept, b"".join(sept.admin.get(sept.url("scar_csv"))))) == "1 the same"


@pytest.mark.parametrize("format", roster_export.FORMATS)
@pytest.mark.parametrize("game", ["sept", "table", "classic", "docks"])
def test_the_roster_imports_again_unchanged(request, db, game, format):
    sept = request.getfixturevalue(game)
    for name in ("=1+1", '"Rook", the Red', "007", "'Tis Zoë", "-Minus"):
        sept.create(name, {}, pack="@Night; Shift")
    saved = sept.storyteller.get(sept.url("export_sheet", "roster", format)).content
    assert heading(upload(sept, saved)) == "8 the same"

    as_csv = roster_export.write(sept.chronicle, "roster", "csv")
    teller = sept.chronicle.members.get(role="storyteller").user
    sept.chronicle = chronicles.found(teller, sept.chronicle.system_key, name="Empty").chronicle
    submit(sept, upload(sept, saved))
    assert roster_export.write(sept.chronicle, "roster", "csv") == as_csv
    if format == "csv":
        assert '"\'=1+1"' in saved.decode()
    else:
        cells = [cell for row in load_workbook(BytesIO(saved)).active for cell in row]
        assert [cell.data_type for cell in cells if cell.value in ("=1+1", "007")] == ["s", "s"]


def test_a_broken_file_names_the_cause(sept, sept_file):
    assert "damaged or cut short" in upload(sept, sept_file.read_bytes()[:600])


def test_the_preview_names_each_rating_that_it_assumes(table):
    preview = upload(table, "name,kind,stamina\nHugh,vampire,\nIda,human,4")
    assert "so assumed: Stamina 2, Willpower 3, Blood pool 10." in preview
    assert "so assumed: Willpower 3." in preview


def test_the_preview_says_that_a_scar_with_no_date_is_dated_today(sept):
    preview = upload(sept, "character,scar,grade\nAsh,Torn ear,minor")
    assert "“Torn ear” has no date, so is dated today." in preview
