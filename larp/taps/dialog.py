"""How a tap's form is laid out, with its refusal or its preview if it has had one."""

from typing import Any, Generic, TypeVar

from django import forms

from larp.security import rights
from larp.security.rights import Right
from larp.taps import labels
from larp.taps.form import TapForm
from rules.core.topics import Topic

FormT = TypeVar("FormT", bound=TapForm)


class Dialog(Generic[FormT]):
    template = "commands/form.html"
    # Whether it can wait in the browser for a connection. One that needs a reply cannot.
    queues = True
    # Drawn ahead of need, so it must show nothing that may have changed by then.
    offline = False
    # Whether Enter accepts its preview, or only previews again.
    enter_accepts = True

    def __init__(self, form: FormT) -> None:
        self.form, self.submission = form, form.submission
        self.chronicle = form.submission.chronicle
        self.for_staff = rights.holds(form.submission.member, Right.RUN)
        # The label names its tap in the queue, where the page adds the details and the targets.
        self.label = self.title = self.submit_label = form.label
        self.intro = ""
        self.lay_out()

    def lay_out(self) -> None:
        """Set the words, where the form's label will not do."""

    def can_overrule(self) -> bool:
        return bool(self.for_staff and self.form.refusal and self.form.refusal.can_overrule)

    def why(self) -> list[Topic]:
        if not self.form.refusal:
            return []
        return self.chronicle.topics_on(self.form.refusal.subject, self.submission.states_in_mind)

    def asked_fields(self) -> list[forms.BoundField]:
        return [each for each in self.form.visible_fields() if each.name not in TapForm.base_fields]

    def data(self) -> dict[str, Any]:
        """`Form` in static/js/taps/labels.js."""
        return {"label": self.label, "fields": self.worded_fields(), "needs": self.needed()}

    def worded_fields(self) -> list[dict[str, Any]]:
        worded = ((each.name, labels.wording(each)) for each in self.asked_fields())
        return [{"name": name, **words} for name, words in worded if words is not None]

    def needed(self) -> list[str]:
        """With no signal the page asks for these at once, and not when the tap is refused."""
        required = [each.name for each in self.asked_fields() if each.field.required]
        return [*required, "reason"] if self.form.ruling else required

    def context(self, frame: str, back: str = "") -> dict[str, object]:
        shown = {"form": self.form, "submission": self.submission, "chronicle": self.chronicle}
        return {"dialog": self, "frame": f"commands/{frame}.html", "back": back, **shown}

    def offers_a_way_on(self) -> bool:
        """After a refusal. If not, the reason alone is shown."""
        typed = self.asked_fields() or self.form.cleaned_data["reason"]
        return bool(typed or self.can_overrule() or self.form.preview)

    def needs_submit(self) -> bool:
        """Not when the form ends in a choice whose buttons send it."""
        asked = [field.widget_type for field in self.asked_fields()]
        return bool(asked or not self.form.preview) and "quickchoice" not in asked

    def shows_reason_last(self) -> bool:
        """An overruling or a preview puts the reason at the top instead."""
        on_top = self.can_overrule() or self.form.preview
        return bool(self.form.ruling or self.form["reason"].errors) and not on_top
