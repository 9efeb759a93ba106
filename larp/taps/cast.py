"""Forms that change who is in a scene, and what the players see of them."""

from functools import partial
from typing import Any
from uuid import UUID

from django import forms

from larp.forms.namesakes import WarnsOfNamesakes
from larp.forms.widgets import QuickChoice, quick_number
from larp.models import Character, Reveal, Side, scene
from larp.play.scenes import cast
from larp.play.scenes.disguises import Shown
from larp.play.transaction.execute import Operation
from larp.taps.form import TapForm
from larp.text.fields import Line, UUIDListField
from rules import Refusal
from rules.core.display import those_true


class ShownForm(TapForm):
    reveal = forms.ChoiceField(
        label="Players see", choices=Reveal.choices, initial=Reveal.NAME, required=False
    )
    alias = Line(
        label="Shown as",
        max_length=80,
        required=False,
        widget=forms.TextInput({"placeholder": "a tall stranger"}),
    )

    def shown(self) -> Shown:
        """What is left empty stays as it was."""
        return Shown(self.cleaned_data["reveal"] or None, self.cleaned_data["alias"] or None)

    def offer_to_keep(self, label: str) -> None:
        field: Any = self.fields["reveal"]
        field.choices, field.initial = [("", label), *Reveal.choices], ""


class NewcomersForm(ShownForm):
    """For characters who are made on the spot."""

    newcomer = UUIDListField(required=False, most=scene.LARGEST_CAST)

    def sheet(self) -> Any:
        kinds = self.submission.chronicle.system.sheets.kinds
        return next((k for k in kinds if k.key == self.cleaned_data["kind"]), kinds[0]).sheet

    def kinds(self) -> list[tuple[str, str]]:
        return [(kind.key, kind.label) for kind in self.submission.chronicle.system.sheets.kinds]


def _name_field(placeholder: str) -> forms.Field:
    return Line(
        max_length=80,
        widget=forms.TextInput({"autofocus": True, "placeholder": placeholder}),
        error_messages={"required": "Type a name first."},
    )


def count_field() -> forms.Field:
    return forms.IntegerField(
        label="How many",
        required=False,
        min_value=1,
        max_value=cast.MOST_COPIES,
        widget=quick_number([1, 2, 3, 4, 6, 8]),
    )


class AddForm(ShownForm):
    def prepare(self) -> None:
        self.offer_to_keep("As last time")
        self.fields["alias"].widget.attrs["placeholder"] = "As last time"
        free = self.submission.chronicle.characters.filter(retired=False)
        free = free.exclude(scene=self.submission.need_scene()).select_related("scene")
        self.listed = listed = sorted(free.order_by("id"), key=_likeliest_first)
        cautions = {each: each.describe().caution for each in listed}
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            coerce=UUID,
            choices=[(str(c.uuid), _as_listed(c) + " *" * bool(cautions[c])) for c in listed],
            help_text=" ".join(
                f"Whoever has a * {told}" for told in sorted(set(cautions.values()) - {""})
            ),
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "One of them has just been added or retired. Check the list.",
            },
        )

    def operation(self) -> Operation:
        return partial(cast.add, uuids=self.cleaned_data["characters"], shown=self.shown())


def _likeliest_first(character: Character) -> tuple[bool, bool, bool, str]:
    return not character.here, bool(character.scene), character.npc, character.name.casefold()


def _as_listed(character: Character) -> str:
    notes = {
        "here": character.here and not character.scene,
        f"in {character.scene}": character.scene,
        "guest": character.guest,
        "hidden": character.reveal == Reveal.HIDDEN,
        f"as “{character.alias}”": character.alias,
    }
    told = ", ".join(those_true(notes))
    return f"{character} ({told})" if told else character.name


class WalkInForm(WarnsOfNamesakes, NewcomersForm):
    field_order = ["name", "reveal", "alias", "npc", "guest"]

    name = _name_field("")
    npc = forms.BooleanField(label="NPC", required=False)
    guest = forms.BooleanField(label="Guest from another chronicle", required=False)

    def prepare(self) -> None:
        kinds = self.kinds()[::-1]
        self.fields["kind"] = forms.ChoiceField(
            choices=kinds, widget=QuickChoice(kinds), error_messages={"required": "Choose a kind."}
        )

    def operation(self) -> Operation:
        name, npc = self.cleaned_data["name"], self.cleaned_data["npc"]
        add = partial(cast.add_walk_in, name=name, sheet=self.sheet(), shown=self.shown(), npc=npc)
        uuids, guest = self.cleaned_data["newcomer"], self.cleaned_data["guest"]
        return self.once_warned(partial(add, uuids=uuids, guest=guest))


class MinorNpcsForm(NewcomersForm):
    name = _name_field("Guard")
    count = count_field()

    def prepare(self) -> None:
        self.fields["kind"] = forms.ChoiceField(choices=self.kinds(), required=False)
        self.order_fields(["name", "kind", "reveal", "alias", "count"])

    def operation(self) -> Operation:
        name, count = self.cleaned_data["name"], self.cleaned_data["count"] or 1
        add = partial(cast.add_minor_npcs, name=name, count=count, sheet=self.sheet())
        return partial(add, shown=self.shown(), uuids=self.cleaned_data["newcomer"])


class ShowForm(ShownForm):
    """Only what is edited changes, so each of several keeps the rest."""

    def prepare(self) -> None:
        targets = self.submission.need_targets()
        for name in ("reveal", "alias"):
            value, *others = {getattr(each, name) for each in targets}
            self.initial[name] = "" if others else value
            self.fields[name].show_hidden_initial = True
        if not self.initial["reveal"]:
            self.offer_to_keep("As each is now")
        if not self.initial["alias"] and any(each.alias for each in targets):
            self.fields["alias"].widget.attrs["placeholder"] = "As each is now"
            self.fields["unmask"] = forms.BooleanField(label="Use their own names", required=False)

    def operation(self) -> Operation:
        edited = {name: self.cleaned_data[name] for name in self.changed_data}
        alias = "" if edited.get("unmask") else edited.get("alias")
        shown = Shown(edited.get("reveal") or None, alias)
        return partial(cast.show, uuids=self.submission.target_ids, shown=shown)


class MoveForm(TapForm):
    def prepare(self) -> None:
        running = self.submission.chronicle.scenes.filter(ended_at=None)
        others = [
            (str(s.uuid), s.name) for s in running.exclude(pk=self.submission.need_scene().pk)
        ]
        if not others:
            raise Refusal("No other scene is running. Start one from the chronicle’s page.")
        self.fields["to"] = forms.TypedChoiceField(
            label="To", coerce=UUID, choices=others, widget=QuickChoice(others)
        )

    def operation(self) -> Operation:
        return partial(
            cast.add, uuids=self.submission.target_ids, shown=Shown(), to=self.cleaned_data["to"]
        )


class SideForm(TapForm):
    label = "Change side"

    side = forms.TypedChoiceField(choices=Side, coerce=Side, widget=QuickChoice(Side.choices))

    def operation(self) -> Operation:
        uuids = self.submission.target_ids
        return partial(cast.take_side, uuids=uuids, side=self.cleaned_data["side"])


class RemoveForm(TapForm):
    label = "Take out of the scene"

    def operation(self) -> Operation:
        return partial(cast.remove, uuids=self.submission.target_ids)
