from base64 import urlsafe_b64decode, urlsafe_b64encode
from io import BytesIO
from pathlib import PurePath
from typing import Any

from django import forms

from larp.exchange import files
from larp.exchange.chronicle_file import packing
from larp.exchange.found import LARGEST_FILE, FileError
from larp.exchange.grapevine import updating
from larp.forms.chronicle_import import LARGEST_PACKED
from larp.forms.imports import DAMAGED_PREVIEW, FILE_ERRORS, CarriedField
from larp.models import Chronicle

UPDATED = "-updated"


class MasterFileForm(forms.Form):
    file = forms.FileField(
        label="Grapevine file",
        help_text="A .gv3, .gv2 or .gex that was saved as XML.",
        error_messages=FILE_ERRORS,
    )

    def __init__(self, data: Any, uploads: Any, chronicle: Chronicle) -> None:
        super().__init__(data, uploads if data is not None else None)
        self.chronicle = chronicle

    def clean_file(self) -> None:
        upload = self.cleaned_data["file"]
        try:
            data = files.contents(upload)
            self.update = updating.update(self.chronicle, data)
            if len(packed := packing.packed(BytesIO(data))) > LARGEST_PACKED:
                raise packing.TooLarge(LARGEST_PACKED, " compressed")
        except FileError as error:
            raise forms.ValidationError(str(error)) from error
        self.name = upload.name
        self.carried = CarriedField.pack([self.name, urlsafe_b64encode(packed).decode()])


class CopyForm(forms.Form):
    """The preview carries the file, so that it is neither stored nor chosen twice."""

    carried = CarriedField()
    previewed = forms.CharField(required=False)

    def clean_carried(self) -> None:
        # Other previews sign what they carry in the same way.
        if not isinstance(carried := self.cleaned_data["carried"], list):
            raise forms.ValidationError(DAMAGED_PREVIEW)
        self.name, packed = carried
        self.contents = packing.unpacked(BytesIO(urlsafe_b64decode(packed)), LARGEST_FILE)

    @property
    def name_of_copy(self) -> str:
        path = PurePath(self.name)
        return f"{path.stem.removesuffix(UPDATED)}{UPDATED}{path.suffix}"
