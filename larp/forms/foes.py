"""A stat block, an encounter, and a file of both."""

from functools import partial
from typing import Any

from django import forms

from larp.exchange import foes_file
from larp.exchange.found import FileError
from larp.forms import declared
from larp.forms.editing import EditForm
from larp.forms.keyed import KeyedForm
from larp.forms.long import LongForm
from larp.models import Chronicle, Encounter, Reveal, Side, StatBlock, foes
from larp.play.admin import stat_blocks
from larp.play.admin.presets import values_of
from larp.play.admin.stat_blocks import ATTACK, BLOCK_COLUMNS, COUNT, MOST_ATTACKS, NPC
from larp.play.imports.foes import bring_in
from larp.play.scenes.cast import MOST_COPIES
from larp.play.transaction.execute import Operation
from larp.text.fields import Line, Paragraph
from larp.text.names import natural
from rules.core.fields import in_section

KIT = "As it comes in"


class AttackForm(forms.Form):
    def __init__(self, data: Any, chronicle: Chronicle, number: int, attack: Any) -> None:
        weapons, needless = chronicle.weapon_list, chronicle.system.foes.not_for_attacks
        super().__init__(
            data,
            prefix=f"attack-{number}",
            initial=dict(values_of(weapons, attack)) if attack else {},
            use_required_attribute=False,
        )
        self.was = attack or {}
        self.weapons, self.naming = weapons, weapons.naming
        self.asked = [field for field in weapons.fields if field not in needless]
        self.fields |= declared.form_fields(self.asked, quick=False)
        # With its name rubbed out, one that she had is taken away. A new one must be given a name.
        begun = not attack and self.is_bound and any(self[name].data for name in self.changed_data)
        self.is_used = bool(self[self.naming].value() or begun)
        if not self.is_used:
            self.is_bound = False

    def attack(self) -> dict[str, Any]:
        return {**self.was, **declared.values(self.asked, self.cleaned_data)}

    def is_edited(self) -> bool:
        return self.has_changed() if self.is_used else bool(self.was)

    def clean(self) -> None:
        if not (self.errors or self.weapons.summary(self.attack())):
            raise forms.ValidationError("As it stands, it would do nothing. Give it an amount.")


class BlockForm(LongForm, KeyedForm):
    name = Line(max_length=80, widget=forms.TextInput({"autofocus": True}))
    minor = forms.BooleanField(
        required=False,
        help_text="Minor copies ask no questions, and leave with the scene. Otherwise each is a "
        "named NPC, who joins the roster.",
    )
    side = forms.ChoiceField(choices=Side, initial=Side.FOES)
    reveal = forms.ChoiceField(label="Players see", choices=Reveal, initial=Reveal.NAME)
    alias = Line(label="Shown as", max_length=80, required=False)
    note = Paragraph(label="Note for staff", required=False)

    def __init__(self, data: Any, block: StatBlock) -> None:
        """A block that is not saved gives a new one its first values."""
        chronicle, values = block.chronicle, stat_blocks.block_values(block)
        super().__init__(data, initial=dict(values))
        self.block, system = block, chronicle.system
        fields = *system.sheets.fields(chronicle.house), *in_section(KIT, *system.foes.kit)
        self.open_on(chronicle, fields, values if block.pk else {})
        shown = self.opened_with or values
        keys = [key for key in shown if key.startswith(ATTACK)]
        keys += [f"{ATTACK}{number}" for number in range(len(keys), MOST_ATTACKS)]
        self.attacks = {
            key: AttackForm(data, chronicle, number, shown.get(key))
            for number, key in enumerate(keys)
        }

    def clean(self) -> None:
        if not all(each.is_valid() for each in self.attacks.values() if each.is_used):
            raise forms.ValidationError("An attack needs mending. See below.")

    def operation(self) -> Operation:
        values = {column: self.cleaned_data[column] for column in BLOCK_COLUMNS}
        values |= self.given()
        attacks = {key: f.attack() if f.is_used else None for key, f in self.attacks.items()}
        if not self.opened_with:
            return partial(stat_blocks.save_block, uuid=None, changes=values | attacks)
        changes = self.only_changed(values)
        changes |= {key: attacks[key] for key, form in self.attacks.items() if form.is_edited()}
        return partial(
            stat_blocks.save_block, uuid=self.block.uuid, changes=changes, opened=self.opened_with
        )

    def in_words(self, name: str, value: Any) -> tuple[str, str]:
        if name not in self.attacks:
            return super().in_words(name, value)
        told = self.block.chronicle.attacks_in_words([value] if value else [])
        return f"attack {list(self.attacks).index(name) + 1}", "".join(told)


class EncounterForm(EditForm, KeyedForm):
    name = Line(max_length=80, widget=forms.TextInput({"autofocus": True}))
    hidden = forms.BooleanField(
        label="Comes in hidden",
        required=False,
        help_text="The board then has one button that reveals them all.",
    )

    def __init__(self, data: Any, encounter: Encounter) -> None:
        super().__init__(data)
        self.encounter, chronicle = encounter, encounter.chronicle
        self.blocks = {f"{COUNT}{block.uuid}": block for block in foes.blocks_of(chronicle)}
        for name, block in self.blocks.items():
            self.fields[name] = forms.IntegerField(
                label=block.name, min_value=0, max_value=MOST_COPIES, required=False
            )
        if encounter.pk:
            self.open_with(
                {**dict.fromkeys(self.blocks), **stat_blocks.encounter_values(encounter)}
            )
        else:
            self.open_with({})
        self.listed = [key.removeprefix(NPC) for key in self.opened_with if key.startswith(NPC)]
        on_offer = chronicle.characters.on_roster().filter(npc=True)
        npcs = {*on_offer, *chronicle.characters.filter(uuid__in=self.listed)}
        by_name = sorted(npcs, key=lambda each: (natural(each.name), each.pk))
        self.roster = {str(each.uuid): each for each in by_name}
        self.fields["npcs"] = forms.MultipleChoiceField(
            label="NPCs from the roster",
            choices=[(id, f"{npc}{' (retired)' * npc.retired}") for id, npc in self.roster.items()],
            initial=self.listed,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def counts(self) -> list[forms.BoundField]:
        return [self[name] for name in self.blocks]

    def operation(self) -> Operation:
        given = self.cleaned_data
        values = {name: given[name] for name in ("name", "hidden")}
        values |= {name: given[name] or None for name in self.blocks}
        ticks = {
            f"{NPC}{id}": id in given["npcs"] or None for id in {*given["npcs"]} ^ {*self.listed}
        }
        if not self.opened_with:
            return partial(stat_blocks.save_encounter, uuid=None, changes=values | ticks)
        return partial(
            stat_blocks.save_encounter,
            uuid=self.encounter.uuid,
            changes=self.only_changed(values) | ticks,
            opened=self.opened_with,
        )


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
