"""A stat block, an encounter, and a file of both."""

from functools import partial
from typing import Any

from django import forms

from larp.exchange import foes_file
from larp.exchange.found import FileError
from larp.forms import declared
from larp.forms.keyed import KeyedForm
from larp.models import Chronicle, Encounter, EncounterLine, Reveal, Side, StatBlock, foes
from larp.models.character import LONGEST_NOTE
from larp.play.admin import stat_blocks
from larp.play.imports.foes import bring_in
from larp.play.scenes.cast import MOST_COPIES
from larp.play.transaction.execute import Operation
from larp.text.fields import Line
from rules.core.actions import PresetList


class AttackForm(forms.Form):
    def __init__(self, data: Any, weapons: PresetList, number: int, attack: Any) -> None:
        unset = dict.fromkeys(field.name for field in weapons.fields) if attack else {}
        super().__init__(
            data,
            prefix=f"attack-{number}",
            initial=unset | dict(attack or {}),
            use_required_attribute=False,
        )
        self.weapons, self.naming = weapons, weapons.fields[0].name
        self.fields |= declared.form_fields(weapons.fields, quick=False)
        # With its name rubbed out, one that she had is taken away. A new one must be given a name.
        begun = not attack and self.is_bound and any(self[name].data for name in self.changed_data)
        self.is_used = bool(self[self.naming].value() or begun)
        if not self.is_used:
            self.is_bound = False

    def attack(self) -> dict[str, Any]:
        return declared.values(self.weapons.fields, self.cleaned_data)

    def clean(self) -> None:
        if not (self.errors or self.weapons.summary(self.attack())):
            raise forms.ValidationError("As it stands, it would do nothing. Give it an amount.")


class BlockForm(KeyedForm):
    COLUMNS = ("name", "minor", "side", "reveal", "alias", "note")

    name = Line(max_length=80, widget=forms.TextInput({"autofocus": True}))
    minor = forms.BooleanField(
        required=False,
        help_text="Minor copies ask no questions, and leave with the scene. Otherwise each is a "
        "named NPC, who joins the roster.",
    )
    side = forms.ChoiceField(choices=Side)
    reveal = forms.ChoiceField(label="Players see", choices=Reveal)
    alias = Line(label="Shown as", max_length=80, required=False)
    note = forms.CharField(
        label="Note for staff",
        max_length=LONGEST_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, block: StatBlock) -> None:
        chronicle = block.chronicle
        initial = {column: getattr(block, column) for column in self.COLUMNS}
        super().__init__(data, initial=initial | foes.values_of(chronicle, block.new_state()))
        self.block = block
        system = chronicle.system
        self.sheet_fields = *system.sheets.fields(chronicle.house), *system.foes.kit
        self.fields |= declared.form_fields(self.sheet_fields, quick=False)
        self.order_fields(["name", "minor", *(field.name for field in self.sheet_fields)])
        attacks = [*block.attacks, *[None] * (stat_blocks.MOST_ATTACKS - len(block.attacks))]
        self.attacks = [
            AttackForm(data, chronicle.weapon_list, *each) for each in enumerate(attacks)
        ]

    def clean(self) -> None:
        if not all(each.is_valid() for each in self.attacks if each.is_used):
            raise forms.ValidationError("An attack needs mending. See below.")

    def operation(self) -> Operation:
        for column in self.COLUMNS:
            setattr(self.block, column, self.cleaned_data[column])
        self.block.stored_sheet = declared.values(self.sheet_fields, self.cleaned_data)
        self.block.attacks = [each.attack() for each in self.attacks if each.is_used]
        return partial(stat_blocks.save_block, block=self.block)


class EncounterForm(KeyedForm):
    name = Line(max_length=80, widget=forms.TextInput({"autofocus": True}))
    hidden = forms.BooleanField(
        label="Comes in hidden",
        required=False,
        help_text="The board then has one button that reveals them all.",
    )

    def __init__(self, data: Any, encounter: Encounter) -> None:
        super().__init__(data, initial={"name": encounter.name, "hidden": encounter.hidden})
        self.encounter, chronicle = encounter, encounter.chronicle
        lines = list(encounter.lines.select_related("character")) if encounter.pk else []
        counts = {line.block_id: line.count for line in lines}
        self.blocks = {f"count-{block.uuid}": block for block in foes.blocks_of(chronicle)}
        for name, block in self.blocks.items():
            self.fields[name] = forms.IntegerField(
                label=block.name,
                initial=counts.get(block.pk),
                min_value=0,
                max_value=MOST_COPIES,
                required=False,
            )
        listed = [line.character for line in lines if line.character]
        npcs = {*chronicle.characters.on_roster().filter(npc=True), *listed}
        by_name = sorted(npcs, key=lambda each: (each.name.casefold(), each.pk))
        self.roster = {str(each.uuid): each for each in by_name}
        self.fields["npcs"] = forms.MultipleChoiceField(
            label="NPCs from the roster",
            choices=[(id, f"{npc}{' (retired)' * npc.retired}") for id, npc in self.roster.items()],
            initial=[str(each.uuid) for each in listed],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def counts(self) -> list[forms.BoundField]:
        return [self[name] for name in self.blocks]

    def operation(self) -> Operation:
        given = self.cleaned_data
        self.encounter.name, self.encounter.hidden = given["name"], given["hidden"]
        lines = [EncounterLine(character=self.roster[id]) for id in dict.fromkeys(given["npcs"])]
        lines += [
            EncounterLine(block=b, count=given[n]) for n, b in self.blocks.items() if given[n]
        ]
        return partial(stat_blocks.save_encounter, encounter=self.encounter, lines=lines)


class FoesFileForm(KeyedForm):
    file = forms.FileField(
        label="A file of foes from another chronicle",
        error_messages={"required": "Choose a file first."},
    )

    def __init__(self, data: Any, files: Any, chronicle: Chronicle) -> None:
        super().__init__(data, files)
        self.chronicle = chronicle

    def clean_file(self) -> foes_file.File:
        try:
            return foes_file.read(self.cleaned_data["file"], self.chronicle)
        except FileError as error:
            raise forms.ValidationError(str(error)) from error

    def operation(self) -> Operation:
        file = self.cleaned_data["file"]
        return partial(bring_in, blocks=file.blocks, groups=file.encounters)
