"""A second import changes only what changed in the file, and suggests matches for the rest."""

import csv
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from larp.history import verify
from larp.models import ImportedFile
from larp.play.scars.scar_edits import amend
from tests.exchange.importing import heading, imports, press, submit, undo, upload
from tests.exchange.reading import workbook
from tests.sept import text
from tests.views.roster_page import edit

ROSTER = "name,breed,rage,npc,player\nDov Stone,metis,4,yes,Sam\nEla,lupus,2,no,Kit\n"
LOG = (
    "character,scar,grade,date,description\n"
    "Ash,Torn ear,minor,2025-04-03,A fomor\nAsh,Limp,major,2025-05-06,A fall\n"
)


def scars(sept):
    hers = sept.find("Ash").scars.standing().order_by("id")
    return [(scar.name, scar.grade, f"{scar.gained_at:%F}") for scar in hers]


@pytest.fixture(params=["recorded", "only in the journal"])
def first(request, sept):
    """Imports a file. The first release kept no record of one."""

    def first(content):
        entry = imports(sept, content)
        if request.param != "recorded":
            ImportedFile._base_manager.all().delete()
        return entry

    return first


def test_what_was_changed_here_stands(sept, first):
    first(ROSTER)
    edit(sept, "Dov Stone", name="Rook", npc="", rage="6", player="Lee")()
    again = upload(sept, ROSTER)
    assert heading(again) == "2 the same"
    assert "Called Rook here." in again

    imports(sept, ROSTER.replace("metis", "homid"))
    rook = sept.find("Rook")
    sheet = rook.state.sheet
    assert (sheet.breed, sheet.rage, rook.npc, str(rook.player)) == ("homid", 6, False, "Lee")
    assert heading(upload(sept, ROSTER.replace("metis", "homid"))) == "2 the same"
    imports(sept, ROSTER.replace("metis,4", "homid,5"))
    assert (sept.find("Rook").state.sheet.rage, sept.chronicle.characters.count()) == (5, 5)


def test_a_grapevine_file_leaves_a_new_name_and_a_new_player_character(sept, first, sept_file):
    first(sept_file.read_bytes())
    npc = sept.chronicle.characters.filter(npc=True).first()
    edit(sept, npc.name, name="Promoted", npc="")()
    assert heading(upload(sept, sept_file.read_bytes())) == "4 the same"


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_trip_through_the_exported_roster_undoes_no_change(sept, first, sept_file, format):
    first(sept_file.read_bytes())
    npc = sept.chronicle.characters.filter(npc=True).first()
    edit(sept, npc.name, npc="", player="Lee", willpower="9")()
    edit(sept, '"Rook" Muñoz', player="Kit")()
    saved = sept.storyteller.get(sept.url("export_sheet", "roster", "csv")).content
    changed = saved.decode().replace("Night Shift", "Day Shift")
    rows = csv.reader(StringIO(changed.removeprefix("\ufeff")))
    imports(sept, changed if format == "csv" else workbook(rows))
    assert sept.find('"Rook" Muñoz').pack == "Day Shift"
    assert heading(upload(sept, sept_file.read_bytes())) == "4 the same"


def test_records_with_no_source_are_told_apart_by_their_files_names(sept):
    grapevine = '<grapevine><fera name="Dov" npc="yes"/></grapevine>'
    for name, content in (("sept.gex", grapevine), ("roster.csv", "name,npc\nDov,no")):
        recorded = ImportedFile._base_manager.filter(entry_uuid=imports(sept, content).uuid)
        recorded.update(name=name, source="")
    assert "Stays a player’s character, though the file says NPC." in upload(sept, grapevine)


def test_each_file_is_compared_with_its_own_last_version(sept):
    def rage_after(content):
        imports(sept, content)
        return sept.find("Dov").state.sheet.rage

    grapevine, sheet = '<grapevine><fera name="Dov" rage="{}"/></grapevine>', "name,rage\nDov,{}"
    files = [(grapevine, 4), (sheet, 6), (grapevine, 4), (grapevine, 5), (sheet, 6), (grapevine, 4)]
    assert [rage_after(file.format(rage)) for file, rage in files] == [4, 6, 6, 5, 5, 4]


def test_a_trip_through_the_exported_scar_log_undoes_no_change(sept):
    imports(sept, LOG)
    limp = sept.find("Ash").scars.get(name="Limp")
    sept.write(lambda draft: amend(draft, limp.uuid, {"name": "Bad knee"}))
    saved = sept.admin.get(sept.url("scar_csv")).getvalue()
    imports(sept, saved.replace(b"A fomor", b"Two fomori"))
    assert sept.find("Ash").scars.get(name="Torn ear").description == "Two fomori"
    assert heading(upload(sept, LOG)) == "2 the same"


def test_the_file_can_be_told_to_overwrite(sept):
    imports(sept, ROSTER)
    edit(sept, "Ela", rage="6")()
    kept = upload(sept, ROSTER)
    assert "Rage stays 6; the file has 2." in kept
    submit(sept, press(sept, kept, "Use the file’s values"))
    assert sept.find("Ela").state.sheet.rage == 2


def test_an_exported_roster_and_the_old_file_both_find_her(sept):
    imports(sept, ROSTER)
    edit(sept, "Ela", name="Rook")()
    sept.create("Ela")
    imports(sept, "name,rage\nEla,7\nRook,8")
    assert [sept.find(name).state.sheet.rage for name in ("Ela", "Rook")] == [7, 8]


def test_a_name_changed_in_the_file_is_suggested_and_then_remembered(sept, first):
    first(ROSTER)
    renamed = ROSTER.replace("Dov Stone", "Dov “Rook” Stone")
    offered = upload(sept, renamed)
    assert heading(offered) == "1 new, 1 the same"
    matched = press(sept, offered, "Same as Dov Stone")
    assert heading(matched) == "1 changed, 1 the same"
    assert heading(press(sept, matched, "Not the same")) == "1 new, 1 the same"
    submit(sept, matched)
    assert (sept.find("Dov “Rook” Stone").state.rage, sept.chronicle.characters.count()) == (4, 5)
    assert [heading(upload(sept, each)) for each in (ROSTER, renamed)] == ["2 the same"] * 2


def test_a_former_name_is_suggested_and_does_not_come_back(sept):
    edit(sept, "Marta", name="Mother Wren")()
    submit(sept, press(sept, upload(sept, "name\nMarta"), "Same as Mother Wren"))
    assert sept.find("Mother Wren")
    assert heading(upload(sept, "name\nMarta")) == "1 the same"


def test_an_unticked_change_is_offered_again(sept):
    imports(sept, ROSTER)
    changed = ROSTER.replace(",4,", ",5,").replace(",2,", ",3,")
    imports(sept, changed, chosen=[0])
    assert "Rage: 2 → 3." in upload(sept, changed)


def test_an_undone_import_is_offered_again_until_the_undo_is_undone(sept, first):
    first(ROSTER)
    changed = ROSTER.replace(",4,", ",5,")
    undone = undo(sept, first(changed))
    assert "Rage: 4 → 5." in upload(sept, changed)
    undo(sept, undone)
    edit(sept, "Dov Stone", rage="9")()
    assert heading(upload(sept, changed)) == "2 the same"


def test_an_undone_import_takes_its_scars_back_and_they_never_return_as_twins(sept, first):
    brought = [("Torn ear", "minor", "2025-04-03"), ("Limp", "major", "2025-05-06")]
    entry = first(LOG)
    assert "Limp (Imported): voided." in text(sept.storyteller.send("void", entry=entry.uuid))
    undone = undo(sept, entry)
    assert scars(sept) == []
    assert sept.storyteller.is_refused("undo", entry=entry.uuid) == "already_undone"
    restored = undo(sept, undone)
    assert scars(sept) == brought
    undone = undo(sept, restored)
    assert heading(upload(sept, LOG)) == "2 new"
    imports(sept, LOG)
    assert scars(sept) == brought
    undo(sept, undone)
    assert scars(sept) == brought
    assert list(verify.faults()) == []


def test_undoing_an_import_takes_back_its_changes_to_scars_but_not_later_ones(sept):
    imports(sept, LOG)
    changed = imports(sept, LOG.replace("2025-04-03", "2025-04-13").replace("A fall", "A cliff"))
    limp = sept.find("Ash").scars.get(name="Limp")
    sept.write(lambda draft: amend(draft, limp.uuid, {"description": "A mine shaft"}))
    undo(sept, changed)
    assert scars(sept)[0] == ("Torn ear", "minor", "2025-04-03")
    assert sept.find("Ash").scars.get(name="Limp").description == "A mine shaft"
    assert list(verify.faults()) == []


@pytest.mark.parametrize(
    ("was", "now", "scar"),
    [
        ("Torn ear", "Notched lobe", ("Notched lobe", "minor", "2025-04-03")),
        ("2025-04-03", "2025-04-13", ("Torn ear", "minor", "2025-04-13")),
        ("minor", "superficial", ("Torn ear", "superficial", "2025-04-03")),
    ],
)
def test_a_corrected_row_corrects_its_scar(sept, first, was, now, scar):
    first(LOG)
    corrected = upload(sept, LOG.replace(was, now))
    assert heading(corrected) == "1 changed, 1 the same"
    submit(sept, corrected)
    assert scars(sept) == [scar, ("Limp", "major", "2025-05-06")]
    assert heading(upload(sept, LOG.replace(was, now))) == "2 the same"
    assert list(verify.faults()) == []


def test_a_row_that_was_taken_for_a_correction_can_be_a_second_scar(sept):
    imports(sept, LOG)
    submit(sept, press(sept, upload(sept, LOG.replace("04-03", "06-07")), "Not the same"))
    assert [day for *_, day in scars(sept)] == ["2025-04-03", "2025-05-06", "2025-06-07"]


def test_a_like_scar_in_another_log_is_only_suggested(sept):
    imports(sept, LOG)
    pasted = {"pasted": "character,scar,grade,date\nAsh,Limp,major,2025-08-09"}
    offered = sept.storyteller.post(sept.url("import_characters"), pasted).content.decode()
    assert heading(offered) == "1 new"
    submit(sept, press(sept, offered, "Same as “Limp”"))
    assert scars(sept)[1:] == [("Limp", "major", "2025-08-09")]


def test_a_scar_keeps_what_was_said_of_it_here_and_follows_its_renamed_bearer(sept, first):
    first(LOG)
    limp = sept.find("Ash").scars.get(name="Limp")
    sept.write(lambda draft: amend(draft, limp.uuid, {"name": "Bad knee"}))
    edit(sept, "Ash", name="Rook")()
    imports(sept, LOG.replace("A fall", "A long fall"))
    limp.refresh_from_db()
    assert (limp.name, limp.description) == ("Bad knee", "A long fall")
    assert sept.chronicle.scars.count() == 2


def test_a_misspelt_bearer_is_matched_once_for_all_her_rows(sept):
    log = LOG.replace("Ash", "Ashe")
    submit(sept, press(sept, upload(sept, log), "Same as Ash"))
    assert (len(scars(sept)), heading(upload(sept, log))) == (2, "2 the same")


def test_the_record_holds_no_players_name(sept):
    imports(sept, ROSTER)
    assert "Sam" not in str(ImportedFile.objects.get().said)


EITHER = "Character,Player,Breed,Battle Scar\nAsh,,Metis,Limp\n"


def test_a_file_that_could_be_either_is_asked_about(sept):
    asked = upload(sept, EITHER)
    assert heading(asked) == "A roster, or an old scar log?"
    assert "Breed: homid → metis." in press(sept, asked, "A roster")
    submit(sept, press(sept, asked, "An old"))
    assert [name for name, *_ in scars(sept)] == ["Limp"]


def test_both_questions_are_asked_in_turn(sept):
    asked = upload(sept, "Character,Rage,Scar,Date\nAsh,4,Limp,03/04/2025")
    submit(sept, press(sept, press(sept, asked, "An old"), "Month first"))
    assert scars(sept) == [("Limp", "superficial", "2025-03-04")]


def test_the_shell_has_a_flag_for_each_question(sept, tmp_path):
    def run(content, *flags):
        (file := tmp_path / "sept.csv").write_text(content)
        call_command("import_characters", file, *flags, stdout=(printed := StringIO()))
        return printed.getvalue()

    with pytest.raises(CommandError, match="Add --holds roster or --holds scars"):
        run(EITHER)
    assert "Imported: 1 changed." in run(EITHER, "--holds", "roster")
    assert "May be the same as Brenna." in run("name\nBrena", "--dry-run", "--chronicle=Iron Lake")
    run("name,rage\nBrena,7", "--accept-matches")
    edit(sept, "Brena", rage="9")()
    assert "Imported: 1 the same." in run("name,rage\nBrena,7")
    run("name,rage\nBrena,7", "--overwrite-edits")
    assert (sept.find("Brena").state.sheet.rage, sept.chronicle.characters.count()) == (7, 3)


def test_the_preview_warns_of_namesakes(sept):
    sept.create("Ash", player="Sam")
    warning = "2 characters on the roster are called Ash. This is the one played by Ash’s player."
    assert warning in upload(sept, "name,rage\nAsh,5")
