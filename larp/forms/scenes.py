from django import forms

from larp.forms.keyed import KeyedForm
from larp.text.fields import Line


class StartSceneForm(KeyedForm):
    name = Line(
        label="New scene",
        max_length=80,
        error_messages={"required": "Give the scene a name."},
        widget=forms.TextInput({"placeholder": "Ambush at the quarry"}),
    )
