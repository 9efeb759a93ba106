"""Cells as people type them, and their right values."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from larp.text.fields import TallyField
from rules.classic import CLASSIC
from rules.minds_eye import MINDS_EYE
from rules.tabletop import TABLETOP
from tests.exchange.reading import candidates

TRACK = ("Healthy",) * 2 + ("Bruised",) * 3 + ("Wounded",) * 2
DOWN = ("Incapacitated", "Mortally Wounded")
ROBUST = ("Robust", "Robust")


def read(system=MINDS_EYE, **cells):
    rows = ("name", *cells), ("Ash", *cells.values())
    (row,) = candidates("\n".join(map("\t".join, rows)), system)
    return row


@pytest.mark.parametrize(
    ("column", "typed", "value"),
    [
        ("track", "Healthy 2, Bruised 3, Wounded 2", TRACK),
        ("track", "Healthy 2 Bruised 3 Wounded 2", TRACK),
        ("track", "Healthy x2 Bruised X 3 Wounded×2", TRACK),
        ("track", "Healthy: 2 / Bruised: 3 / Wounded: 2", TRACK),
        ("track", "Healthy (2) Bruised (3) Wounded (x2)", TRACK),
        ("track", "Healthy - 2; Bruised = 3; Wounded 2.", TRACK),
        ("track", "2 Healthy 3 Bruised 2 Wounded", TRACK),
        ("track", "2x Healthy, 3 x Bruised, 2 Wounded", TRACK),
        ("track", "Healthy 2 Bruised 3 Wounded 2 Incapacitated Mortally Wounded", TRACK + DOWN),
        ("track", "Incapacitated 1 Mortally Wounded 1", DOWN),
        ("track", "Healthy, Hurt (-1)", ("Healthy", "Hurt (-1)")),
        ("track", "Level 1 1, Level 2 2", ("Level 1", "Level 2", "Level 2")),
        ("track", "“Level 1 armor” 2", ("Level 1 armor",) * 2),
        ("physical_traits", "Robustx2", ROBUST),
        ("physical_traits", "Robust2", ROBUST),
        ("physical_traits", "Robust (2)", ROBUST),
        ("physical_traits", "Robust[2]", ROBUST),
        ("physical_traits", "Robust*2, Quick", (*ROBUST, "Quick")),
        ("physical_traits", "Robust x2 Quick", (*ROBUST, "Quick")),
        ("physical_traits", "Reflex 2, Iron Hard 1", ("Reflex", "Reflex", "Iron Hard")),
        ("rage", "4.0", 4),
        ("rage", "4,0", 4),
        ("rage", "+04", 4),
        ("rage", "４", 4),
    ],
)
def test_a_typed_cell_holds_its_value(column, typed, value):
    row = read(**{column: typed})
    assert (row.error, getattr(row.state.sheet, column)) == ("", value)


@pytest.mark.parametrize(
    "typed", ["Robust 2.5", "Robust 2 Quick Tough 3", "2 Robust 3", "Robust 2-3"]
)
def test_counts_that_are_unclear_are_refused_with_an_example(typed):
    assert "such as “Robust 2, Quick”" in read(physical_traits=typed).error


NAMES = st.text("Hx 12(),;-:/“”", min_size=0, max_size=8).map(lambda s: " ".join(f"A{s}".split()))


@settings(max_examples=300)
@given(st.lists(NAMES | st.just("Healthy Bruised"), min_size=1, max_size=4))
def test_any_stored_names_are_written_so_that_they_read_back(names):
    field = TallyField(most=40, initial=TRACK)
    names = (*names, names[-1])
    assert field.to_python(field.prepare_value(names)) == names


@pytest.mark.parametrize(
    ("system", "shifter", "vampire"),
    [
        (MINDS_EYE, "shifter", "vampire"),
        (TABLETOP, "garou", "vampire"),
        (CLASSIC, "garou", "human"),
    ],
)
def test_kinds_and_breeds_read_as_they_do_from_grapevine(system, shifter, vampire):
    kinds = dict.fromkeys(("Werewolf", "GAROU", "Fera", "Shifter", "Mokolé"), shifter)
    kinds |= dict.fromkeys(("Mortal", "Kinfolk", "Human", "Mage"), "human") | {"Vampire": vampire}
    assert {word: read(system, kind=word).state.sheet.kind for word in kinds} == kinds

    for cells in ({}, {"kind": "Fera"}, {"kind": "Garou"}):
        row = read(system, breed="Suchid", **cells)
        assert (row.state.sheet.kind, row.state.sheet.breed) == (shifter, "lupus")
        assert "Breed “Suchid” follows the rules for Lupus." in row.notes
    assert read(system, kind="Fera", breed="Otter").state.sheet.breed == "lupus"
    assert read(system, breed="Metis (Crinos-born)").state.sheet.breed == "metis"
    assert read(system, kind="Kinfolk", breed="Suchid").state.sheet.kind == "human"
    assert "Kind is “Toaster”" in read(system, kind="Toaster").error


def test_an_animal_breed_keeps_its_name():
    assert read(breed="Suchid").state.sheet.breed_name == "Suchid"
