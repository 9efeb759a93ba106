from collections.abc import Mapping
from datetime import datetime, time
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from larp.forms.editing import EditForm
from larp.forms.keyed import KeyedForm
from larp.models import BattleScar, Chronicle
from larp.models.scar import grades_in_use
from larp.play.scars import review, scar_edits
from larp.play.scars.scar_edits import DETAILS
from larp.play.transaction.execute import Operation
from larp.text.fields import Line, Paragraph, past

MOST_AT_ONCE = 200


def scar_list(chronicle: Chronicle, grade: str | None = None) -> dict[str, Mapping[str, Any]]:
    """Those of that grade. Any suits a scar that is only named, and leaves it so."""
    rules = chronicle.system.scars
    preset_list = chronicle.preset_list(rules.list_key)
    items = chronicle.presets(preset_list) if preset_list else {}
    if rules.only_named(chronicle.house) if grade is None else grade and grade == rules.ungraded:
        return {name: {**item, "grade": rules.ungraded} for name, item in items.items()}
    return {name: item for name, item in items.items() if grade in (None, item["grade"])}


class ScarFieldsForm(KeyedForm):
    """A button named "pick" fills it in from the chronicle's list."""

    grade = forms.ChoiceField()
    name = Line(max_length=80, required=False)
    description = Paragraph(required=False)
    effect = Paragraph(required=False)
    glory = forms.IntegerField(min_value=0, max_value=99, required=False)

    def __init__(self, data: Any, chronicle: Chronicle, grade: str | None, **kwargs: Any) -> None:
        self.picks = scar_list(chronicle, grade)
        if data and (picked := self.picks.get(data.get("pick"))):
            data = data.copy()
            for column in DETAILS:
                data[column] = "" if picked.get(column) is None else picked[column]
        super().__init__(data, **kwargs)
        rules = chronicle.system.scars
        self.ungraded, self.only_named = rules.ungraded, rules.only_named(chronicle.house)
        self.fields["grade"] = forms.ChoiceField(choices=list(grades_in_use(chronicle).items()))
        if not rules.has_glory:
            self.fields["glory"].widget = forms.HiddenInput()


class AmendForm(EditForm, ScarFieldsForm):
    reason = Line(max_length=500, required=False, help_text="Needed to change the grade.")

    def __init__(self, data: Any, scar: BattleScar) -> None:
        super().__init__(data, scar.chronicle, scar.grade)
        self.scar = scar
        if scar.is_death or not scar.grade or (self.only_named and scar.grade == self.ungraded):
            del self.fields["grade"], self.fields["reason"]
        if scar.is_death:
            del self.fields["effect"]
        self.open_with(scar_edits.details_of(scar))

    def operation(self) -> Operation:
        columns = {column: self.cleaned_data[column] for column in self.changed(DETAILS)}
        return partial(
            scar_edits.amend, uuid=self.scar.uuid, columns=columns, opened=self.opened_with
        )


class OldScarForm(ScarFieldsForm):
    field_order = ["character", "date"]

    character = forms.TypedChoiceField(coerce=UUID)
    date = forms.DateField(
        label="When it was gained",
        help_text="As near as you know.",
        validators=[past],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def __init__(self, data: Any, chronicle: Chronicle, **kwargs: Any) -> None:
        super().__init__(data, chronicle, None, **kwargs)
        if self.only_named:
            del self.fields["grade"]
        roster = chronicle.characters.filter(copy_of="").order_by("name", "id")
        field: Any = self.fields["character"]
        names = roster.values_list("uuid", "name")
        field.choices = [("", "Choose…"), *((str(uuid), name) for uuid, name in names)]

    def operation(self) -> Operation:
        given: dict[str, Any] = {"grade": self.ungraded} | self.cleaned_data
        when = datetime.combine(given["date"], time(12), timezone.get_current_timezone())
        columns = {column: given[column] for column in DETAILS}
        return partial(
            scar_edits.add_by_hand, character=given["character"], when=when, columns=columns
        )


class ProposalForm(KeyedForm):
    name = Line(max_length=80, required=False)
    description = Paragraph(required=False)


class ReplyForm(KeyedForm):
    remark = Paragraph(label="Your reply", error_messages={"required": "Write a reply first."})


class SeenScarsField(forms.Field):
    """Ticked scars, each as "chronicle id:UUID:revision"."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> dict[int, dict[UUID, int]]:
        if len(value or ()) > MOST_AT_ONCE:
            raise forms.ValidationError(f"Review at most {MOST_AT_ONCE} at once.")
        seen: dict[int, dict[UUID, int]] = {}
        try:
            for chronicle, uuid, revision in (each.split(":") for each in value or ()):
                seen.setdefault(int(chronicle), {})[UUID(uuid)] = int(revision)
        except ValueError as error:
            raise forms.ValidationError("That is not a scar. Reload the page.") from error
        return seen


class VerdictForm(KeyedForm):
    """A verdict on one scar or on several. The note is the query's question, or else the reason."""

    VERDICTS = ("approve", "query", "void", "restore", "heal", "accept", "decline")

    verdict = forms.ChoiceField(choices=[(each, each) for each in VERDICTS])
    scars = SeenScarsField(error_messages={"required": "Tick at least one first."})
    note = Line(label="Question or reason", max_length=500, required=False)

    def clean(self) -> None:
        given = self.cleaned_data
        given["reason"] = "" if given.get("verdict") == "query" else given.get("note", "")

    def operation(self, chronicle_id: int, her_cards: set[int]) -> Operation:
        verdict, seen = self.cleaned_data["verdict"], self.cleaned_data["scars"][chronicle_id]
        uuid, revision = next(iter(seen.items()))
        operations: dict[str, Operation] = {
            "approve": partial(review.approve, seen=seen, her_cards=her_cards),
            "query": partial(review.query, seen=seen, remark=self.cleaned_data["note"]),
            "void": partial(review.void, seen=seen),
            "restore": partial(review.restore, seen=seen),
            "heal": partial(scar_edits.heal, uuid=uuid),
        }
        decide = partial(
            scar_edits.decide_proposal, uuid=uuid, revision=revision, accept=verdict == "accept"
        )
        return operations.get(verdict, decide)
