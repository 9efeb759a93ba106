from functools import partial
from typing import Any
from uuid import UUID

from django import forms

from larp.exchange import shared_files, travel_files
from larp.exchange.found import FileError
from larp.forms.keyed import KeyedForm
from larp.forms.widgets import LongSelect
from larp.models import Chronicle, Papers
from larp.models.card import bare
from larp.models.character import npcs_last
from larp.play.transaction.execute import Operation
from larp.play.visits import documents, papers, returns


class IssueForm(KeyedForm):
    character = forms.TypedChoiceField(
        coerce=UUID, widget=LongSelect, error_messages={"required": "Choose who is travelling."}
    )

    def __init__(self, data: Any, chronicle: Chronicle, chosen: str = "") -> None:
        super().__init__(data, initial={"character": chosen})
        own = chronicle.characters.on_roster().filter(guest=False)
        field: Any = self.fields["character"]
        field.choices = [("", "Choose…"), *((str(each.uuid), each.name) for each in npcs_last(own))]

    def operation(self) -> Operation:
        return partial(papers.issue, uuid=self.cleaned_data["character"])


class HandOverForm(forms.Form):
    # The one that the page showed.
    edition = forms.IntegerField()
    undo = forms.BooleanField(required=False)


class ReceiveForm(KeyedForm):
    """Papers or a return. Whichever way it comes, the preview carries it on as `text`."""

    file = forms.FileField(label="Papers or a return, as a file", required=False)
    code = forms.CharField(
        label="Or the code on papers from this same Scarbook",
        max_length=40,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )
    text = forms.CharField(required=False, widget=forms.HiddenInput)
    previewed = forms.SlugField(required=False, widget=forms.HiddenInput)
    keep_track = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, uploads: Any, chronicle: Chronicle) -> None:
        super().__init__(data, uploads, auto_id="receive-%s")
        self.chronicle = chronicle

    def clean(self) -> None:
        if not self.errors:
            try:
                self.received = travel_files.read(self._content(), self.chronicle)
            except FileError as error:
                raise forms.ValidationError(str(error)) from error

    def _content(self) -> bytes:
        given = self.cleaned_data
        if given["file"]:
            return bytes(given["file"].read(travel_files.LARGEST_FILE + 1))
        if given["text"]:
            return str(given["text"]).encode()
        if not given["code"]:
            raise FileError("Choose a file, or type a code.")
        if issued := Papers.objects.filter(code=bare(given["code"])).first():
            return shared_files.write(papers.file_of(issued))
        raise FileError(
            "No papers here have that code. If they come from another Scarbook, use the file."
        )

    def operation(self) -> Operation:
        if isinstance(self.received, documents.PapersFile):
            return partial(papers.admit, file=self.received)
        assert isinstance(self.received, documents.ReturnFile)
        keep_track = self.cleaned_data["keep_track"]
        return partial(returns.bring_in, file=self.received, keep_track=keep_track)
