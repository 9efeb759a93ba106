"""All but what is written in stays byte for byte."""

import codecs

import pytest
from defusedxml import ElementTree

from tests.exchange.master import FILE, NO_FEATURES, dies, gains, trait, updated, with_traits
from tests.exchange.reading import candidates
from tests.play.scar_pages import judge

ENCODINGS = [
    (b"", "utf-8", "é"),
    (b"", "utf-8", "한"),
    (codecs.BOM_UTF8, "utf-8", "é"),
    (b"", "cp1252", "é…"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "é🐺"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "é🐺"),
]


def saved(file, bom, encoding, letters, line_end):
    return bom + file.replace("+1", letters).replace("\n", line_end).encode(encoding)


def test_each_encoding_and_line_end_is_kept(sept):
    ways = [(*each, line_end) for each in ENCODINGS for line_end in ("\n", "\r\n")]
    for way in ways:
        assert updated(sept, saved(FILE, *way)) == (saved(FILE, *way), {})
    scar = gains(sept, "Œil crevé")
    for way in ways:
        expected = with_traits(trait(scar, "Œil crevé"), glory=3)
        assert updated(sept, saved(FILE, *way))[0] == saved(expected, *way), way


@pytest.mark.parametrize(
    ("name", "written", "read"),
    [
        ("""<"A" & B's>""", "&lt;&quot;A&quot; &amp; B's&gt;", """<"A" & B's>"""),
        ("Zoë’s Œil", "Zoe's Oeil", "Zoe's Oeil"),
        ("Torn\x0b\x01ear\uffff", "Torn ear", "Torn ear"),
        ("Я 🐺", "&#1071; &#128058;", "Я 🐺"),
        ("Fetish", "Fetish", "Fetish"),
    ],
)
def test_any_name_leaves_an_ascii_file_ascii_and_well_formed(sept, name, written, read):
    scar = gains(sept, name)
    copy, told = updated(sept)
    assert copy == with_traits(trait(scar, written), glory=3)
    assert ("shows them as numbers" in told.get("BY_HAND", "")) == ("&#" in written)
    assert ElementTree.fromstring(copy.replace(' aura="+1"', "")) is not None
    assert [each.values["name"] for each in candidates(copy)[1].scars] == [read]
    saved_by_grapevine = copy.replace("&#", "&amp;#")
    assert updated(sept, saved_by_grapevine) == (saved_by_grapevine, {})


def test_windows_1252_keeps_the_letters_that_it_has(sept):
    gains(sept, "Łuk’s é")
    copy, told = updated(sept, FILE.replace("Cold", "Café").encode("cp1252"))
    assert "The file spells it “Luk’s é”." in told["WRITTEN"]
    assert "Scar: Luk’s é".encode("cp1252") in copy


def test_temporary_glory_keeps_its_form(sept):
    scar = gains(sept)
    for was, now in (("0", "2"), ("1.5", "3.5"), ("8,25", "10,25"), (".5", "2.5"), ("", "2")):
        file = FILE.replace('tempglory="1"', f'tempglory="{was}"')
        assert updated(sept, file)[0] == with_traits(trait(scar), glory=now)
    assert 'status="Active" tempglory="2">' in updated(sept, FILE.replace(' tempglory="1"', ""))[0]
    for file in (FILE.replace('glory="1"', 'glory="lots"'), FILE.replace('n="3"', 'n="2.39"')):
        copy, told = updated(sept, file)
        assert copy == with_traits(trait(scar), file=file)
        assert "Add 2 temporary Glory" in told["BY_HAND"]


def test_new_lines_follow_the_files_own_layout(sept):
    scar = gains(sept)
    expected = with_traits(trait(scar), glory=3)
    for restyle in (
        lambda file: file.replace("  ", "\t"),
        lambda file: file.replace("  ", ""),
        lambda file: file.replace("  ", "").replace("\n", ""),
        lambda file: file.replace(' aura="+1"', "").replace('"', "'"),
        lambda file: file.replace("\n", "\r"),
        lambda file: f"\n {file}\n",
    ):
        assert updated(sept, restyle(FILE))[0] == restyle(expected)
    assert updated(sept, with_traits())[0] == expected
    empty = FILE.replace(NO_FEATURES, f"{NO_FEATURES[:-2]}></traitlist>")
    assert updated(sept, empty)[0] == expected


def test_a_sorted_list_stays_sorted_and_its_size_follows(sept):
    def file(*traits, glory, abc="yes"):
        sized = f'abc="{abc}" size="{len(traits)}"'
        return with_traits(*traits, glory=glory).replace('abc="yes"', sized)

    metis, tattoo = '<trait name="Metis: Horns" note="a > b"></trait>', '<trait name="Tattoo"/>'
    eye, jaw = gains(sept), gains(sept, "Broken jaw")
    both = trait(jaw, "Broken jaw"), trait(eye)
    copy, _ = updated(sept, file(metis, tattoo, glory=1))
    assert copy == file(metis, *both, tattoo, glory=5)
    unsorted, _ = updated(sept, file(tattoo, metis, glory=1, abc="no"))
    assert unsorted == file(tattoo, metis, *reversed(both), glory=5, abc="no")

    judge(sept.admin, eye, "void", "A mistake")
    judge(sept.admin, jaw, "heal", "A rite")
    lung = gains(sept, "Collapsed lung")
    assert updated(sept, copy)[0] == file(metis, trait(lung, "Collapsed lung"), tattoo, glory=7)


def test_a_death_sets_or_adds_the_status(sept):
    dies(sept, "Ash")
    dies(sept, "Marta")
    expected = FILE.replace("Active", "Dead").replace('"3"/>', '"3" status="Dead"/>')
    assert updated(sept)[0] == expected
    deceased = expected.replace("Dead", "deceased")
    assert updated(sept, deceased) == (deceased, {})
    assert 'status="Dead" npc="yes">' in updated(sept, FILE.replace("Active", "NPC"))[0]
