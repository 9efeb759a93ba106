import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.web.conftest import text


def upload(sept, content):
    file = SimpleUploadedFile("sept.gex", content)
    return text(sept.storyteller.post(sept.url("import_characters"), {"file": file}))


def choose(sept, preview, *numbers):
    reading = re.search(r'name="reading" value="([^"]+)"', preview)[1]
    data = {"reading": reading, "chosen": numbers}
    return text(sept.storyteller.post(sept.url("import_characters"), data, follow=True))


def test_the_preview_stores_nothing_and_only_the_chosen_come_in(sept, sept_file):
    before = sept.entries
    preview = upload(sept, sept_file.read_bytes())
    assert "Breed “Suchid” follows the rules for Lupus." in preview
    assert sept.entries == before

    assert "Imported 2 characters." in choose(sept, preview, 0, 2)
    rook = sept.find('"Rook" Muñoz')
    assert (rook.state.rage, rook.pack, str(rook.player)) == (2, "Night Shift", "Zoë")
    assert sept.find("Renée O’Dell").state.human
    assert sept.chronicle.characters.count() == 5


def test_a_second_import_makes_no_twins(sept, sept_file):
    preview = upload(sept, sept_file.read_bytes())
    choose(sept, preview, 0)
    assert "Nobody was imported" in choose(sept, preview, 0)
    assert "Already on the roster." in upload(sept, sept_file.read_bytes())


def test_a_broken_file_names_the_cause(sept, sept_file):
    assert "damaged or cut short" in upload(sept, sept_file.read_bytes()[:600])
