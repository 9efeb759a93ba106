from django import forms

from larp.forms.keyed import KeyedForm
from larp.forms.typed import Line


class ScarForm(KeyedForm):
    name = Line(max_length=80, required=False)
    description = forms.CharField(
        max_length=2000, required=False, widget=forms.Textarea({"rows": 3})
    )
