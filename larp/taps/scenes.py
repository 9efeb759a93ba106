"""Taps that go to a whole scene."""

from functools import partial

from django import forms

from larp.forms import declared
from larp.history import endings
from larp.play.scenes import lifecycle
from larp.play.scenes.lifecycle import left_early
from larp.play.transaction.execute import Operation
from larp.taps.acts import LET_TIME_PASS
from larp.taps.dialog import Dialog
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


class PassTime(Dialog[PassTimeForm]):
    template = "commands/pass_time.html"

    def lay_out(self) -> None:
        self.intro = (
            "For everyone in the scene. Anything that is due in that time happens in order."
        )


class EndScene(Dialog[EndSceneForm]):
    template = "commands/end_scene.html"

    def lay_out(self) -> None:
        scene = self.form.scene
        cast = self.chronicle.characters.filter(scene=scene).order_by("position")
        concerned = [*cast, *left_early(scene)]
        self.loose_ends = endings.loose_ends(scene, concerned)
        self.endings = endings.endings(concerned)
        self.all_clear = not (self.loose_ends or any(e.needs_settling for e in self.endings))

    def asked_fields(self) -> list[forms.BoundField]:
        """Each box is drawn beside its character, and none is a way on after a refusal."""
        return []
