from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from larp.forms import declared
from larp.forms.keyed import KeyedForm
from larp.models import Character, Chronicle
from larp.play.corrections import paper
from larp.play.transaction.execute import Operation
from larp.text.fields import Line, past
from rules.core import codec
from rules.core.fields import Field
from rules.parts.paper_downtime import DAYS


class PaperRow(forms.Form):
    def __init__(self, data: Any, character: Character, asked: Sequence[Field]) -> None:
        super().__init__(
            data, prefix=str(character.uuid), empty_permitted=True, use_required_attribute=False
        )
        self.character = character
        self.fields |= declared.form_fields(asked)
        for field in self.fields.values():
            attributes = {"aria-label": f"{character}: {field.label}", "autocomplete": "off"}
            if isinstance(field, forms.IntegerField):
                # A phone's number pad has no minus sign.
                mode = "text" if str(field.min_value).startswith("-") else "numeric"
                attributes |= {"inputmode": mode, "class": "small"}
            field.widget, field.help_text = forms.TextInput(attributes), ""

    def spent_pools(self) -> str:
        """As they are now, since a row gives totals."""
        pools = self.character.describe().pools
        spent = (each for each in pools if each.full and each.group and each.left != each.full)
        return ", ".join(f"{each.label} {each.in_words}" for each in spent)


class PaperForm(KeyedForm):
    when = forms.DateTimeField(
        label="When it happened",
        validators=[past],
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    reason = Line(
        label="What it was",
        max_length=500,
        widget=forms.TextInput({"placeholder": "The fight in the woods"}),
    )
    downtime = forms.BooleanField(
        label="Pass the days between as downtime",
        help_text="For anyone who has played since that date: rest and care until their next play.",
        initial=True,
        required=False,
    )
    previewed = forms.SlugField(required=False)

    def __init__(self, data: Any, chronicle: Chronicle) -> None:
        super().__init__(data, initial={"when": timezone.now()})
        self.action = chronicle.system.sheets.paper
        self.asked = [field for field in self.action.fields if field != DAYS]
        characters = chronicle.characters.on_roster().order_by("npc", "name", "id")
        self.rows = [PaperRow(data, character, self.asked) for character in characters]

    def clean(self) -> None:
        if faulty := [row.character.name for row in self.rows if not row.is_valid()]:
            self.add_error(None, f"Check the row of {', '.join(faulty)}.")

    def operation(self) -> Operation:
        commands: dict[UUID, Any] = {
            row.character.uuid: codec.build(
                self.action.command, declared.values(self.asked, row.cleaned_data)
            )
            for row in self.rows
            if row.has_changed()
        }
        # The form has no seconds, and the fight belongs after what was entered in that minute.
        minutes_end = self.cleaned_data["when"].replace(second=59, microsecond=999_999)
        when = min(minutes_end, timezone.now())
        return partial(
            paper.enter_from_paper,
            when=when,
            commands=commands,
            with_downtime=self.cleaned_data["downtime"],
        )
