"""Taps that pass the turn, or change the order."""

from functools import cached_property, partial

from django import forms

from larp.live.fragments import Tap, command
from larp.models import Character
from larp.play.scenes import lineup, turns
from larp.play.transaction.execute import Operation
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from larp.taps.scenes import SceneForm
from rules import Refusal
from rules.parts.turn_order import Order, Slot
from rules.parts.turns import HIGHEST_PLACE


class SlotForm(TapForm):
    slot = forms.CharField(max_length=50, required=False, widget=forms.HiddenInput)


class EndTurnForm(SlotForm):
    label = "Done"

    def operation(self) -> Operation:
        return partial(turns.end, slot_id=self.cleaned_data["slot"])


class EndOwnTurnForm(EndTurnForm):
    def operation(self) -> Operation:
        uuid = self.submission.need_targets()[0].uuid
        return partial(turns.end_own, uuid=uuid, slot_id=self.cleaned_data["slot"])


class GoBackForm(SlotForm):
    label = "Back"

    def operation(self) -> Operation:
        return partial(turns.go_back, from_id=self.cleaned_data["slot"])


class OrderForm(SceneForm):
    @cached_property
    def cast(self) -> dict[str, Character]:
        """By seat."""
        here = self.submission.chronicle.characters.filter(scene=self.scene).order_by("position")
        return lineup.by_seat(here)

    @cached_property
    def order(self) -> Order:
        return lineup.order_of(self.cast.values())


class MoveTurnForm(SlotForm, OrderForm):
    """With `after` she waits. Without it she is given the turn."""

    after = forms.CharField(max_length=50, required=False, widget=forms.HiddenInput)

    def operation(self) -> Operation:
        slot, after = self.cleaned_data["slot"], self.cleaned_data["after"]
        if after:
            return partial(turns.wait, slot_id=slot, after_id=after)
        return partial(turns.give, slot_id=slot)


class PlacesForm(OrderForm):
    label = "Type places"

    def prepare(self) -> None:
        super().prepare()
        self.groups = {f"place_{slot.first.id}": slot.members for slot in self.order.firsts}
        if not self.groups:
            raise Refusal("Places are typed in a fight, with turns on.", code="no_turns")
        for name, members in self.groups.items():
            turn = members[0].turn
            self.fields[name] = forms.IntegerField(
                label=lineup.staff_name(members, self.cast),
                min_value=0,
                max_value=HIGHEST_PLACE,
                required=False,
                initial=turn.typed,
                widget=forms.NumberInput({"placeholder": turn.place}),
            )

    def operation(self) -> Operation:
        # Someone who has joined since the dialog was opened is not in it.
        shown = (name for name in self.groups if name in self.data)
        places = {
            self.cast[each.id].uuid: self.cleaned_data[name]
            for name in shown
            for each in self.groups[name]
        }
        return partial(turns.type_places, places=places)


class MoveTurn(Dialog[MoveTurnForm]):
    template = "commands/move_turn.html"
    GIVE = Tap("Give the turn", "after=", primary=True)

    def lay_out(self) -> None:
        order = self.form.order
        slot = lineup.need_slot(order, self.form.given("slot"))
        self.title, self.passed = self._name(slot), slot.passed
        self.give = None if slot is order.up else self.GIVE
        self.waits = [
            Tap(self._name(each), command("move_turn", after=each.id)) for each in order.after(slot)
        ]

    def _name(self, slot: Slot) -> str:
        name = lineup.staff_name(slot.named, self.form.cast)
        return f"{name}, extra {slot.extra}" if slot.extra else name


class Places(Dialog[PlacesForm]):
    template = "commands/places.html"

    def lay_out(self) -> None:
        self.submit_label = "Save"
        self.intro = (
            "The highest acts first. A typed place stands until the fight ends, "
            "and an empty box leaves it to the rules."
        )
