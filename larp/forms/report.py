import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import partial

from django import forms
from django.http import QueryDict
from django.utils import timezone

from larp.forms.scar_filter import A_DAY, FilterForm
from larp.history.report import Report
from larp.models import Chronicle
from larp.play.roster import copying
from larp.play.transaction.execute import Operation

# A chronicle's id, its revision when the list was drawn, and the id of a character or a tick.
TOKEN = re.compile(r"([0-9]{1,15}):([0-9]{1,15}):([0-9]{1,15})")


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


class TicksForm(forms.Form):
    """One button of the list of changes. Its value has a token for each row that it is for."""

    OPERATIONS = {"copied": copying.tick_off, "take_back": copying.take_back}

    copied = forms.CharField(required=False)
    take_back = forms.CharField(required=False)

    def __init__(self, data: QueryDict, chronicle_ids: Collection[int]) -> None:
        super().__init__(data)
        self.chronicle_ids = chronicle_ids
        # By button, chronicle and revision.
        self.ids: dict[tuple[str, int, int], set[int]] = defaultdict(set)

    def clean(self) -> None:
        for button, tokens in self.cleaned_data.items():
            for found in map(TOKEN.fullmatch, tokens.split()):
                if not found or int(found[1]) not in self.chronicle_ids:
                    raise forms.ValidationError("That list is out of date. Look again.", "stale")
                self.ids[button, int(found[1]), int(found[2])].add(int(found[3]))

    def operations(self) -> Iterator[tuple[int, Operation]]:
        """Each with its chronicle's id."""
        if self.is_valid():
            for (button, chronicle_id, seen), ids in sorted(self.ids.items()):
                yield chronicle_id, partial(self.OPERATIONS[button], seen=seen, ids=ids)
