"""The dialog of any action that a rule system declares."""

from typing import TypeVar

from larp.dialogs.dialog import Dialog
from larp.live.fragments import Pick, picks, read_pick
from larp.taps.action_fields import ActionFieldsForm
from larp.taps.acts import ActForm

FormT = TypeVar("FormT", bound=ActionFieldsForm)


class ActionFields(Dialog[FormT]):
    template = "commands/act.html"

    def presets(self) -> tuple[Pick, ...]:
        return picks(self.chronicle, self.form.preset_list, self.form.action.suits)

    def picks_preset(self) -> bool:
        """Then the amount sends the form, and not the preset."""
        controls = self.chronicle.system.controls
        return self.form.action.key == controls.hit and bool(controls.amounts)

    def picked(self) -> str:
        return read_pick(self.form.given("preset"))[0]

    def before_presets(self) -> list[str]:
        """A preset sends the form, so the fields that it leaves open stand above it."""
        if self.picks_preset():
            return ["who", "credit"]
        preset_list, names = self.form.preset_list, self.form.fields
        filled = [field.name for field in preset_list.fields] if preset_list else names
        return [name for name in names if name not in filled]


class Act(ActionFields[ActForm]):
    def lay_out(self) -> None:
        action = self.form.action
        self.title = f"{action.label}: {self.submission.names}" if self.for_staff else action.label
        self.submit_label, self.intro = action.submit or action.label, action.help
        if self.form.asks:
            self.submit_label = "Ask"
            self.intro = f"A {self.chronicle.words.storyteller} approves it."


class RefreshEveryone(Act):
    def lay_out(self) -> None:
        super().lay_out()
        self.title = f"Refresh everyone in {self.submission.scene or self.chronicle}"
