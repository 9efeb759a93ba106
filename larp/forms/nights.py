from typing import Any

from django import forms

from larp.forms.naming import NamingForm
from larp.history import endings
from larp.models import Chronicle, Member, Night
from larp.play.scenes import nights
from larp.play.transaction.envelope import Envelope, new_key
from larp.text.fields import UUIDListField


class EndNightForm(NamingForm):
    # What the page showed, so that it ends nothing that has begun since.
    night = forms.UUIDField(required=False)
    scene = UUIDListField(required=False)
    drop_marks = UUIDListField(required=False)
    only = forms.ChoiceField(choices=[("names", "names"), ("scenes", "scenes")], required=False)

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data, endings.scars_since_last_night(chronicle))

    def wind_up(self, member: Member) -> Night | None:
        given = self.cleaned_data
        return nights.wind_up(
            Envelope(member.chronicle_id, member.pk, given["key"] or new_key()),
            given["night"],
            given["scene"],
            self.naming(),
            given["drop_marks"],
            given["only"],
        )
