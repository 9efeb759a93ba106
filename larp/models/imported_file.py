from django.db import models

from larp.models.append_only import AppendOnly
from larp.models.chronicle import Chronicle
from larp.models.document import DocumentField


class ImportedFile(AppendOnly):
    """What a file said that no earlier version of it had, so that the next can tell its news."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="imported_files")
    # It is written before its entry has an id.
    entry_uuid = models.UUIDField()
    name = models.TextField()
    # The same for each version of one file: see Reading.source. Empty if it is not known.
    source = models.TextField(blank=True, default="")
    # {UUID of a character or a scar: {column: value}}. A player is given by UUID, not by name.
    said = DocumentField(default=dict)

    def __str__(self) -> str:
        return self.name
