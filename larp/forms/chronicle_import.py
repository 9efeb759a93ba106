from typing import Any
from uuid import UUID

from django import forms

from larp.exchange.chronicle_file import parsing
from larp.exchange.found import LARGEST_FILE, FileError
from larp.forms.chronicles import unused_name
from larp.forms.imports import FILE_ERRORS, CarriedField
from larp.models import User
from larp.typed import Line


class ChronicleUploadForm(forms.Form):
    file = forms.FileField(label="Exported chronicle", label_suffix="", error_messages=FILE_ERRORS)

    def clean_file(self) -> parsing.Document:
        upload = self.cleaned_data["file"]
        try:
            if upload.size > LARGEST_FILE:
                raise FileError("That is over 20 MB. Use “scarbook import_chronicle” instead.")
            return parsing.parse(upload.read())
        except FileError as error:
            raise forms.ValidationError(str(error)) from error


class ChronicleChoiceForm(forms.Form):
    document = CarriedField()
    name = Line(label_suffix="", max_length=80)
    admin = forms.UUIDField(label="You are", label_suffix="", required=False)

    def __init__(self, data: Any, user: User, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.user = user

    def offer(self, admins: list[tuple[UUID, str]]) -> None:
        choices = [*admins, ("", "Someone new to it")]
        self.fields["admin"].widget = forms.Select(choices=choices)

    def clean_name(self) -> str:
        return unused_name(self.user, self.cleaned_data["name"])
