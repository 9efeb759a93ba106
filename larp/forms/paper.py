from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from larp.forms import declared
from larp.forms.keyed import KeyedForm
from larp.models import Character, Chronicle
from larp.models.character import npcs_last
from larp.play.corrections import paper
from larp.play.transaction.execute import Operation
from larp.text.fields import Line, past
from rules.core import codec
from rules.core.actions import Action
from rules.core.fields import Field, suited_to
from rules.core.system import State
from rules.parts.paper_downtime import DAYS


def paper_action(chronicle: Chronicle, states: Collection[State], given: object = None) -> Action:
    """It asks only what those sheets and the chronicle have, and what a `given` command says."""
    action, rules = chronicle.system.sheets.paper, chronicle.system.scars
    unused = rules.grades.keys() - rules.grades_under(chronicle.house)
    asked = [field for field in suited_to(states, action.fields) if field.name not in unused]
    kept = (each for each in action.fields if each in asked or getattr(given, each.name, None))
    return replace(action, fields=tuple(kept))


class PaperRow(forms.Form):
    def __init__(self, data: Any, character: Character, offered: Sequence[Field]) -> None:
        super().__init__(
            data, prefix=str(character.uuid), empty_permitted=True, use_required_attribute=False
        )
        self.character = character
        hers = suited_to([character.state], offered)
        # What was typed before her sheet changed goes to the rules, which say what is wrong.
        self.asked = [f for f in offered if f in hers or self.data.get(self.add_prefix(f.name))]
        self.fields |= declared.form_fields(self.asked)
        for field in self.fields.values():
            attributes = {"aria-label": f"{character}: {field.label}", "autocomplete": "off"}
            if isinstance(field, forms.IntegerField):
                # A phone's number pad has no minus sign.
                mode = "text" if str(field.min_value).startswith("-") else "numeric"
                attributes |= {"inputmode": mode, "class": "small"}
            field.widget, field.help_text = forms.TextInput(attributes), ""

    def spent_pools(self) -> str:
        """As they are now, since a row gives totals."""
        shown = self.character.describe()
        pools = *shown.pools, *shown.bids, *shown.retests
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
        characters = npcs_last(chronicle.characters.on_roster())
        self.action = paper_action(chronicle, [each.state for each in characters])
        self.asked = [field for field in self.action.fields if field != DAYS]
        self.rows = [PaperRow(data, character, self.asked) for character in characters]

    def clean(self) -> None:
        if faulty := [row.character.name for row in self.rows if not row.is_valid()]:
            self.add_error(None, f"Check the row of {', '.join(faulty)}.")

    def operation(self) -> Operation:
        commands: dict[UUID, Any] = {
            row.character.uuid: codec.build(
                self.action.command, declared.values(row.asked, row.cleaned_data)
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
