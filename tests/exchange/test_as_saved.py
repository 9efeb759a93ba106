"""However a file is saved, it brings in the same."""

from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from larp.exchange.found import FileError
from larp.exchange.spreadsheets import writing
from tests.exchange.reading import brought_in, candidates, workbook, zipped

FILES = Path(__file__).parents[1] / "files"
UNICODE = ("utf-8", "utf-8-sig", "utf-16")
WESTERN = ("Renée Muñoz", "Søren Þórsson", "Œil-de-Loup", "Zoë O’Dell", "Martí", "Weiß €")
BEYOND = ("秤愧番赋", "Łucja", "Волчица", "한별", "ذئب", "Ash ✓", "Renée →", "🐺 Fang")
STRICT = {
    b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
    b"schemas.openxmlformats.org/officeDocument/2006/relationships": (
        b"purl.oclc.org/ooxml/officeDocument/relationships"
    ),
}


@st.composite
def saved(draw, headings, cells):
    """Some names, and a file of one row for each."""
    encoding = draw(st.sampled_from((*UNICODE, "cp1252")))
    pool = WESTERN + (BEYOND if encoding in UNICODE else ())
    names = draw(st.lists(st.sampled_from(pool), min_size=1, max_size=3, unique=True))
    case = draw(st.sampled_from((str.lower, str.upper, str.title)))
    separator, quote = draw(st.sampled_from(",;\t|")), draw(st.sampled_from(("", '"')))
    rows = [[*map(case, headings)], *([name, *map(case, cells)] for name in names)]
    lines = [separator.join(quote + cell + quote for cell in row) for row in rows]
    empty = draw(st.sampled_from(([], [""], [separator * len(cells)])))
    lines = draw(st.sampled_from(([], ["Sept of the Café, 2025"]))) + [
        each for line in lines for each in (*empty, line)
    ]
    return names, draw(st.sampled_from(("\n", "\r\n"))).join(lines).encode(encoding)


@settings(max_examples=150)
@given(saved(("name", "breed", "rage"), ("métis", "4")))
def test_a_roster_however_it_is_saved(case):
    names, data = case
    got = [(c.found.name, c.state.sheet.breed, c.state.rage) for c in candidates(data)]
    assert got == [(name, "metis", 4) for name in names]


@settings(max_examples=150)
@given(saved(("character", "scar", "grade", "date"), ("brûlure", "major", "3 april 2025")))
def test_a_scar_log_however_it_is_saved(case):
    names, data = case
    got = [
        (each.found.name, scar.values["name"].lower(), scar.values["grade"], scar.day)
        for each in candidates(data)
        for scar in each.scars
    ]
    assert got == [(name, "brûlure", "major", date(2025, 4, 3)) for name in names]


@pytest.mark.parametrize(
    ("name", "mark"), [("秤愧番赋", ""), ("Renée", "✓"), ("Renée", "→"), ("秤愧番赋", "€")]
)
def test_valid_utf_8_is_never_taken_for_anything_else(name, mark):
    rows = (
        f"{name},homid,4,{mark}\nAsh,metis,3,{mark}\nBo,lupus,2,{mark}\n"
        if mark
        else f"{name},homid,4\n"
    )
    assert candidates(f"name,breed,rage,paid\n{rows}")[0].found.name == name


def test_utf_16_that_is_cut_short_is_refused():
    with pytest.raises(FileError, match="damaged or cut short"):
        candidates("name\nAsh".encode("utf-16")[:-1])


def strict(data):
    archive = ZipFile(BytesIO(data))
    parts = {name: archive.read(name) for name in archive.namelist()}
    for usual, other in STRICT.items():
        parts = {name: part.replace(usual, other) for name, part in parts.items()}
    return zipped(**parts)


LOG = [
    ["Scars of the sept"],
    [],
    ["Character", "Scar", "Grade", "Date", "Glory"],
    ["Renée 秤", "Torn ear ✓", "Minor", date(2025, 4, 3), 2],
]
WORKBOOKS = {
    "xlsx": lambda: workbook(LOG),
    "strict": lambda: strict(workbook(LOG)),
    "xls": (FILES / "scars.xls").read_bytes,
    "ods": (FILES / "scars.ods").read_bytes,
}


@pytest.mark.parametrize("format", WORKBOOKS)
def test_every_kind_of_workbook(format):
    (row,) = candidates(WORKBOOKS[format]())
    (scar,) = row.scars
    assert (row.found.name, row.found.where, scar.day) == ("Renée 秤", "Row 4", date(2025, 4, 3))
    assert scar.values == {"name": "Torn ear ✓", "grade": "minor", "glory": 2}


def test_a_table_away_from_the_corner_keeps_its_row_numbers():
    (row,) = candidates(workbook([[], [], [None, None, "Name", "Rage"], [None, None, "Ash", 4]]))
    assert (row.found.name, row.found.where, row.state.rage) == ("Ash", "Row 4", 4)


@pytest.mark.parametrize("format", ["xls", "ods"])
def test_a_workbook_that_is_cut_short_is_refused(format):
    with pytest.raises(FileError, match="damaged or cut short"):
        candidates(WORKBOOKS[format]()[:1000])


@pytest.mark.parametrize("corner", ["CA1048576", "XFD1048576"])
def test_a_stray_cell_in_a_far_corner_is_refused_and_takes_no_memory_here(corner):
    book, file = Workbook(), BytesIO()
    book.active["A1"], book.active["A2"], book.active[corner] = "Name", "Ash", "x"
    book.save(file)
    with pytest.raises(FileError, match="stray cells"):
        candidates(file.getvalue())


def test_a_nul_in_a_workbook_is_dropped():
    assert candidates(workbook([["Name"], ["A_x0000_sh"]]))[0].found.name == "Ash"


def test_an_export_keeps_what_xml_cannot_hold():
    exported = writing.workbook({"Sheet": [["name"], ["A\uffffs\ufffeh\x07"]]})
    assert [name for name, *_ in brought_in(exported)] == ["A\uffffs\ufffeh\x07"]
