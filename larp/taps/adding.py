"""Adding characters to a scene."""

from collections import defaultdict
from functools import partial
from typing import Any
from uuid import UUID

from django import forms

from larp.forms.namesakes import WarnsOfNamesakes
from larp.forms.widgets import QuickChoice, quick_number
from larp.live.fragments import Tap, command
from larp.models import Character, Reveal, scene
from larp.play.scenes import cast
from larp.play.transaction.execute import Operation
from larp.taps import newcomers
from larp.taps.cast import ShownForm
from larp.taps.dialog import Dialog, FormT
from larp.text.fields import Line, UUIDListField
from larp.text.names import SortKey, natural, pack_key, pack_spellings
from rules.core.display import those_true


def newcomer_field() -> forms.Field:
    return UUIDListField(required=False, most=scene.LARGEST_CAST)


class NewcomersForm(ShownForm):
    """For characters who are made on the spot."""

    newcomer = newcomer_field()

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


class _Roster(forms.CheckboxSelectMultiple):
    """It marks the dead, whom “Tick all” passes over."""

    def __init__(self, listed: list[Character]) -> None:
        super().__init__()
        self.dead = {str(each.uuid) for each in listed if each.state.dead}

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        option["attrs"]["data-dead"] = option["value"] in self.dead
        return option


class AddForm(ShownForm):
    def prepare(self) -> None:
        self.offer_to_keep("As last time")
        self.fields["alias"].widget.attrs["placeholder"] = "As last time"
        free = self.submission.chronicle.characters.filter(retired=False)
        free = free.exclude(scene=self.submission.need_scene()).select_related("scene")
        self.listed = listed = sorted(free.order_by("id"), key=_likeliest_first)
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            coerce=UUID,
            choices=[(str(c.uuid), _as_listed(c)) for c in listed],
            widget=_Roster(listed),
            error_messages={
                "required": "Tick at least one character.",
                "invalid_choice": "One of them has just been added or retired. Check the list.",
            },
        )

    def operation(self) -> Operation:
        return partial(cast.add, uuids=self.cleaned_data["characters"], shown=self.shown())


def _likeliest_first(character: Character) -> tuple[tuple[bool, ...], SortKey]:
    unlikely = character.state.dead, not character.here, bool(character.scene), character.npc
    return unlikely, natural(character.name)


def _as_listed(character: Character) -> str:
    notes = {
        "dead": character.state.dead,
        "here": character.here and not (character.scene or character.state.dead),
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


PACKS_OFFERED = 10


class Adding(Dialog[FormT]):
    template = "commands/add.html"
    WAYS_IN = (
        ("add", "From the roster"),
        ("prepared", "Prepared"),
        ("walk_in", "Walk-in"),
        ("minor_npcs", "Minor NPCs"),
    )
    INTROS = {
        "walk_in": "A full character, from a name and a kind. Fill in the sheet later.",
        "minor_npcs": "Minor NPCs ask no questions, leave no record, and die without confirmation.",
    }

    def lay_out(self) -> None:
        self.label = self.title = "Add to the scene"
        self.submit_label, self.intro = "Add", self.INTROS.get(self.submission.action, "")


class AddingNewcomers(Adding[FormT]):
    def data(self) -> dict[str, Any]:
        return {**super().data(), "adds": self.arrivals(), "mostCopies": cast.MOST_COPIES}

    def worded_fields(self) -> list[dict[str, Any]]:
        count = {"name": "count", "prefix": "×"}
        return [count if each["name"] == "count" else each for each in super().worded_fields()]

    def arrivals(self) -> dict[str, dict[str, list[newcomers.Arrival]]]:
        """By a field and its value. The first field that the tap gives decides."""
        scene, way_in = self.submission.need_scene(), self.submission.action
        return {
            "kind": {
                kind.key: [newcomers.of_kind(scene, way_in, kind.key, kind.sheet)]
                for kind in self.chronicle.system.sheets.kinds
            }
        }


class AddingFromRoster(Adding[AddForm]):
    template = "commands/add_from_roster.html"

    def groups(self) -> list[Tap]:
        """Everyone here, and each pack. Not the dead, nor anyone who is in another scene."""
        free = [each for each in self.form.listed if not (each.scene_id or each.state.dead)]
        here = [each for each in free if each.here]
        # Once people check in, a pack means those of it who came.
        packs = defaultdict(list)
        for character in here or free:
            packs[pack_key(character.pack)].append(character)
        packs.pop("", None)
        largest = sorted(packs, key=lambda key: len(packs[key]), reverse=True)[:PACKS_OFFERED]
        spellings = pack_spellings(each.pack for each in self.form.listed)
        named = [("Everyone here", here)]
        named += [(name, packs[key]) for key, name in spellings.items() if key in largest]
        return [
            Tap(
                name,
                command("add", characters=[each.uuid for each in them]),
                hint=str(len(them)),
                listed_as=f"{self.label} ({name})",
            )
            for name, them in named
            if them
        ]
