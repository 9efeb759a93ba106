from collections.abc import Iterable
from functools import partial
from typing import Any

import msgspec
from django import forms
from django.core import signing

from larp.exchange import dates, files, importing
from larp.exchange.choices import CONTENTS, Choices
from larp.exchange.found import PASTED, FileError, Reading
from larp.forms.keyed import KeyedForm
from larp.models import Character, Chronicle
from larp.play.roster import character_edits
from larp.play.transaction.execute import Operation
from larp.text.fields import UUIDListField
from larp.text.names import by_name

SALT = "import"
DAMAGED_PREVIEW = "That preview is damaged. Upload the file again."
FILE_ERRORS = {"required": "Choose a file first.", "empty": "That file is empty."}


class CarriedField(forms.CharField):
    """A preview carries what was read, signed, so that nothing is stored until it is accepted."""

    widget = forms.HiddenInput

    @staticmethod
    def pack(value: object) -> str:
        return signing.dumps(msgspec.to_builtins(value), salt=SALT, compress=True)

    def clean(self, value: Any) -> Any:
        try:
            return signing.loads(value or "", salt=SALT)
        except signing.BadSignature as error:
            raise forms.ValidationError(DAMAGED_PREVIEW) from error


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Grapevine file or spreadsheet",
        required=False,
        help_text="Grapevine’s .gex, .gv3 or .gv2; or .xlsx, .xls, .ods, .csv or .tsv.",
        error_messages=FILE_ERRORS,
    )
    pasted = forms.CharField(
        label="Or paste cells, with their headings",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
    )

    def __init__(self, data: Any, uploads: Any, chronicle: Chronicle) -> None:
        super().__init__(data, uploads if data is not None else None)
        self.system = chronicle.system

    def clean(self) -> None:
        if self.errors:
            return
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        try:
            if upload:
                self.reading = files.read(upload, upload.name, self.system)
            elif pasted.strip():
                self.reading = files.read_text(pasted, PASTED, self.system)
            else:
                raise FileError("Choose a file, or paste some cells.")
        except FileError as error:
            self.add_error("pasted" if pasted.strip() and not upload else "file", str(error))


class ChoiceForm(KeyedForm):
    reading = CarriedField()
    dates = forms.ChoiceField(
        choices=list(dates.ORDERS.items()), required=False, widget=forms.HiddenInput
    )
    holds = forms.ChoiceField(
        choices=list(CONTENTS.items()), required=False, widget=forms.HiddenInput
    )
    # Such as "3=UUID 4.0=", for Choices.matches.
    matches = forms.CharField(required=False, widget=forms.HiddenInput)
    overwrite = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        """A button that changes the preview is folded into the fields that the next one carries."""
        pressed = {"match", "use"}.intersection(data or ())
        self.accepted = bool(data) and "offered" in data and not pressed
        if data:
            data = data.copy()
            data["matches"] = f"{data.get('matches', '')} {data.get('match', '')}"
            if "use" in data:
                data["overwrite"] = data["use"] == "file"
        super().__init__(data, **kwargs)

    def choices(self) -> Choices:
        if not self.is_bound:
            return Choices()
        given = self.cleaned_data
        matches = dict(each.partition("=")[::2] for each in given["matches"].split())
        return Choices(given["dates"], given["holds"], matches, given["overwrite"])

    def clean_reading(self) -> Reading:
        return msgspec.convert(self.cleaned_data["reading"], Reading)

    def left_out(self) -> set[int]:
        """Those that the preview offered, and that were not ticked."""
        data: Any = self.data
        unticked = set(data.get("offered", "").split()) - set(data.getlist("chosen"))
        return {int(number) for number in unticked if number.isdecimal() and len(number) < 9}

    def operation(self) -> Operation:
        return importing.operation(self.cleaned_data["reading"], self.choices(), self.left_out())


class PlayersForm(KeyedForm):
    """Which of some NPCs are really players' characters."""

    characters = UUIDListField(
        error_messages={"required": "Tick at least one, or choose “They are all NPCs”."}
    )

    def __init__(self, data: Any, offered: Iterable[Character]) -> None:
        super().__init__(data)
        self.offered = by_name(offered)

    def operation(self) -> Operation:
        return partial(character_edits.make_players, uuids=self.cleaned_data["characters"])
