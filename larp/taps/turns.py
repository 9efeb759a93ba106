"""Taps that pass the turn, or change the order."""

from functools import cached_property, partial

from django import forms
from django.http import QueryDict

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

PLACE = "place_"


class SlotForm(TapForm):
    slot = forms.CharField(max_length=50, required=False, widget=forms.HiddenInput)


class EndTurnForm(SlotForm):
    label = "Pass"

    def operation(self) -> Operation:
        return partial(turns.end, slot_id=self.cleaned_data["slot"])


class EndOwnTurnForm(EndTurnForm):
    def operation(self) -> Operation:
        uuid = self.submission.need_targets()[0].uuid
        return partial(turns.end_own, uuid=uuid, slot_id=self.cleaned_data["slot"])


class WaitOwnTurnForm(SlotForm):
    label = "Wait"

    after = forms.CharField(max_length=50, widget=forms.HiddenInput)

    def operation(self) -> Operation:
        uuid, given = self.submission.need_targets()[0].uuid, self.cleaned_data
        return partial(turns.wait_own, uuid=uuid, slot_id=given["slot"], after_id=given["after"])


class GoBackForm(SlotForm):
    label = "Back"

    to = forms.CharField(max_length=50, required=False, widget=forms.HiddenInput)

    def operation(self) -> Operation:
        return partial(
            turns.go_back, from_id=self.cleaned_data["slot"], to_id=self.cleaned_data["to"]
        )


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
    """Each box is sent with what it showed, so only what was changed in it is saved."""

    label = "Set initiative"

    def prepare(self) -> None:
        super().prepare()
        firsts = self.order.firsts
        groups = {mates[0].id: mates for s in firsts if (mates := self.order.acting_with(s.first))}
        if not groups:
            raise Refusal("Initiative is set in a fight, with turns on.", code="no_turns")
        self.boxes = []
        for members in groups.values():
            names, turn = [PLACE + each.lasting_id for each in members], members[0].turn
            # A group may have changed since the dialog was opened.
            for name in [each for each in names if each in self.data] or names[:1]:
                self.boxes.append(name)
                self.fields[name] = forms.IntegerField(
                    label=lineup.staff_name(members, self.cast),
                    min_value=0,
                    max_value=HIGHEST_PLACE,
                    required=False,
                    initial=turn.typed,
                    show_hidden_initial=True,
                    widget=forms.NumberInput({"placeholder": turn.place}),
                )

    def operation(self) -> Operation:
        boxes = {}
        for name in filter(self._was_edited, self.data):
            # With no field, she has left the order. The operation says so.
            box = turns.Retyped(self._shown(name), self.cleaned_data.get(name))
            boxes[f"{name.removeprefix(PLACE)}.0"] = box
        return partial(turns.type_places, boxes=boxes)

    def show_as_now(self) -> None:
        """For a dialog that comes back: her changes, over the places as they now are."""
        data = QueryDict(mutable=True)
        data.update(self.data)
        for name in self.boxes:
            typed, edited = self.fields[name].initial, self._was_edited(name)
            now = "" if typed is None else str(typed)
            data[name] = self.data[name] if edited else now
            # She has not been told of a clash in a form that never reached the operation.
            if self.refusal or not edited:
                data[self.add_initial_prefix(name)] = now
        self.data = data

    def _was_edited(self, name: str) -> bool:
        if not (name.startswith(PLACE) and name in self.data):
            return False
        return bool(self.data[name] != self.data.get(self.add_initial_prefix(name), ""))

    def _shown(self, name: str) -> int | None:
        shown = self.data.get(self.add_initial_prefix(name), "")
        return int(shown) if shown.isdecimal() and len(shown) < 10 else None


class MoveTurn(Dialog[MoveTurnForm]):
    template = "commands/move_turn.html"
    GIVE = Tap("Give the turn", "after=", primary=True)
    WAIT = "Wait"

    def lay_out(self) -> None:
        order = self.form.order
        slot = lineup.need_slot(order, self.form.given("slot"))
        self.title, self.passed = self._name(slot), slot.passed
        self.give = None if slot is order.up else self.GIVE
        self.waits = [
            Tap(self._name(each), command("move_turn", after=each.id), listed_as=self.WAIT)
            for each in order.after(slot)
        ]

    def _name(self, slot: Slot) -> str:
        name = lineup.staff_name(slot.named, self.form.cast)
        return f"{name}, extra {slot.extra}" if slot.extra else name


class Places(Dialog[PlacesForm]):
    template = "commands/places.html"

    def lay_out(self) -> None:
        if self.form.is_bound:
            self.form.show_as_now()
        self.submit_label = "Save"
        self.intro = (
            "The highest acts first. A number that you type is used until the fight ends, "
            "and an empty box leaves it to the rules."
        )
