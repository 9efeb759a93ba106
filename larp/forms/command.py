"""The base of the forms that read a command."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from larp.forms.submission import Submission
from larp.play.envelope import Envelope
from larp.play.preview import Unseen
from larp.play.write import Deed
from larp.text.fields import Line
from rules import Refusal
from rules.core.topics import Topic


class CommandForm(forms.Form):
    use_required_attribute = False

    title = ""
    submit_label = "Save"
    intro = ""
    template = "commands/form.html"
    for_players = False
    # An overruling from the start.
    ruling = False
    # Whether it can wait in the browser for a connection. One that needs a reply cannot.
    queues = True

    anyway = forms.BooleanField(required=False)
    reason = Line(max_length=500, required=False)
    previewed = forms.SlugField(required=False)

    def __init__(self, submission: Submission, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", auto_id="dialog-%s", **kwargs)
        self.submission = submission
        self.can_overrule = False
        self.why: list[Topic] = []
        self.preview: Unseen | None = None
        self.prepare()

    def prepare(self) -> None:
        """Add the fields that depend on the submission."""

    def deed(self) -> Deed | None:
        """None for a form that only shows something."""
        return None

    def envelope(self) -> Envelope:
        given = self.cleaned_data
        anyway = self.ruling or given["anyway"]
        return replace(
            self.submission.envelope,
            anyway=anyway,
            reason=given["reason"],
            previewed=given["previewed"],
        )

    def given(self, name: str) -> str:
        """A value that shapes the form, whether it is being opened or sent."""
        return str((self.data if self.is_bound else self.initial).get(name, ""))

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        if self.ruling and not reason:
            raise forms.ValidationError("Give a reason for the ruling.")
        return reason

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Unseen):
            self.preview = refusal
        if refusal.reason:
            self.add_error(None, refusal.reason)
        self.why = self.submission.chronicle.topics_on(refusal.subject)
        self.can_overrule = refusal.can_overrule and self.submission.member.is_staff

    def needs_submit(self) -> bool:
        """Not when the form ends in a choice whose buttons send it."""
        if self.preview and not self.asked_fields():
            return False
        return not any(field.widget_type == "quickchoice" for field in self.visible_fields())

    def shows_reason_last(self) -> bool:
        """An overruling or a preview puts the reason at the top instead."""
        return bool(self.ruling or self["reason"].errors) and not (
            self.can_overrule or self.preview
        )

    def asked_fields(self) -> list[forms.BoundField]:
        return [
            field for field in self.visible_fields() if field.name not in CommandForm.base_fields
        ]


def one_tap(title: str, deed: Deed) -> type[CommandForm]:
    """The form for a command with nothing to fill in."""

    class OneTap(CommandForm):
        def deed(self) -> Deed:
            return deed

    OneTap.title = OneTap.submit_label = title
    return OneTap
