"""Gnosis, counts of traits and known Gifts: from files, into files, and on a second import."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from larp.exchange import name_lists, roster_export
from larp.history import verify
from larp.models import ImportedFile
from larp.play.admin import chronicles
from larp.text.fields import TallyField
from rules.core.fields import Names
from rules.minds_eye import MINDS_EYE, House
from tests.exchange.importing import heading, imports, press, submit, undo, upload
from tests.exchange.reading import candidates, workbook

PHYSICAL = '<traitlist name="Physical"><trait name="Robust" val="2"/><trait name="Quick"/>'


def grapevine(*gifts, gnosis='gnosis="4" tempgnosis="1"'):
    listed = "".join(f'<trait name="{name}" val="3" note="basic"/>' for name in gifts)
    return (
        f'<grapevine><werewolf name="Dov" rage="3" {gnosis}>{PHYSICAL}</traitlist>'
        f'<traitlist name="Gifts">{listed}</traitlist></werewolf></grapevine>'
    )


DOV = grapevine("Theurge: Mother's Touch", "Ahroun: Razor Claws")
HIS_GIFTS = ("Mother's Touch", "Razor Claws")


def sheet_of(data):
    (one,) = candidates(data)
    assert not one.error
    return one.state.sheet


def test_grapevine_gives_gnosis_and_gifts_in_its_order_whatever_they_cost():
    (dov,) = candidates(DOV)
    sheet = dov.state.sheet
    assert (sheet.gnosis, dov.state.gnosis_spent, sheet.known_gifts) == (4, 3, HIS_GIFTS)


@pytest.mark.parametrize(
    ("written", "known"),
    [
        (["Lupus:Leap", "Silence", "Bastet: Homid: Sly Smile"], ("Leap", "Silence", "Sly Smile")),
        (["Metis: Sense Wyrm", "Calm", "Theurge: sense wyrm"], ("Sense Wyrm", "Calm")),
        (["Ragabash: Catch 22", "Run, Rabbit"], ("Catch 22", "Run, Rabbit")),
        (["Calm:", ""], ("Calm",)),
        ([], None),
    ],
)
def test_a_gift_is_known_once_and_without_its_source(written, known):
    assert sheet_of(grapevine(*written)).known_gifts == known


def test_a_gift_that_no_sheet_could_hold_is_mended_and_the_preview_says_so():
    (dov,) = candidates(grapevine(f"Homid: {'a' * 81}", "Ahroun: 12", "b" * 80))
    known = dov.state.sheet.known_gifts
    assert known == (f"{'a' * 79}…", "b" * 80)
    assert f"The Gift’s name is cut to “{'a' * 79}…”." in dov.notes
    assert "The Gift “12” is left out, not being a name." in dov.notes
    on_the_form = TallyField(most=120)
    assert on_the_form.to_python(on_the_form.prepare_value(known)) == known


def test_too_many_gifts_are_an_error_for_that_character():
    (dov,) = candidates(grapevine(*(f"Gift {number}" for number in range(1001))))
    assert "number of Gifts" in dov.error


@pytest.mark.parametrize(
    ("cell", "known"),
    [
        ("Theurge: Mother's Touch, Ahroun: Razor Claws", HIS_GIFTS),
        ("Mother's Touch (basic);Razor Claws (Int.);", HIS_GIFTS),
        ("Mother's Touch\r\nRazor  Claws\nrazor claws", HIS_GIFTS),
        ("Catch 22, 1000 Voices", ("Catch 22", "1000 Voices")),
        ("“Run, Rabbit”, “Rite: Calm”", ("Run, Rabbit", "Rite: Calm")),
        ("Element (air, fire), Calm", ("Element (air, fire)", "Calm")),
        ("n/a", None),
    ],
)
def test_a_cell_of_gifts_has_names_and_no_counts(cell, known):
    assert sheet_of(f'Name,Rage,Gifts\nDov,3,"{cell}"').known_gifts == known


NAMES = st.text("ab 12,;:()“”'=\"", min_size=1, max_size=12).filter(lambda name: "a" in name)
LISTS = [field for field in MINDS_EYE.sheets.fields(House()) if isinstance(field, Names)]


@pytest.mark.parametrize("field", LISTS, ids=lambda field: field.name)
@given(data=st.data())
def test_any_names_read_back_from_their_cell(field, data):
    names = data.draw(st.lists(NAMES, min_size=1, max_size=4, unique_by=field.match))
    assert name_lists.from_cell(name_lists.as_cell(names, field), field) == tuple(names)


@pytest.mark.parametrize(
    ("headings", "cells", "named", "total"),
    [
        ("Physical", "7", None, 7),
        ("Physical traits", " 7.0", None, 7),
        ("Trait count", "7", None, 7),
        ("Physical", "Quick x2", ("Quick", "Quick"), 2),
        ("Physical,Stamina traits", "7,Robust 2", ("Robust", "Robust"), 7),
        ("physical_traits,trait_count", "7,", None, 7),
    ],
)
def test_traits_are_named_or_counted(headings, cells, named, total):
    sheet = sheet_of(f"Name,Rage,{headings}\nDov,3,{cells}")
    assert (sheet.physical_traits, len(sheet.traits)) == (named, total)


def test_one_column_of_a_workbook_may_count_for_one_and_name_for_another():
    rows = [["Name", "Gnosis", "Physical"], ["Dov", 4, 7], ["Ela", None, "Quick"]]
    dov, ela = (each.state.sheet for each in candidates(workbook(rows)))
    assert (dov.gnosis, dov.trait_count) == (4, 7)
    assert (ela.gnosis, ela.trait_count, ela.physical_traits) == (None, None, ("Quick",))


@pytest.mark.parametrize(
    ("headings", "cells", "cause"),
    [
        ("Physical", "201", "“201”, not a whole number from 0 to 200"),
        ("Physical traits", "-2", "“-2”, not a whole number from 0 to 200"),
        ("Trait count", "lots", "“lots”, not a whole number"),
        # Three Stamina traits are not three traits in all.
        ("Stamina traits", "3", "“3” needs a name"),
        ("Physical traits,Trait count", "7,8", "Physical traits is “7”, but Trait count is “8”"),
        ("Gnosis", "much", "Gnosis is “much”"),
        ("Gifts", "3", "Gifts has “3”, which is not a name"),
        ("Gifts", "Calm " * 17, "longer than 80 letters"),
    ],
)
def test_a_bad_cell_names_its_cause(headings, cells, cause):
    (dov,) = candidates(f"Name,{headings}\nDov,{cells}")
    assert cause in dov.error


@pytest.mark.parametrize("format", roster_export.FORMATS)
def test_they_go_out_in_the_roster_and_come_in_again(sept, format):
    gifts = ("=Calm", "Run, Rabbit", "Catch 22", "Rite: Silence", "Luna’s Armor")
    sept.create("Dov", {"gnosis": 0, "trait_count": 9, "known_gifts": gifts})
    sept.create("Ela", {"gnosis": 6, "trait_count": 5, "physical_traits": ("Robust",)})
    before = [sept.find(name).state.sheet for name in ("Dov", "Ela")]
    saved = roster_export.write(sept.chronicle, "roster", format)
    assert heading(upload(sept, saved)) == "5 the same"

    teller = sept.chronicle.members.get(role="storyteller").user
    sept.chronicle = chronicles.found(teller, "minds_eye", name="Empty").chronicle
    imports(sept, saved)
    assert [sept.find(name).state.sheet for name in ("Dov", "Ela")] == before


@pytest.fixture(params=["recorded", "only in the journal"])
def dov(request, sept):
    """As an import left him that read neither Gnosis nor Gifts."""
    imports(sept, 'name,rage,willpower,npc,physical\nDov,3,0,no,"Robust 2, Quick"')
    if request.param != "recorded":
        ImportedFile.objects.all()._raw_delete("default")
    return lambda: sept.find("Dov").state


def test_a_second_import_fills_them_in_once_and_can_be_undone(sept, dov):
    sept.storyteller.does("add", characters=[sept.find("Dov").uuid])
    sept.storyteller.does("hit", "Dov", bashing=2)
    preview, before = upload(sept, DOV), sept.entries
    assert "Gnosis: empty → 4. Gifts: empty → Mother's Touch, Razor Claws." in preview
    submit(sept, preview)
    submit(sept, preview)
    assert (dov().sheet.gnosis, dov().sheet.known_gifts, dov().marks) == (4, HIS_GIFTS, "BB")
    assert sept.entries == before + 1
    assert "Razor Claws" in sept.storyteller.reads("journal")
    assert heading(upload(sept, DOV)) == "1 the same"
    assert list(verify.faults()) == []

    undo(sept, sept.chronicle.entries.latest("number"))
    assert (dov().sheet.gnosis, dov().sheet.known_gifts) == (None, None)


def test_what_was_typed_meanwhile_stays_unless_the_files_values_are_asked_for(sept, dov):
    sept.edit_sheet("Dov", gnosis=6)
    preview = upload(sept, DOV)
    assert "Gnosis stays 6; the file has 4." in preview
    submit(sept, preview)
    assert (dov().sheet.gnosis, dov().sheet.known_gifts) == (6, HIS_GIFTS)

    again = upload(sept, DOV)
    assert heading(again) == "1 the same"
    submit(sept, press(sept, again, "Use the file’s values"))
    assert dov().sheet.gnosis == 4


def test_typed_gifts_stay_too(sept, dov):
    sept.edit_sheet("Dov", known_gifts=("Calm",))
    imports(sept, DOV)
    assert (dov().sheet.gnosis, dov().sheet.known_gifts) == (4, ("Calm",))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (DOV, [4, 3, list(HIS_GIFTS)]),
        (grapevine(gnosis=""), [0, 3, []]),
        ('<grapevine><mortal name="Marta"/></grapevine>', [0, 0, []]),
        ("Name;Gnosis;Physical;Gifts\nDov;4;7;Lupus: Leap", [4, 7, ["Leap"]]),
        ("Name;Physical\nDov;Quick 2, Tough", [0, 3, []]),
        ("Name;Gnosis\nDov;much", [0, 0, []]),
    ],
)
def test_the_shell_prints_them_as_json(db, tmp_path, content, expected):
    (file := tmp_path / "file").write_text(content)
    out = StringIO()
    call_command("import_characters", file, dry_run=True, json=True, stdout=out, stderr=StringIO())
    (row,) = json.loads(out.getvalue())
    assert [row["gnosis"], row["physical"], row["gifts"]] == expected
