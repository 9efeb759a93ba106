from collections.abc import Sequence
from datetime import date

from django import forms
from django.http import QueryDict
from django.utils import timezone

from larp.forms.scar_filter import A_DAY, FilterForm
from larp.history.report import Report
from larp.models import Chronicle


class ReportForm(FilterForm):
    """With no dates, it is for this month and the eleven before it."""

    since = forms.DateField(label="From", **A_DAY)
    until = forms.DateField(label="To", **A_DAY)

    def __init__(self, data: QueryDict, chronicles: Sequence[Chronicle]) -> None:
        self.hers = {str(each.pk): each for each in chronicles}
        today = max(timezone.localdate(timezone=each.zone) for each in chronicles)
        year, month = divmod(today.year * 12 + today.month - 12, 12)
        usual = {"since": date(year, month + 1, 1), "until": today}
        dates = {name: data.get(name) or day.isoformat() for name, day in usual.items()}
        super().__init__({**dates, "chronicles": data.getlist("chronicles") or list(self.hers)})
        if len(chronicles) > 1:
            self.fields["chronicles"] = forms.MultipleChoiceField(
                choices=[(pk, each.name) for pk, each in self.hers.items()],
                widget=forms.CheckboxSelectMultiple,
                help_text="Untick one that is a copy of another, or its nights count twice.",
            )

    def report(self) -> Report | None:
        if not self.is_valid():
            return None
        given = self.cleaned_data
        ticked = [each for pk, each in self.hers.items() if pk in given.get("chronicles", [pk])]
        return Report(ticked, given["since"], given["until"])
