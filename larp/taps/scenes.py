"""Taps that go to a whole scene."""

from functools import partial

from django import forms

from larp.forms import declared
from larp.play.scenes import lifecycle
from larp.play.transaction.execute import Operation
from larp.taps.acts import LET_TIME_PASS
from larp.taps.form import TapForm
from larp.text.fields import UUIDListField


class SceneForm(TapForm):
    def prepare(self) -> None:
        self.scene = self.submission.need_scene()


class PassTimeForm(SceneForm):
    label = "Let time pass"

    def prepare(self) -> None:
        super().prepare()
        self.fields |= declared.form_fields(LET_TIME_PASS.fields)

    def operation(self) -> Operation:
        return partial(lifecycle.pass_time, seconds=self.cleaned_data["seconds"])


class EndSceneForm(SceneForm):
    label = "End the scene"
    drop_marks = UUIDListField(required=False, widget=forms.CheckboxSelectMultiple)

    def operation(self) -> Operation:
        return partial(lifecycle.end_scene, drop_marks=self.cleaned_data["drop_marks"])
