from datetime import datetime, time
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from larp.forms import declared
from larp.forms.editing import EditForm
from larp.forms.keyed import KeyedForm
from larp.forms.naming import name_field
from larp.models import BattleScar, Chronicle
from larp.models.scar import grades_in_use
from larp.play.scars import review, scar_edits
from larp.play.scars.scar_edits import DETAILS
from larp.play.transaction.execute import Operation
from larp.text.fields import Line, Paragraph, past
from larp.text.names import by_label
from rules import Refusal
from rules.parts.scar_list import check_figure, figure_fields, figure_of

MOST_AT_ONCE = 200


class ScarFieldsForm(KeyedForm):
    """A button named "pick" fills it in from the chronicle's list."""

    grade = forms.ChoiceField()
    name = Line(max_length=80, required=False)
    description = Paragraph(required=False)
    effect = Paragraph(required=False)

    def __init__(self, data: Any, chronicle: Chronicle, grade: str | None, **kwargs: Any) -> None:
        self.picks = chronicle.listed_scars(grade)
        if data and (picked := self.picks.get(data.get("pick"))):
            data = data.copy()
            # The list may have no description to put in place of the player's.
            own = {"description": picked["description"] or data.get("description")}
            for column, value in {**picked, **figure_of(picked), **own}.items():
                data[column] = "" if value is None else value
        super().__init__(data, **kwargs)
        rules = chronicle.system.scars
        self.ungraded, self.only_named = rules.ungraded, rules.only_named(chronicle.house)
        self.fields["grade"] = forms.ChoiceField(choices=list(grades_in_use(chronicle).items()))
        challenges = chronicle.system.challenges
        self.figure = figure_fields(challenges.categories if challenges else ())
        self.fields |= declared.form_fields(self.figure)
        widget = None if rules.has_glory else forms.HiddenInput
        self.fields["glory"] = forms.IntegerField(
            min_value=0, max_value=99, required=False, widget=widget
        )

    def clean(self) -> None:
        try:
            check_figure(self.cleaned_data)
        except Refusal as refusal:
            self.add_error("effect", refusal.reason)

    def details(self) -> dict[str, Any]:
        """Those that the form has."""
        given = self.cleaned_data | figure_of(declared.values(self.figure, self.cleaned_data))
        return {column: given[column] for column in DETAILS if column in self.fields}


class AmendForm(EditForm, ScarFieldsForm):
    def __init__(self, data: Any, scar: BattleScar) -> None:
        super().__init__(data, scar.chronicle, scar.grade)
        self.scar = scar
        self.fields["reason"] = Line(
            max_length=500, required=False, help_text="Needed to change the grade."
        )
        if scar.is_death or not scar.grade or (self.only_named and scar.grade == self.ungraded):
            del self.fields["grade"], self.fields["reason"]
        if scar.is_death:
            for name in ("effect", *(each.name for each in self.figure)):
                del self.fields[name]
            self.figure = ()
        self.open_with(scar_edits.details_of(scar))

    def operation(self) -> Operation:
        # A category is sent even for a scar that has no figure.
        given = self.only_changed(self.details()).items()
        columns = {name: value for name, value in given if value != self.opened_with.get(name)}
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
        roster = chronicle.characters.filter(copy_of="").order_by("id")
        field: Any = self.fields["character"]
        names = by_label(roster.values_list("uuid", "name"))
        field.choices = [("", "Choose…"), *((str(uuid), name) for uuid, name in names)]

    def operation(self) -> Operation:
        given, columns = self.cleaned_data, {"grade": self.ungraded} | self.details()
        when = datetime.combine(given["date"], time(12), timezone.get_current_timezone())
        return partial(
            scar_edits.add_by_hand, character=given["character"], when=when, columns=columns
        )


class ProposalForm(KeyedForm):
    description = Paragraph(required=False)

    def __init__(self, data: Any, scar: BattleScar) -> None:
        initial = {
            "name": scar.proposed_name or scar.name,
            "description": scar.proposed_description or scar.description,
        }
        super().__init__(data, initial=initial)
        self.fields = {"name": name_field(scar), **self.fields}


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
