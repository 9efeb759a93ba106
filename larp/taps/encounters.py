"""Forms that bring prepared foes into a scene, and reveal them."""

from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any
from uuid import UUID

from django import forms

from larp.live.fragments import Tap, command
from larp.models import Encounter, foes
from larp.play.scenes import encounters
from larp.play.transaction.execute import Operation
from larp.taps import newcomers
from larp.taps.adding import AddingNewcomers, count_field, newcomer_field
from larp.taps.form import TapForm
from larp.text.data import as_data
from larp.text.fields import Line
from rules import Refusal


class PreparedForm(TapForm):
    label = "Add prepared foes"

    encounter = forms.UUIDField(required=False)
    count = count_field()
    newcomer = newcomer_field()
    # With an encounter: the stat block of each newcomer, in the same order.
    newcomer_block = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def prepare(self) -> None:
        self.blocks = [(str(b.uuid), b.name) for b in foes.blocks_of(self.submission.chronicle)]
        self.fields["block"] = forms.ChoiceField(
            label="Stat block",
            choices=self.blocks,
            required=False,
            error_messages={"invalid_choice": "That stat block has been removed."},
        )

    def clean_newcomer_block(self) -> list[UUID]:
        return [forms.UUIDField().clean(b) for b in self.cleaned_data["newcomer_block"] or () if b]

    def clean(self) -> None:
        # Every button sends the whole dialog, so an encounter's outranks the block beneath it.
        if self.cleaned_data.get("encounter"):
            for name in ("block", "count"):
                self.errors.pop(name, None)
        elif not (self.errors or self.cleaned_data["block"]):
            raise forms.ValidationError("Choose an encounter, or a stat block.")

    def operation(self) -> Operation:
        given = self.cleaned_data
        uuids, blocks = given["newcomer"], given["newcomer_block"]
        if not given["encounter"]:
            count = given["count"] or 1
            return partial(encounters.add_copies, uuid=given["block"], count=count, uuids=uuids)
        if len(uuids) != len(blocks):
            raise Refusal("That does not say which foe is which. Add them again.", code="invalid")
        pairs = list(zip(uuids, blocks, strict=True))
        return partial(encounters.spring, uuid=given["encounter"], newcomers=pairs)


class RevealForm(TapForm):
    label = "Reveal"

    ambush = Line(max_length=80, widget=forms.HiddenInput)

    def operation(self) -> Operation:
        return partial(encounters.reveal, ambush=self.cleaned_data["ambush"])


class AddingPrepared(AddingNewcomers[PreparedForm]):
    template = "commands/add_prepared.html"

    @cached_property
    def prepared(self) -> list[Encounter]:
        return foes.prepared(self.chronicle)

    def encounters(self) -> tuple[Tap, ...]:
        return tuple(
            Tap(
                each.name,
                command("prepared", encounter=each.uuid),
                hint=each.summary,
                listed_as=f"{self.label} ({each.name})",
            )
            for each in self.prepared
        )

    def worded_fields(self) -> list[dict[str, Any]]:
        return [{"name": "block", "choices": dict(self.form.blocks)}, *super().worded_fields()]

    def arrivals(self) -> dict[str, dict[str, list[newcomers.Arrival]]]:
        scene = self.submission.need_scene()
        return {
            "encounter": {str(e.uuid): newcomers.of_encounter(scene, e) for e in self.prepared},
            "block": {
                str(block.uuid): [newcomers.of_block(scene, block)]
                for block in foes.blocks_of(self.chronicle)
            },
        }

    def offers(self) -> Hashable:
        return self.encounters(), as_data(self.data())
