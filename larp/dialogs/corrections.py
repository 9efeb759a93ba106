"""The "Fix" dialog: change an earlier entry, void it, or insert one after it."""

from functools import cached_property
from typing import TypeVar

from larp.dialogs.acts import ActionFields
from larp.dialogs.dialog import Dialog
from larp.history import journal
from larp.live.fragments import Tap, command
from larp.models import EntryKind
from larp.taps.corrections import ChangeForm, EntryForm, InsertActForm, InsertForm

FormT = TypeVar("FormT", bound=EntryForm)


class Fix(Dialog[FormT]):
    template = "commands/fix.html"
    queues = False

    def lay_out(self) -> None:
        self.title, self.submit_label = "Fix an earlier entry", "Preview"

    @cached_property
    def line(self) -> journal.Line:
        return journal.Reader(self.chronicle).lines([self.form.earlier])[0]

    def ways(self) -> list[tuple[str, Tap]]:
        """Each with its action. Voiding has nothing to fill in, so it previews at once."""
        on_character, struck = self.form.earlier.kind == EntryKind.ACT, self.line.struck
        remove = "Restore" if struck else "Void" if on_character else "Undo"
        ways = [
            ("change", Tap("Change", command("change", open=1))),
            ("void", Tap(remove, command("void", restore="yes" if struck else ""))),
            ("insert", Tap("Insert after", command("insert", open=1))),
        ]
        return ways if on_character and not struck else ways[1:]


class Change(Fix[ChangeForm], ActionFields[ChangeForm]):
    def parts(self) -> list[Tap]:
        return [
            Tap(step.character.name, command("change", open=1, whose=step.character.uuid))
            for step in self.form.several or ()
        ]


class Insert(Fix[InsertForm]):
    """Who and what. Its buttons lead on to InsertAct."""

    template = "commands/insert.html"

    def taps(self) -> list[Tap]:
        system = self.chronicle.system
        actions = system.actions(system.new_state({}), self.chronicle.house)
        return [Tap(a.label, command("insert_act", open=1, what=a.key)) for a in actions if a.group]


class InsertAct(Fix[InsertActForm], ActionFields[InsertActForm]):
    def lay_out(self) -> None:
        super().lay_out()
        self.title = f"Insert: {self.form.action.label}, for {self.submission.names}"

    def ways(self) -> list[tuple[str, Tap]]:
        return []
