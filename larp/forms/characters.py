import json
from dataclasses import asdict
from functools import partial
from typing import Any

from django import forms

from larp.forms.keyed import KeyedForm
from larp.forms.long import LongForm
from larp.forms.namesakes import WarnsOfNamesakes
from larp.models import Character, Chronicle
from larp.play.roster import character_edits
from larp.play.roster.character_edits import values_of
from larp.play.transaction.execute import Operation
from larp.text.fields import Line
from rules.core.system import System

COLUMNS = ("name", "player", "pack", "tribe", "auspice", "npc", "guest")


class CharacterForm(WarnsOfNamesakes, LongForm, KeyedForm):
    opens_every_section = True

    name = Line(max_length=120, widget=forms.TextInput({"autofocus": True}))
    player = Line(
        max_length=150,
        required=False,
        help_text="Handing the character to another player replaces the card.",
    )
    pack = Line(max_length=80, required=False)
    tribe = Line(max_length=80, required=False)
    auspice = Line(max_length=80, required=False)
    npc = forms.BooleanField(label="NPC", required=False)
    guest = forms.BooleanField(label="Guest from another chronicle", required=False)

    def __init__(self, data: Any, chronicle: Chronicle, character: Character | None = None) -> None:
        super().__init__(data)
        self.character = character
        sheet_fields = chronicle.system.sheets.fields(chronicle.house)
        self.open_on(chronicle, sheet_fields, values_of(character) if character else {})
        self._label_lineage(chronicle.system)
        if not character:
            self.fields["player"].help_text = ""

    def _label_lineage(self, system: System[Any, Any]) -> None:
        """In the words of the kind that is chosen. The page's script follows a change of kind."""
        usual, deciding = asdict(system.usual_lineage), system.lineage_field
        for name, label in usual.items():
            self.fields[name].label = label
            if not label:
                self.fields[name].widget = forms.HiddenInput()
        if deciding is None:
            return
        self.order_fields(["name", "player", "npc", "guest", deciding.name, "tribe", "pack"])
        own = {kind: asdict(lineage) for kind, lineage in deciding.lineages}
        for name in filter(usual.get, usual):
            field = self.fields[name]
            labels = {kind: own.get(kind, usual)[name] for kind, _ in deciding.options}
            field.label = labels.get(self[deciding.name].value()) or usual[name]
            if all(labels.values()):
                field.widget.attrs["data-labels"] = json.dumps([deciding.name, labels])
            elif not self.initial.get(name):
                kinds = filter(labels.get, labels)
                field.widget.attrs["data-only-for"] = "=".join([deciding.name, *kinds])

    def operation(self) -> Operation:
        sheet = self.given()
        columns = {column: self.cleaned_data[column] for column in COLUMNS}
        if self.character is None:
            return self.once_warned(
                partial(character_edits.create_from_sheet, columns=columns, sheet=sheet)
            )
        edit = partial(
            character_edits.edit,
            uuid=self.character.uuid,
            columns=self.only_changed(columns),
            sheet=self.only_changed(sheet),
            opened=self.opened_with,
        )
        return self.once_warned(edit, self.character.uuid) if self.changed(["name"]) else edit
