from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone

from larp.forms.scar_filter import A_DAY, FilterForm
from larp.history.report import Report
from larp.models import Chronicle


class ReportForm(FilterForm):
    """With no dates, it is for this month and the eleven before it."""

    since = forms.DateField(label="From", **A_DAY)
    until = forms.DateField(label="To", **A_DAY)

    def __init__(self, data: Mapping[str, Any]) -> None:
        today = timezone.localdate()
        year, month = divmod(today.year * 12 + today.month - 12, 12)
        usual = {"since": date(year, month + 1, 1), "until": today}
        super().__init__({name: data.get(name) or day.isoformat() for name, day in usual.items()})

    def report(self, chronicles: Sequence[Chronicle]) -> Report | None:
        return Report(chronicles, **self.cleaned_data) if self.is_valid() else None
