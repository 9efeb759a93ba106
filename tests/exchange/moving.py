"""A chronicle's file, downloaded and uploaded through the pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.sept import text

ADDRESS = "/chronicles/import/"


def export(sept):
    return b"".join(sept.admin.get(sept.url("export_chronicle")))


def upload(sept, content):
    return text(sept.storyteller.post(ADDRESS, {"file": SimpleUploadedFile("a.json", content)}))
