from base64 import b64decode, b64encode
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from typing import Any
from uuid import UUID

import msgspec
from django import forms

from larp.exchange.chronicle_file import checking, packing, parsing
from larp.exchange.found import LARGEST_FILE, MEGABYTE, FileError
from larp.forms.chronicles import unused_name
from larp.forms.imports import FILE_ERRORS, CarriedField
from larp.models import Chronicle, Role, User
from larp.text.fields import Line

# The preview sends the file back in base 64, which must fit in an upload too.
LARGEST_PACKED = LARGEST_FILE * 3 // 4
LARGEST_UNPACKED = 250 * MEGABYTE
USE_THE_SHELL = (
    "Compress it with gzip if it is plain JSON, or have whoever runs this Scarbook load it with "
    "“scarbook import_chronicle”."
)


@dataclass(frozen=True)
class Checked:
    """What checking a file found. It is signed, so the file need not be checked again."""

    digest: str
    contents: str
    admins: list[tuple[UUID, str]]
    # By these two, a second press knows the chronicle that the first one made.
    last_entry: UUID | None
    newest_chronicle: int


def _parse(packed: bytes) -> parsing.Parsed:
    return parsing.parse(packing.unpacked(BytesIO(packed), LARGEST_UNPACKED))


def _digest(carried: str) -> str:
    return sha256(carried.encode()).hexdigest()


class ChronicleUploadForm(forms.Form):
    file = forms.FileField(
        label="Exported chronicle",
        help_text=f"A .json or .json.gz file, of up to {LARGEST_FILE // MEGABYTE} MB.",
        error_messages=FILE_ERRORS,
    )

    def clean_file(self) -> None:
        try:
            self._check(self.cleaned_data["file"])
        except packing.TooLarge as error:
            raise forms.ValidationError(f"{error} {USE_THE_SHELL}") from error
        except FileError as error:
            raise forms.ValidationError(str(error)) from error

    def _check(self, upload: Any) -> None:
        if upload.size > LARGEST_FILE:
            raise packing.TooLarge(LARGEST_FILE)
        if len(packed := packing.packed(upload)) > LARGEST_PACKED:
            raise packing.TooLarge(LARGEST_PACKED, " compressed")
        parsed = _parse(packed)
        self.name, self.carried = parsed.chronicle.name, b64encode(packed).decode()
        self.checked = Checked(
            _digest(self.carried),
            checking.check(parsed),
            [(m.uuid, m.name) for m in parsed.members if m.role == Role.ADMIN and not m.removed],
            parsed.entries[-1].uuid if parsed.entries else None,
            Chronicle.objects.order_by("pk").values_list("pk", flat=True).last() or 0,
        )

    def choice(self, user: User) -> "ChronicleChoiceForm":
        hers = (uuid for uuid, name in self.checked.admins if name == user.name)
        initial = {"name": self.name, "admin": next(hers, ""), "carried": self.carried}
        initial["checked"] = CarriedField.pack(self.checked)
        form = ChronicleChoiceForm(None, user, initial=initial)
        form.offer(self.checked)
        return form


class ChronicleChoiceForm(forms.Form):
    carried = forms.CharField(widget=forms.HiddenInput, required=False)
    checked = CarriedField()
    name = Line(max_length=80)
    admin = forms.UUIDField(label="You are", required=False)

    # None when what the preview carried did not come back whole.
    found: Checked | None = None

    def __init__(self, data: Any, user: User, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.user = user

    def offer(self, checked: Checked) -> None:
        self.found = checked
        choices = [*checked.admins, ("", "Someone new to it")]
        self.fields["admin"].widget = forms.Select(choices=choices)

    def clean_checked(self) -> None:
        try:
            checked = msgspec.convert(self.cleaned_data["checked"], Checked)
        except msgspec.ValidationError:
            return
        if checked.digest == _digest(self.cleaned_data.get("carried", "")):
            self.offer(checked)

    def parsed(self) -> parsing.Parsed:
        return _parse(b64decode(self.cleaned_data["carried"]))

    def imported_already(self) -> Chronicle | None:
        """The chronicle that an earlier press on this preview made."""
        assert self.found
        hers = Chronicle.objects.filter(
            members__user=self.user,
            name=self.cleaned_data["name"],
            pk__gt=self.found.newest_chronicle,
        )
        last = self.found.last_entry
        return (hers.filter(entries__uuid=last) if last else hers).first()

    def check_name(self) -> None:
        """Not part of cleaning, since a second press finds its name taken by the first."""
        unused_name(self.user, self.cleaned_data["name"])
