"""Whatever a form accepts, every export writes and reads back."""

import json
from functools import partial
from io import BytesIO
from itertools import product

import pytest
from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from openpyxl import load_workbook

from larp.exchange import files, foes_file, roster_export
from larp.exchange import travel_files as travel
from larp.exchange.spreadsheets import writing
from larp.forms.foes import BlockForm
from larp.models import Chronicle, Member
from larp.play.scars import scar_edits
from larp.text.fields import ListField
from rules.minds_eye import MINDS_EYE
from tests.exchange import moving
from tests.exchange.importing import heading, imports, upload
from tests.exchange.reading import candidates
from tests.sept import form_of, text
from tests.travel import Host, brings_in, issues
from tests.views.roster_page import edit, form_values

# Each fits the shortest field.
AWKWARD = {
    "controls": "A\x1b\x01\x07\x7f\x9b\uffffz",
    "only a control": "\x1b",
    "only an invisible": "\u200b",
    "unusual letters": "Zoe\u0308 \u200b \u202e🐺\ufeffz",
    "a dash": "-",
    "an error": "#REF!",
    "separators": '="a" ,b;"c" d|“e”\\u0000',
    "escapes": "_x0041_ 'levels': 12345",
}
GAMES = [*product(["sept"], AWKWARD), *product(["table", "classic", "docks"], ["controls"])]


def fill_in(person, url, typed, **given):
    """Types into every box of a page's form that will take it, and gives numbers their highest."""
    page = person.get(url)
    form, usual = page.context["form"], form_values(text(page)) | given
    parts = [form, next(iter(form.attacks.values()))] if isinstance(form, BlockForm) else [form]
    boxes = {box.html_name: box.field for part in parts for box in part if not box.is_hidden}
    data = usual | {
        name: typed if isinstance(field, forms.CharField | ListField) else field.max_value
        for name, field in boxes.items()
        if isinstance(field, forms.CharField | ListField | forms.IntegerField) and name not in given
    }
    if (sent := person.post(url, data)).status_code == 200:
        refused = sent.context["form"].errors.keys() & boxes.keys()
        sent = person.post(url, data | {name: usual.get(name, "") for name in refused})
    assert sent.status_code == 302, sent.context["form"].errors


def fill_every_form(sept, typed):
    admin, system = sept.admin, sept.chronicle.system
    fill_in(admin, sept.url("house_rules"), typed)
    for preset_list in system.presets:
        fill_in(admin, sept.url("preset", preset_list.key), typed)
    fill_in(admin, sept.url("new_character"), typed, npc="on", forms=f"{typed} 4")
    character = sept.chronicle.characters.get(name=typed)
    fill_in(admin, sept.url("new_block"), typed, forms=f"{typed} 4")
    fill_in(admin, sept.url("new_encounter"), typed, npcs=character.uuid, **one_of_each(sept))
    grade = next(iter(system.scars.grades))
    old = {"character": character.uuid, "date": "1900-01-01", "grade": grade}
    fill_in(admin, sept.url("old_scar"), typed, **old)
    sept.chronicle = Chronicle.objects.get(pk=sept.chronicle.pk)


def one_of_each(sept):
    return {f"count-{block.uuid}": 1 for block in sept.chronicle.blocks.all()}


@pytest.mark.parametrize(("game", "sample"), GAMES)
def test_every_export_reads_back_whatever_was_typed(request, db, game, sample):
    sept, typed = request.getfixturevalue(game), AWKWARD[sample]
    # Noon on the first day that a form takes is in the year before, by UTC.
    sept.configure(time_zone="Pacific/Tongatapu")
    fill_every_form(sept, typed)
    host = Host(sept.chronicle.system)
    Member.objects.staff().update(name=typed)

    for format in roster_export.FORMATS:
        saved = sept.admin.get(sept.url("export_sheet", "roster", format)).content
        assert heading(upload(sept, saved)) == "4 the same"
        assert heading(upload(host, saved)) == "4 new"
    assert heading(upload(sept, sept.admin.get(sept.url("scar_csv")).getvalue())) == "1 the same"
    report = sept.admin.get(sept.url("report_file"), {"since": "1900-01-01"}).getvalue()
    assert "Log" in load_workbook(BytesIO(report)).sheetnames

    foes = SimpleUploadedFile("foes.json", foes_file.write(sept.chronicle))
    assert host.admin.post(host.url("foes"), {"file": foes}).status_code == 302
    block = host.chronicle.blocks.get(name=typed)
    assert (block.alias, block.note, typed in block.attacks[0].values()) == (typed, typed, True)

    brings_in(host, issues(sept, typed))
    brings_in(sept, host.sends_home(host.chronicle.stays.get().character.name))

    for each in (sept, host):
        saved = moving.export(each)
        preview = moving.upload(each, saved)
        assert 'name="carried" value="' in preview, preview
        each.storyteller.post(moving.ADDRESS, form_of(preview) | {"name": "Copy"})
        copy = Chronicle.objects.latest("id")
        assert copy.name == "Copy"
        assert foes_file.write(copy) == foes_file.write(each.chronicle)


PIECES = ("a", '"', " ", ",", ";", "'", "=", "-", "n/a", "\n", "\x1b", "_x0041_", "_x005F")


@pytest.mark.parametrize("format", roster_export.FORMATS)
def test_any_text_reads_back_from_its_cell(format):
    texts = sorted({"".join(parts).strip() for parts in product(PIECES, repeat=3)} - {""})
    texts += ['a" ,b', 'a\n"Rook" said', 'a,"b" c']
    rows = [["character", "scar", "description"], *(["Ash", "Limp", each] for each in texts)]
    as_csv = format == "csv"
    saved = "".join(writing.csv_chunks(rows)).encode() if as_csv else writing.workbook({"A": rows})
    read = files.read(BytesIO(saved), "log", MINDS_EYE).rows
    assert [row.scars[0].get("description") for row in read] == texts


ODD_NAMES = ("Robust " * 20 + "x", "12", "Ro\x7fbust", "Qui\u00adck")


@pytest.mark.parametrize("field", ["physical_traits", "track", "known_gifts"])
def test_any_name_that_another_file_put_on_a_sheet_reads_back(sept, field):
    sept.create("Dov", {field: ODD_NAMES})
    for format in roster_export.FORMATS:
        *_, dov, _ = candidates(roster_export.write(sept.chronicle, "roster", format))
        assert (dov.error, dov.state and getattr(dov.state.sheet, field)) == ("", ODD_NAMES)


@pytest.mark.parametrize("field", ["physical_traits", "known_gifts"])
def test_no_list_takes_the_one_letter_that_cannot_be_stored(sept, field):
    assert "Null characters are not allowed" in text(edit(sept, "Ash", **{field: "“A\0b”"})())


def test_a_sheet_as_full_of_gifts_as_a_file_can_make_it_reads_back(sept):
    gifts = tuple(f"{number:03}{'a' * 37}" for number in range(120))
    sept.edit_sheet("Ash", known_gifts=gifts)
    for format in roster_export.FORMATS:
        saved = roster_export.write(sept.chronicle, "roster", format)
        assert heading(upload(sept, saved)) == "3 the same"


def test_a_control_character_in_an_attack_leaves_the_chronicles_own_export_sound(sept):
    attack = {"attack-0-source": "Ho\x1bok", "attack-0-lethal": 2}
    usual = form_values(sept.storyteller.reads("new_block"))
    sept.storyteller.post(sept.url("new_block"), usual | attack | {"name": "Rat"})
    assert sept.chronicle.blocks.get(name="Rat").attacks[0]["source"] == "Ho\x1bok"
    assert "3 characters, 1 scene" in moving.upload(sept, moving.export(sept))


def test_the_longest_papers_and_a_full_list_of_foes_read_back(sept, host):
    prose, when = "狼" * 2000, timezone.now()
    words = {"grade": "minor", "description": prose, "effect": prose}
    for _ in range(100):
        sept.write(
            partial(
                scar_edits.add_by_hand, character=sept.find("Ash").uuid, when=when, columns=words
            )
        )
    assert len(travel.read(issues(sept), host.chronicle).scars) == 100

    sheet = {"known_gifts": [f"{number} {'狼' * 38}" for number in range(60)]}
    for number in range(190):
        sept.chronicle.blocks.create(name=f"Wolf {number}", note=prose, stored_sheet=sheet)
    read = foes_file.read(BytesIO(foes_file.write(sept.chronicle)), host.chronicle)
    assert len(read.blocks) == sept.chronicle.blocks.count()


def test_a_breed_from_grapevine_fits_on_her_papers(sept, host):
    imports(sept, f'<grapevine><fera name="Dov" breed="Suchid, {"and so on " * 9}"/></grapevine>')
    papers = issues(sept, "Dov")
    assert json.loads(papers)["sheet"]["breed_name"].startswith("Suchid, and so on")
    brings_in(host, papers)
