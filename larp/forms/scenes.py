"""Forms for commands to a whole scene."""

from functools import partial

from django import forms

from larp.forms import declared
from larp.forms.acts import LET_TIME_PASS
from larp.forms.command import CommandForm
from larp.forms.keyed import KeyedForm
from larp.history.night import loose_ends
from larp.models import Character
from larp.play import scenes
from larp.play.write import Deed
from larp.text.fields import Line


class StartSceneForm(KeyedForm):
    name = Line(
        label="New scene",
        max_length=80,
        error_messages={"required": "Give the scene a name."},
        widget=forms.TextInput({"placeholder": "Ambush at the quarry"}),
    )


class PassTimeForm(CommandForm):
    title = submit_label = "Let time pass"
    intro = "For everyone in the scene. What falls due meanwhile happens in order."
    template = "commands/pass_time.html"

    def prepare(self) -> None:
        self.submission.need_scene()
        self.fields |= declared.form_fields(LET_TIME_PASS.fields)

    def deed(self) -> Deed:
        return partial(scenes.pass_time, seconds=self.cleaned_data["seconds"])


class EndSceneForm(CommandForm):
    title = submit_label = "End the scene"
    template = "commands/end_scene.html"

    def loose_ends(self) -> list[tuple[Character, str]]:
        return loose_ends(self.submission.chronicle.characters.filter(scene=self.submission.scene))

    def prepare(self) -> None:
        self.submission.need_scene()

    def deed(self) -> Deed:
        return scenes.end_scene
