"""Importing characters through the page."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.sept import form_of, text


def upload(sept, content):
    file = SimpleUploadedFile("sept", content.encode() if isinstance(content, str) else content)
    return text(sept.storyteller.post(sept.url("import_characters"), {"file": file}))


def submit(sept, page, **changes):
    data = form_of(page) | changes
    return text(sept.storyteller.post(sept.url("import_characters"), data, follow=True))


def heading(page):
    return re.search("<h1>(.*)</h1>", page)[1]


def imports(sept, content, **changes):
    submit(sept, upload(sept, content), **changes)
    return sept.chronicle.entries.latest("number")


def press(sept, page, label):
    found = re.search(rf'<button [^>]*name="(\w+)" value="([^"]*)"[^>]*>{label}', page)
    assert found, page
    return submit(sept, page, **{found[1]: found[2]})


def undo(sept, entry):
    sept.storyteller.does("undo", entry=entry.uuid)
    return sept.chronicle.entries.latest("number")
