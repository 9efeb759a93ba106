"""Dialogs about a scene and its cast."""

from larp.dialogs.dialog import Dialog
from larp.history.night import loose_ends
from larp.models import Character
from larp.taps import cast, scenes


class PassTime(Dialog[scenes.PassTimeForm]):
    template = "commands/pass_time.html"

    def lay_out(self) -> None:
        self.intro = "For everyone in the scene. What falls due meanwhile happens in order."


class EndScene(Dialog[scenes.EndSceneForm]):
    template = "commands/end_scene.html"

    def loose_ends(self) -> list[tuple[Character, str]]:
        return loose_ends(self.chronicle.characters.filter(scene=self.form.scene))


class Adding(Dialog[cast.ShownForm]):
    template = "commands/add.html"
    WAYS_IN = (("add", "From the roster"), ("walk_in", "Walk-in"), ("minor_npcs", "Minor NPCs"))
    INTROS = {
        "walk_in": "A full character, from a name and a kind. Fill in the sheet later.",
        "minor_npcs": "Minor NPCs ask no questions, leave no record, and die without confirmation.",
    }

    def lay_out(self) -> None:
        self.title, self.submit_label = "Add to the scene", "Add"
        self.intro = self.INTROS.get(self.submission.action, "")


class AddingFromRoster(Adding):
    template = "commands/add_from_roster.html"


class Show(Dialog[cast.ShowForm]):
    def lay_out(self) -> None:
        self.title, self.submit_label = f"What players see of {self.submission.names}", "Save"


class Move(Dialog[cast.MoveForm]):
    def lay_out(self) -> None:
        self.title = f"Move {self.submission.names}"
        self.intro = "What they have used, and what is running, carries on."
