from typing import Any

import msgspec
from django import forms
from django.core import signing

from larp.exchange import grapevine
from larp.exchange.found import FileError, Found, Reading
from larp.forms.keyed import KeyedForm

SALT = "import"


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Grapevine file",
        label_suffix="",
        help_text="An exchange (.gex) or game (.gv3) file, saved as XML.",
        error_messages={"required": "Choose a file first.", "empty": "That file is empty."},
    )

    def clean_file(self) -> Reading:
        upload = self.cleaned_data["file"]
        try:
            return grapevine.read(upload, upload.name)
        except FileError as error:
            raise forms.ValidationError(str(error)) from error


class ChoiceForm(KeyedForm):
    """The preview carries what was read, signed, so that nothing is stored until it is chosen."""

    reading = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def about(cls, reading: Reading) -> "ChoiceForm":
        signed = signing.dumps(msgspec.to_builtins(reading), salt=SALT, compress=True)
        return cls(initial={"reading": signed})

    def clean_reading(self) -> Reading:
        try:
            return msgspec.convert(signing.loads(self.cleaned_data["reading"], salt=SALT), Reading)
        except signing.BadSignature as error:
            raise forms.ValidationError(
                "That preview is damaged. Upload the file again."
            ) from error

    def chosen(self) -> list[Found]:
        data: Any = self.data
        ticked = set(data.getlist("chosen"))
        found = self.cleaned_data["reading"].characters
        return [each for number, each in enumerate(found) if str(number) in ticked]
