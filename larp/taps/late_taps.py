"""Settling a scene's late taps together."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from django import forms
from django.http import QueryDict

from larp.live.fragments import Tap, command
from larp.models import WaitingCommand
from larp.models.waiting import name_doers
from larp.play.transaction.envelope import new_key
from larp.play.transaction.execute import Operation
from larp.play.waiting import late_taps, settling
from larp.play.waiting.settling import Fate, SettlePreview, Way
from larp.taps.approvals import ApproveForm
from larp.taps.dialog import Dialog
from rules import Refusal
from rules.core.display import counted


class KeysField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[str]:
        return frozenset(value or ())


class SettleForm(ApproveForm):
    """Any one late tap names them all: those of its scene."""

    way = forms.ChoiceField(choices=[(way, way) for way in Way], required=False)
    # A tap that has arrived since the preview is in neither, and so is not left out.
    listed = KeysField(required=False)
    ticked = KeysField(required=False)

    def prepare(self) -> None:
        waiting = self.submission.chronicle.waiting
        try:
            scene = waiting.get(uuid=self.given("request")).scene
        except (WaitingCommand.DoesNotExist, forms.ValidationError):
            scene = None
        if scene is None:
            raise Refusal("That offline tap is not in this chronicle.", code="not_found")
        if not late_taps.rows_in(scene).exists():
            raise Refusal(settling.SETTLED, code="already_decided")
        self.scene = scene

    def clean_way(self) -> Way:
        return Way(self.cleaned_data["way"] or Way.IN_PLACE)

    def operation(self) -> Operation:
        given = self.cleaned_data
        left_out = given["listed"] - given["ticked"]
        return partial(settling.settle, scene=self.scene, way=given["way"], left_out=left_out)


WAYS = {Way.IN_PLACE: "When they happened", Way.NOW: "Apply now", Way.DROP: "Drop them"}


@dataclass(frozen=True)
class Listed:
    fate: Fate
    about: str
    ticked: bool


class Settle(Dialog[SettleForm]):
    template = "commands/settle.html"
    queues = enter_accepts = False

    def lay_out(self) -> None:
        if not self.form.is_bound:
            self.form = _previewed(self.form)
        preview = self.form.preview
        if not isinstance(preview, SettlePreview):
            faults = (fault for errors in self.form.errors.values() for fault in errors)
            raise self.form.refusal or Refusal(" ".join(map(str, faults)), code="invalid")
        self.preview, self.way = preview, self.form.cleaned_data["way"]
        rows = (row for fate in preview.fates for row in fate.tap.rows)
        self.title = f"Entered offline: {late_taps.heading(rows)}"
        self.submit_label = self._in_short()

    def ways(self) -> list[tuple[Tap, bool]]:
        """Each with whether it is the one previewed."""
        return [
            (Tap(label, command("settle_late", way=way)), way is self.way)
            for way, label in WAYS.items()
        ]

    @cached_property
    def listed(self) -> list[Listed]:
        given, fates = self.form.cleaned_data, self.preview.fates
        left_out, word = given["listed"] - given["ticked"], self.chronicle.words.round
        several = len({fate.tap.first.member_id for fate in fates}) > 1
        name_doers(self.chronicle, [fate.tap.first for fate in fates])
        found = []
        for fate in fates:
            sent = fate.tap.first
            about = [
                sent.doer_name and f"by {sent.doer_name}",
                word and f"{word}\N{NO-BREAK SPACE}{sent.round}",
                f"from {sent.member}" if several else "",
            ]
            found.append(Listed(fate, ", ".join(filter(None, about)), sent.key not in left_out))
        return found

    def drops_all(self) -> bool:
        return self.way is Way.DROP

    def can_overrule(self) -> bool:
        return any(fate.refusal and fate.refusal.can_overrule for fate in self.preview.fates)

    def _in_short(self) -> str:
        fates, later = self.preview.fates, self.preview.dropped
        kept = sum(1 for fate in fates if fate.entry)
        if not kept:
            return f"Drop {counted(len(fates), 'tap')}"
        taps, left = counted(kept, "tap"), len(fates) - kept
        then = "when it happened" if kept == 1 else "when they happened"
        doing = f"Apply {taps} now" if self.way is Way.NOW else f"Insert {taps} {then}"
        lost = [counted(left, "tap")] if left else []
        if later:
            lost.append("1 later entry" if later == 1 else f"{later} later entries")
        return f"{doing}, and drop {' and '.join(lost)}" if lost else doing


def _previewed(opened: SettleForm) -> SettleForm:
    """It opens on its preview. Nothing is written, since no preview has been accepted."""
    data = QueryDict(mutable=True)
    data.update({name: opened.given(name) for name in ("request", "way")})
    form = SettleForm(opened.submission, data)
    if form.is_valid():
        form.attempt(replace(opened.submission.envelope, key=new_key()), form.operation())
    return form
