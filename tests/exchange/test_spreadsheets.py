from datetime import date, datetime
from io import BytesIO

import pytest

from larp.exchange import dates, files
from larp.exchange.found import MOST_ROWS, FileError
from larp.exchange.spreadsheets.workbooks import OLD_OFFICE
from rules.hit_points import HIT_POINTS
from rules.minds_eye import MINDS_EYE
from tests.exchange.reading import brought_in, candidates, workbook, zipped

CLEAN = "name,breed,rage,player\nRenée Muñoz,metis,4,Zoë\nMarta,,,\n"


def test_a_row_with_a_breed_is_a_garou_and_one_with_only_a_name_is_human():
    renee, marta = candidates(CLEAN)
    sheet = renee.state.sheet
    assert (sheet.kind, sheet.breed, sheet.rage) == ("shifter", "metis", 4)
    assert (renee.columns, marta.state.human) == ({"player": "Zoë"}, True)


HEADINGS, RENEE = ["Name", "Breed", "Rage", "Player"], ["Renée Muñoz", "Metis", 4.0, "Zoë"]
AS_SAVED = {
    "semicolons": CLEAN.replace(",", ";").replace("4", "4,0"),
    "tabs": CLEAN.replace(",", "\t"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Sept roster, autumn\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "case and spaces": " NAME , Breed,RAGE ,Player Name\n Renée  Muñoz , METIS ,4.0, Zoë\nMarta",
    "quoted": CLEAN.replace("Renée Muñoz,", '"Renée Muñoz" ,'),
    "totals": CLEAN + "Total,,4,\n",
    "from a chat": f"```\n{CLEAN}```",
    "dashes": CLEAN.replace("Marta,,,", "Marta,-,n/a,"),
    "workbook": workbook([["Notes"]], [["Roster"], [], HEADINGS, RENEE, [], ["Marta"]]),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_same_as_a_clean_one(way):
    assert brought_in(AS_SAVED[way]) == brought_in(CLEAN)


def test_a_nickname_in_quotes_needs_no_escaping():
    assert candidates('name,rage\n"Rook" Muñoz,4\n')[0].found.name == '"Rook" Muñoz'


def test_each_system_has_its_own_columns():
    assert candidates("Name,HP\nDock hand,7", HIT_POINTS)[0].state.hp == 7
    reading = files.read(BytesIO(b"Name,HP,Hair\nDock hand,7,red"), "file", MINDS_EYE)
    assert reading.notes == ("Unknown columns, left out: HP, Hair.",)


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("Ash,metis,4.5", "Row 3: Rage is “4.5”, not a whole number"),
        ("Ash,poodle,4", "Row 3: Breed is “poodle”. Use one of: homid, metis, lupus."),
        (",metis,4", "Row 3: It has no name."),
        ("Ash, the Red,metis,4", "Row 3: It has more cells than there are headings."),
        ("BRENNA", "Row 3: Row 2 has the same name."),
    ],
)
def test_an_error_gives_its_row_and_cause(row, error):
    good, bad = candidates(f"name,breed,rage\nBrenna\n{row}")
    assert (good.applies, bad.applies) == (True, False)
    assert bad.error.startswith(error)


BROKEN = {
    "No row has a “Name” heading": lambda: "Ash,metis,4",
    "nothing under the headings": lambda: "name,rage\n",
    "Two columns both give name": lambda: "name,character name\nA,B",
    "quotation mark that is not closed": lambda: 'name\nAsh\n"Bren',
    "damaged or cut short": lambda: AS_SAVED["workbook"][:-200],
    "not a spreadsheet": lambda: zipped(**{"word/document.xml": ""}),
    "protected by a password": lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "unpacks to over the limit": lambda: zipped(**{"xl/workbook.xml": b" " * (31 << 20)}),
    "over the limit of 20,000": lambda: workbook([["Name"]] + [["Ash"]] * (MOST_ROWS + 1)),
    "limit of 20,000 rows": lambda: "name\n" + "Ash\n" * (MOST_ROWS + 1),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(cause):
    with pytest.raises(FileError, match=cause):
        candidates(BROKEN[cause]())


def days(*written, **options):
    log = workbook([["Character", "Scar", "Date"], *(["Ash", "Limp", each] for each in written)])
    return [each.error or each.scars[0].day for each in candidates(log, **options)]


@pytest.mark.parametrize(
    "written",
    ["2025-04-03", "3 April 2025", "Apr 3, 2025", "45750", datetime.fromisoformat("2025-04-03")],
)
def test_a_date_that_reads_one_way(written):
    assert days(written) == [date(2025, 4, 3)]


def test_a_date_that_reads_two_ways_is_asked_about_unless_another_settles_it():
    with pytest.raises(dates.Ambiguous, match=r"Row 2: .* 3 April 2025 or 4 March 2025"):
        days("03/04/2025")
    assert days("03/04/2025", dates="month-first") == [date(2025, 3, 4)]
    assert days("03/04/2025", "25/12/2024") == [date(2025, 4, 3), date(2024, 12, 25)]
    assert days("03/04/2025", "12/25/2024") == [date(2025, 3, 4), date(2024, 12, 25)]
    assert days("3 April")[0].startswith("Row 2: The date “3 April” needs its year.")


@pytest.mark.parametrize(
    ("cells", "holds"),
    [
        ("Name,Scar\nAsh,Limp", "scars"),
        ("Character,Name,Grade\nAsh", "scars"),
        ("Character,Player,Pack,Battle Scar,Date\nAsh", "scars"),
        ("Character,Date\nAsh", "roster"),
        ("Character,Breed,Rage,Battle Scar,Notes,Date\nAsh", "roster"),
        ("Character,Player,Battle Scar\nAsh,Sam,Limp", "either"),
        ("Character,Rage,Battle Scar,Notes\nAsh", "either"),
        ("Character,Battle Scar\nAsh,Limp\nBrenna,", "either"),
    ],
)
def test_a_scar_log_is_told_from_a_roster_unless_it_could_be_either(cells, holds):
    reading = files.read_text(cells, "file", MINDS_EYE)
    found = "either" if reading.or_scar_log else "scars" if reading.is_scar_log else "roster"
    assert (reading.rows[0].name, found) == ("Ash", holds)
